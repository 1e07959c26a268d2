// Saves in local storage. Its other end is src/platform/web/storage.rs.
"use strict";

window.cubecadeStorage = (() => {
  const PREFIX = "cubecade/";
  let hasChanged = false;
  // Undefined until the browser has been asked, and true while it thinks.
  let isKept;
  window.addEventListener("storage", () => (hasChanged = true));
  // A page that comes back from the browser's cache has missed those events.
  window.addEventListener("pageshow", () => (hasChanged = true));

  return {
    read: (name) => localStorage.getItem(PREFIX + name) ?? undefined,
    remove: (name) => localStorage.removeItem(PREFIX + name),

    write(name, text) {
      try {
        localStorage.setItem(PREFIX + name, text);
        return true;
      } catch (error) {
        if (error.name === "QuotaExceededError") return false;
        throw error;
      }
    },

    list(folder) {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + folder));
      const names = keys.map((key) => key.slice((PREFIX + folder).length));
      return names.filter((name) => !name.includes("/"));
    },

    takeChange() {
      const answer = hasChanged;
      hasChanged = false;
      return answer;
    },

    // Safari erases a site's storage after seven days away, unless it has agreed to keep it. A page
    // on a plain http address cannot ask.
    mayErase() {
      if (isKept === undefined) {
        const answer = navigator.storage?.persist?.();
        isKept = Boolean(answer);
        answer?.catch(() => false).then((agrees) => (isKept = agrees));
      }
      return !isKept;
    },
  };
})();
