// An unseen <input> over the game's text field, which gives it a phone's keyboard and pasting.
// Its other end is src/platform/web/mod.rs. Areas come in the canvas's pixels.
"use strict";

window.cubecadeTyping = (() => {
  const GAME_KEYS = ["Enter", "Escape", "Tab", "ArrowUp", "ArrowDown", "F11"];
  const input = document.getElementById("typing");
  // The text fields by id, in the frame that the player sees and in the one being drawn.
  let fields = new Map();
  let nextFields = new Map();
  // Texts that have changed since that frame. A slow one can hold typing in several fields.
  const edits = new Map();
  // The field that the input lies over.
  let current;
  // A phone's keyboard hides half the screen, so it waits for a tap on a field.
  let waitsForTap = matchMedia("(pointer: coarse)").matches;

  const inPagePixels = (area) => area.map((length) => (length * canvas.clientWidth) / canvas.width);

  function moveTo(id) {
    const field = fields.get(id);
    const [left, top, width, height] = field.area.map((length) => `${length}px`);
    Object.assign(input.style, { left, top, width, height });
    const text = edits.get(id) ?? field.text;
    // Even the same text would end a word that is being composed.
    if (input.value !== text) input.value = text;
    [current, input.hidden] = [id, false];
  }

  // The player may type before the game has heard of the press. Returns whether it hit a field.
  function followPress({ clientX, clientY }) {
    const corner = canvas.getBoundingClientRect();
    const [x, y] = [clientX - corner.left, clientY - corner.top];
    const isHit = ([left, top, width, height]) =>
      x >= left && x < left + width && y >= top && y < top + height;
    const hit = [...fields].find(([, field]) => isHit(field.area));
    if (hit) moveTo(hit[0]);
    return Boolean(hit);
  }

  input.addEventListener("input", () => edits.set(current, input.value));

  // The game draws its caret at the end.
  const caretToEnd = () => input.setSelectionRange(input.value.length, input.value.length);
  input.addEventListener("click", caretToEnd);

  // iOS shows its keyboard only for a focus that is given inside the touch's own handler.
  canvas.addEventListener("touchend", ({ changedTouches: [touch] }) => {
    if (!followPress(touch)) return canvas.focus();
    input.focus();
    caretToEnd();
  });
  canvas.addEventListener("mousedown", followPress);
  window.addEventListener("pointerdown", (event) => (waitsForTap = event.pointerType !== "mouse"));
  canvas.addEventListener("keydown", () => {
    waitsForTap = false;
    if (!input.hidden) input.focus();
  });

  // gl.js cancels every paste, and hears keys on the canvas only.
  input.addEventListener("paste", (event) => event.stopPropagation());
  for (const type of ["keydown", "keyup"]) {
    input.addEventListener(type, (event) => {
      // Safari sends the Enter that ends a composition after its end, with this code.
      const isComposing = event.isComposing || event.keyCode === 229;
      if (!GAME_KEYS.includes(event.key) || isComposing) return;
      event.preventDefault();
      // A phone's keyboard gives no code.
      canvas[`on${type}`](new KeyboardEvent(type, { code: event.key, shiftKey: event.shiftKey }));
    });
  }

  return {
    editedText: (id) => edits.get(id),

    markTextField(id, x, y, width, height, text) {
      nextFields.set(id, { area: inPagePixels([x, y, width, height]), text });
    },

    coverTextFields: () => nextFields.clear(),

    endTextFields(focused) {
      if (!nextFields.size && !fields.size) return;
      [fields, nextFields] = [nextFields, new Map()];
      edits.clear();
      if (fields.has(focused)) {
        moveTo(focused);
        if (!waitsForTap && document.activeElement !== input) input.focus();
      } else if (!input.hidden) {
        [input.hidden, input.value] = [true, ""];
        canvas.focus();
      }
    },
  };
})();
