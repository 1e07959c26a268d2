// Plays the game's clips through Web Audio. Its other end is src/platform/web/speaker.rs.
"use strict";

window.cubecadeSound = (() => {
  const MUSIC_BUS = 1;
  const MAX_VOICES = 32;
  const volumes = [1, 1];
  const voices = new Map();
  // Music that was asked for before the first touch, when a page may not yet make a sound.
  const waitingMusic = new Map();
  let context;
  let buses;

  function wake() {
    if (!window.AudioContext) return;
    if (!context) {
      context = new AudioContext({ latencyHint: "interactive" });
      const limiter = new DynamicsCompressorNode(context, { threshold: -6, knee: 6, ratio: 12 });
      limiter.connect(context.destination);
      buses = volumes.map((gain) => new GainNode(context, { gain }));
      buses.forEach((bus) => bus.connect(limiter));
      waitingMusic.forEach((start) => start());
      waitingMusic.clear();
    }
    context.resume();
  }

  function play(id, buffer, bus, gain, playbackRate, pan) {
    const loop = bus === MUSIC_BUS;
    if (!context && loop) waitingMusic.set(id, () => play(id, buffer, bus, gain, playbackRate, pan));
    if (!context || (!loop && voices.size >= MAX_VOICES)) return;
    const source = new AudioBufferSourceNode(context, { buffer, playbackRate, loop });
    const level = new GainNode(context, { gain });
    source.connect(level).connect(new StereoPannerNode(context, { pan })).connect(buses[bus]);
    source.addEventListener("ended", () => voices.delete(id));
    voices.set(id, { source, level });
    source.start();
  }

  for (const type of ["pointerdown", "touchend", "keydown", "gamepadconnected"]) {
    window.addEventListener(type, wake, { capture: true });
  }
  document.addEventListener("visibilitychange", () =>
    document.hidden ? context?.suspend() : context?.resume(),
  );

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
      waitingMusic.delete(id);
      const voice = voices.get(id);
      voice?.level.gain.setTargetAtTime(0, context.currentTime, 0.005);
      voice?.source.stop(context.currentTime + 0.04);
    },

    setVolume(bus, volume) {
      volumes[bus] = volume;
      buses?.[bus].gain.setTargetAtTime(volume, context.currentTime, 0.01);
    },
  };
})();
