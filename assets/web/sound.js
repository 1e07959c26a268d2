// Plays the game's clips and music through Web Audio. Its other end is src/platform/web/speaker.rs.
"use strict";

window.cubecadeSound = (() => {
  const [EFFECTS_BUS, MUSIC_BUS] = [0, 1];
  const DUCKED = 0.1;
  // Music that has run out starts again this far ahead, as a late block would be cut.
  const START_SECONDS = 0.1;
  const MAX_VOICES = 32;
  const REVIVAL_MS = 500;
  const volumes = [1, 1];
  const voices = new Map();
  // A page may make no sound before the first touch.
  let context;
  let music;
  let buses;
  // iOS can hand back a context that claims to run, or that no longer resumes.
  let isDead = false;

  function open() {
    context?.close().catch(() => {});
    voices.clear();
    [context, isDead] = [new AudioContext({ latencyHint: "interactive" }), false];
    const limiter = new DynamicsCompressorNode(context, { threshold: -6, knee: 6, ratio: 12 });
    limiter.connect(context.destination);
    buses = volumes.map((gain) => new GainNode(context, { gain }));
    buses.forEach((bus) => bus.connect(limiter));
    // `end` is where the queue ends, in the context's frames.
    music = { duck: new GainNode(context), end: 0, phase: 0, last: [0, 0] };
    music.duck.connect(buses[MUSIC_BUS]);
  }

  function wake() {
    if (!window.AudioContext) return;
    if (!context || isDead || ["interrupted", "closed"].includes(context.state)) open();
    context.resume().catch(() => {});
  }

  function comeBack() {
    const [woken, time] = [context, context.currentTime];
    woken.resume().catch(() => {});
    setTimeout(() => {
      isDead = woken === context && !document.hidden && woken.currentTime === time;
    }, REVIVAL_MS);
  }

  // The browser would resample each block alone, and click at the joins.
  function resample(interleaved, sampleRate) {
    const [frames, stride] = [interleaved.length / 2, sampleRate / context.sampleRate];
    const length = Math.ceil((frames - music.phase) / stride);
    const buffer = new AudioBuffer({ length, numberOfChannels: 2, sampleRate: context.sampleRate });
    for (const side of [0, 1]) {
      const samples = buffer.getChannelData(side);
      for (let index = 0; index < length; index++) {
        const position = music.phase + index * stride;
        const frame = Math.min(Math.floor(position), frames - 1);
        const before = frame > 0 ? interleaved[2 * frame - 2 + side] : music.last[side];
        samples[index] = before + (interleaved[2 * frame + side] - before) * (position - frame);
      }
      music.last[side] = interleaved[2 * frames - 2 + side];
    }
    music.phase = Math.max(0, music.phase + length * stride - frames);
    return buffer;
  }

  function play(id, buffer, gain, playbackRate, pan) {
    if (!context || voices.size >= MAX_VOICES) return;
    const source = new AudioBufferSourceNode(context, { buffer, playbackRate });
    const level = new GainNode(context, { gain });
    source.connect(level).connect(new StereoPannerNode(context, { pan })).connect(buses[EFFECTS_BUS]);
    source.addEventListener("ended", () => voices.get(id)?.source === source && voices.delete(id));
    voices.set(id, { source, level });
    source.start();
  }

  for (const type of ["pointerdown", "touchend", "keydown", "gamepadconnected"]) {
    window.addEventListener(type, wake, { capture: true });
  }
  document.addEventListener("visibilitychange", () => {
    if (context) document.hidden ? context.suspend().catch(() => {}) : comeBack();
  });

  return {
    play,
    isAvailable: () => Boolean(window.AudioContext),

    makeClip(samples, sampleRate) {
      if (!window.AudioBuffer) return undefined;
      const buffer = new AudioBuffer({ length: samples.length, sampleRate });
      buffer.copyToChannel(samples, 0);
      return buffer;
    },

    // A short fade, as a cut would click.
    stop(id) {
      const voice = voices.get(id);
      voice?.level.gain.setTargetAtTime(0, context.currentTime, 0.005);
      voice?.source.stop(context.currentTime + 0.04);
    },

    queuedSeconds: () => (context ? Math.max(0, music.end / context.sampleRate - context.currentTime) : Infinity),

    queueMusic(interleaved, sampleRate) {
      if (!context) return;
      const [now, rate] = [context.currentTime, context.sampleRate];
      if (music.end / rate <= now) music.end = Math.ceil((now + START_SECONDS) * rate);
      const buffer = resample(interleaved, sampleRate);
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(music.duck);
      source.start(music.end / rate);
      music.end += buffer.length;
    },

    duckMusic(seconds) {
      if (!context) return;
      const [level, now] = [music.duck.gain, context.currentTime];
      level.cancelScheduledValues(now);
      level.setTargetAtTime(DUCKED, now, 0.05);
      level.setTargetAtTime(1, now + seconds, 0.6);
    },

    setVolume(bus, volume) {
      volumes[bus] = volume;
      // An iPhone's silent switch mutes all but playback. A muted game lets other music play on.
      const type = volumes.some(Boolean) ? "playback" : "ambient";
      if (navigator.audioSession && navigator.audioSession.type !== type) navigator.audioSession.type = type;
      buses?.[bus].gain.setTargetAtTime(volume, context.currentTime, 0.01);
    },
  };
})();
