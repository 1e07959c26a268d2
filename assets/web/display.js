// Full screen, and keeping the canvas sharp. Its other end is src/platform/web/mod.rs.
"use strict";

window.cubecadeDisplay = (() => {
  // gl.js hears only of the window's size. A notch or a second monitor changes more than that.
  const fitCanvas = () => window.onresize?.();
  new ResizeObserver(fitCanvas).observe(canvas);
  function watchDensity() {
    const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    density.addEventListener("change", watchDensity, { once: true });
    fitCanvas();
  }
  watchDensity();

  // An iPhone has none. Its way to fill the screen is Add to Home Screen.
  const canFullScreen = () => Boolean(document.fullscreenEnabled);
  // The game takes this key, and the browser's own full screen would undo ours.
  canvas.addEventListener("keydown", (event) => {
    if (event.code === "F11" && canFullScreen()) event.preventDefault();
  });

  return {
    canFullScreen,

    // The whole page, since a canvas alone would leave out the field that takes typing.
    toggleFullScreen() {
      if (!canFullScreen()) return;
      const change = document.fullscreenElement
        ? document.exitFullscreen()
        : document.documentElement.requestFullscreen({ navigationUI: "hide" });
      change.catch((error) => console.warn(`No full screen: ${error.message}`));
    },
  };
})();
