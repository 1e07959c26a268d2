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

    async fetchBlob(path) {
      const response = await fetch(path, { mode: "same-origin" });
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      return response.blob();
    },
  };
})();
