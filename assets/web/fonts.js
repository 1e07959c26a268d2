// Text that the game's own font lacks. Its other end is src/platform/web/fonts.rs.
"use strict";

window.cubecadeFonts = (() => {
  const sheet = document.createElement("canvas");
  const pen = sheet.getContext("2d", { willReadFrequently: true });
  const font = (size) => `700 ${size}px system-ui, sans-serif`;
  // The marks give the text the direction of its own first letter.
  const isolated = (text) => `\u2068${text}\u2069`;

  return {
    width(text) {
      pen.font = font(100);
      return pen.measureText(isolated(text)).width / 100;
    },

    draw(text, size, color, x, y, width, pixels) {
      Object.assign(sheet, { width, height: pixels.length / 4 / width });
      Object.assign(pen, { font: font(size), fillStyle: `rgb(${color.join()})` });
      pen.fillText(isolated(text), x, y, width - x);
      const drawn = pen.getImageData(0, 0, width, sheet.height).data;
      // A clear pixel keeps the text's colour, so that filtering gives no dark edge.
      for (let at = 0; at < drawn.length; at += 4) {
        if (drawn[at + 3]) pixels.set(drawn.subarray(at, at + 4), at);
      }
    },
  };
})();
