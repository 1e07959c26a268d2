// What gl.js gets wrong about keys, and what is printed on them.
"use strict";

{
  // In the order of src/platform/keys.rs.
  const PLACES = `1 2 3 4 5 6 7 8 9 0 Minus Equal Q W E R T Y U I O P BracketLeft BracketRight
    A S D F G H J K L Semicolon Quote Backquote Backslash Z X C V B N M Comma Period Slash`
    .split(/\s+/)
    .map((name) => name.replace(/^\d$/, "Digit$&").replace(/^.$/, "Key$&"));
  const letters = new Map();

  const numberOf = into_sapp_keycode;
  window.into_sapp_keycode = (code) => ({ Quote: 39, Slash: 47 })[code] ?? numberOf(code);

  // gl.js would cancel these, or the game would act on them as the page goes. After a key with
  // Command, a Mac reports no release.
  const isBrowsers = ({ code, altKey, ctrlKey, metaKey }) =>
    metaKey ||
    (ctrlKey && code === "KeyR") ||
    (altKey && /^(Arrow|Home)/.test(code)) ||
    /^F(?!(3|11)$)\d+$/.test(code);

  function hear(event) {
    if (isBrowsers(event)) return event.stopPropagation();
    // Safari and Firefox tell the layout only key by key.
    const isPlain = !event.shiftKey && !event.altKey && !event.ctrlKey;
    if (isPlain && event.isTrusted && event.key?.length === 1) letters.set(event.code, event.key);
  }
  window.addEventListener("keydown", hear, { capture: true });

  const readLayout = () =>
    navigator.keyboard?.getLayoutMap?.().then(
      (layout) => layout.forEach((letter, code) => letters.set(code, letter)),
      () => {},
    );
  readLayout();
  window.addEventListener("focus", readLayout);

  cubecadeHost.letterAt = (index) => letters.get(PLACES[index])?.codePointAt(0) ?? 0;
}
