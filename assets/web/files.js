// Files that are dropped on the page, and the names of those that it has stored.
"use strict";

{
  let take = () => {};
  // Ahead of gl.js, which would read a file of any size.
  for (const type of ["dragover", "drop"]) {
    const hear = (event) => {
      event.preventDefault();
      event.stopPropagation();
      if (type === "drop" && event.dataTransfer.files.length) take(event.dataTransfer.files[0]);
    };
    window.addEventListener(type, hear, { capture: true });
  }

  Object.assign(cubecadeHost, {
    nextDroppedFile: () => new Promise((resolve) => (take = resolve)),

    listStored(folder) {
      const prefix = `cubecade/${folder}`;
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
      return keys.map((key) => key.slice(prefix.length));
    },
  });
}
