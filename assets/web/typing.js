// An unseen <input> over the game's text field, which gives it a phone's keyboard and pasting.
// Its other end is src/platform/web/mod.rs. Areas come in the canvas's pixels.
"use strict";

window.cubecadeTyping = (() => {
  const GAME_KEYS = ["Enter", "Escape", "Tab", "ArrowUp", "ArrowDown", "F11"];
  const input = document.getElementById("typing");
  let lastText = "";
  // The text fields in the frame that the player sees, and in the one being drawn.
  let fields = [];
  let nextFields = [];
  // A phone's keyboard hides half the screen, so it waits for a tap on a field.
  let waitsForTap = matchMedia("(pointer: coarse)").matches;

  const inPagePixels = (area) => area.map((length) => (length * canvas.clientWidth) / canvas.width);

  function place(area) {
    const [left, top, width, height] = area.map((length) => `${length}px`);
    Object.assign(input.style, { left, top, width, height });
    input.hidden = false;
  }

  // The game draws its caret at the end.
  const caretToEnd = () => input.setSelectionRange(input.value.length, input.value.length);
  input.addEventListener("click", caretToEnd);

  // iOS shows its keyboard only for a focus that is given inside the touch's own handler.
  canvas.addEventListener("touchend", ({ changedTouches: [touch] }) => {
    const corner = canvas.getBoundingClientRect();
    const [x, y] = [touch.clientX - corner.left, touch.clientY - corner.top];
    const field = fields.find(
      ([left, top, width, height]) => x >= left && x < left + width && y >= top && y < top + height,
    );
    if (!field) return canvas.focus();
    place(field);
    input.focus();
    caretToEnd();
  });
  window.addEventListener("pointerdown", (event) => (waitsForTap = event.pointerType !== "mouse"));
  canvas.addEventListener("keydown", () => {
    waitsForTap = false;
    if (!input.hidden) input.focus();
  });

  // gl.js cancels every paste, and hears keys on the canvas only.
  input.addEventListener("paste", (event) => event.stopPropagation());
  for (const type of ["keydown", "keyup"]) {
    input.addEventListener(type, (event) => {
      if (!GAME_KEYS.includes(event.key) || event.isComposing) return;
      event.preventDefault();
      // A phone's keyboard gives no code.
      canvas[`on${type}`](new KeyboardEvent(type, { code: event.key, shiftKey: event.shiftKey }));
    });
  }

  return {
    markTextField(...area) {
      // That runs once the frame is done.
      if (!nextFields.length) queueMicrotask(() => ([fields, nextFields] = [nextFields, []]));
      nextFields.push(inPagePixels(area));
    },

    showTextField(x, y, width, height, text) {
      if (input.hidden || text !== lastText) input.value = text;
      place(inPagePixels([x, y, width, height]));
      if (!waitsForTap && document.activeElement !== input) input.focus();
      lastText = input.value;
      return lastText;
    },

    hideTextField() {
      fields.length = 0;
      if (input.hidden) return;
      [input.hidden, input.value, lastText] = [true, "", ""];
      canvas.focus();
    },
  };
})();
