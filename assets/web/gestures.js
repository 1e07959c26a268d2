// What a page may do only for a player's gesture. Its other end is src/platform/web/.
"use strict";

{
  // WebKit allows these only while the gesture's own event is being handled. So the game gets a
  // frame there and then, after gl.js has passed the event on.
  for (const type of ["mouseup", "touchend", "keydown"]) {
    window.addEventListener(type, (event) => {
      const isRunning = Boolean(canvas.onmouseup);
      if (isRunning && event.target === canvas && !event.repeat) wasm_exports.frame();
    });
  }

  // A page on a plain http address has no clipboard API.
  function copyThroughSelection(text) {
    const area = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
    area.style.cssText = "position:fixed;top:0;opacity:0;font-size:16px";
    document.body.append(area);
    area.select();
    area.setSelectionRange(0, text.length);
    const isCopied = document.execCommand("copy");
    area.remove();
    canvas.focus();
    return isCopied;
  }

  // Ends with whether it was copied.
  cubecadeHost.copyText = async (text) => {
    try {
      await navigator.clipboard.writeText(text);
      return true;
    } catch {
      return copyThroughSelection(text);
    }
  };

  // It stays in the page, as iOS can lose the answer to one that is not.
  const picker = document.getElementById("picker");
  let answer = () => {};
  picker.addEventListener("change", () => answer(picker.files[0]));
  picker.addEventListener("cancel", () => answer(undefined));
  cubecadeHost.chooseFile = (accept) =>
    new Promise((resolve) => {
      answer(undefined);
      answer = resolve;
      Object.assign(picker, { accept, value: "" }).click();
    });

  cubecadeHost.download = (name, bytes) => {
    const href = URL.createObjectURL(new Blob([bytes]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };

  // The browser ends a lock when the page is hidden, and Safari grants the first only for a gesture.
  let wantsLock = false;
  let lock;
  function followWish() {
    if (!wantsLock) {
      lock?.then((held) => held?.release());
      lock = undefined;
    } else if (!lock && !document.hidden && navigator.wakeLock) {
      const forget = () => void (lock === request && (lock = undefined));
      const hold = (held) => Object.assign(held, { onrelease: forget });
      const request = navigator.wakeLock.request("screen").then(hold, forget);
      lock = request;
    }
  }
  for (const type of ["visibilitychange", "pointerup"]) document.addEventListener(type, followWish);
  cubecadeHost.keepAwake = (isWanted) => {
    if (wantsLock === Boolean(isWanted)) return;
    wantsLock = Boolean(isWanted);
    followWish();
  };
}
