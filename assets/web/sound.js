// Plays the game's clips through Web Audio. Its other end is src/platform/web/speaker.rs.
"use strict";

window.cubecadeSound = (() => {
  const MUSIC_BUS = 1;
  const MAX_VOICES = 32;
  const REVIVAL_MS = 500;
  const volumes = [1, 1];
  const voices = new Map();
  // What is looping, or waits to. A page may make no sound before the first touch.
  const music = new Map();
  let context;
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
    [...music.values()].forEach((start) => start());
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

  function play(id, buffer, bus, gain, playbackRate, pan) {
    const loop = bus === MUSIC_BUS;
    if (loop) music.set(id, () => play(id, buffer, bus, gain, playbackRate, pan));
    if (!context || (!loop && voices.size >= MAX_VOICES)) return;
    const source = new AudioBufferSourceNode(context, { buffer, playbackRate, loop });
    const level = new GainNode(context, { gain });
    source.connect(level).connect(new StereoPannerNode(context, { pan })).connect(buses[bus]);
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
      music.delete(id);
      const voice = voices.get(id);
      voice?.level.gain.setTargetAtTime(0, context.currentTime, 0.005);
      voice?.source.stop(context.currentTime + 0.04);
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
