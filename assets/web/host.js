// What the game asks of the page. Its other end is src/platform/web/.
"use strict";

window.cubecadeHost = (() => {
  const linkedServer = new URLSearchParams(location.search).get("server");
  const siteServer = document.querySelector("meta[name=room-server]").content;

  // gl.js hears releases on the canvas only.
  window.addEventListener("mouseup", (event) => {
    if (event.target !== canvas) canvas.onmouseup?.(event);
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  let isWaiting = false;

  // A trap runs no panic hook, and would leave the picture frozen with no word.
  window.addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) cubecadeHost.showFault();
  });

  return {
    sound: cubecadeSound,
    pageUrl: () => location.origin + location.pathname,
    pageRoomServer: () => linkedServer || (siteServer ? new URL(siteServer, location).href : undefined),
    isTouchDevice: () => matchMedia("(pointer: coarse)").matches,
    vibrate: (milliseconds) => void navigator.vibrate?.(milliseconds),

    rumble(place, duration, strength) {
      const motors = navigator.getGamepads().filter(Boolean)[place]?.vibrationActuator;
      const effect = { duration, strongMagnitude: strength, weakMagnitude: strength };
      motors?.playEffect("dual-rumble", effect).catch(() => {});
    },

    setScreenText(json) {
      window.cubecadeScreenText = json;
    },

    showStatus(message) {
      console.info(message);
      document.getElementById("status").textContent = message;
      document.querySelector("progress").hidden = true;
      document.getElementById("menu").hidden = false;
      document.getElementById("cover").hidden = false;
    },

    // Covers the game until it is called with no message.
    showWait(message) {
      if (isWaiting === Boolean(message)) return;
      isWaiting = Boolean(message);
      document.getElementById("status").textContent = message || "";
      document.querySelector("progress").hidden = true;
      for (const id of ["retry", "cover"]) document.getElementById(id).hidden = !isWaiting;
    },

    // After a fault the game's memory cannot be trusted, so it gets no more frames or input.
    stopGame() {
      for (const [name, value] of Object.entries(wasm_exports)) {
        if (typeof value === "function") wasm_exports[name] = () => {};
      }
    },

    showFault() {
      cubecadeHost.stopGame();
      cubecadeHost.showStatus("Cubecade has stopped because of a fault.");
      document.getElementById("retry").hidden = false;
    },

    async fetchBlob(path) {
      const response = await fetch(path, { mode: "same-origin" });
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      return response.blob();
    },
  };
})();
