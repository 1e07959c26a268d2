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
  canvas.addEventListener("webglcontextlost", () =>
    cubecadeHost.showStatus("The browser took the graphics away. Reload the page to go on."),
  );

  // A page on a plain http address has no clipboard API.
  function copyThroughSelection(text) {
    const area = document.createElement("textarea");
    area.value = text;
    area.readOnly = true;
    area.style.cssText = "position:fixed;opacity:0";
    document.body.append(area);
    area.select();
    document.execCommand("copy");
    area.remove();
    canvas.focus();
  }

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

    copyText(text) {
      if (!navigator.clipboard) return copyThroughSelection(text);
      navigator.clipboard.writeText(text).catch(() => copyThroughSelection(text));
    },

    async fetchBlob(path) {
      const response = await fetch(path, { mode: "same-origin" });
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      return response.blob();
    },

    chooseFile(accept) {
      return new Promise((resolve) => {
        const input = Object.assign(document.createElement("input"), { type: "file", accept });
        input.addEventListener("change", () => resolve(input.files[0]));
        input.addEventListener("cancel", () => resolve(undefined));
        input.click();
      });
    },

    download(name, bytes) {
      const href = URL.createObjectURL(new Blob([bytes]));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
  };
})();
