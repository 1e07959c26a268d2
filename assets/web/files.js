// Files that are dropped on the page.
"use strict";

{
  let take = () => {};
  // Handled before gl.js sees it, which would read a file of any size.
  for (const type of ["dragover", "drop"]) {
    const hear = (event) => {
      event.preventDefault();
      event.stopPropagation();
      if (type === "drop" && event.dataTransfer.files.length) take(event.dataTransfer.files[0]);
    };
    window.addEventListener(type, hear, { capture: true });
  }

  cubecadeHost.nextDroppedFile = () => new Promise((resolve) => (take = resolve));
}
