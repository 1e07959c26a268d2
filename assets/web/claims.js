// Lets one tab at a time use a saved seat, as a file lock does on a desktop. The Web Locks API
// would do, but a page on a plain http address does not have it.
"use strict";

window.cubecadeClaims = (() => {
  // How long a claim outlasts a tab that is killed. A hidden tab's timers may run only once a minute.
  const lifetime = () => (document.hidden ? 75_000 : 5000);
  const held = new Set();
  const key = (name) => `cubecade/claim/${name}`;

  // Storage may be blocked. Then nothing is saved, and there is nothing to guard.
  function quietly(work) {
    try {
      return work();
    } catch {
      return undefined;
    }
  }

  const renew = (name) => quietly(() => localStorage.setItem(key(name), Date.now() + lifetime()));
  const drop = (name) => quietly(() => localStorage.removeItem(key(name)));
  setInterval(() => held.forEach(renew), 1000);
  document.addEventListener("visibilitychange", () => held.forEach(renew));
  window.addEventListener("pagehide", () => {
    held.forEach(drop);
    held.clear();
  });

  return {
    claim(name) {
      const isLive = Date.now() < quietly(() => localStorage.getItem(key(name)));
      // Session storage outlives a crash of this tab, and no other tab sees it.
      if (isLive && !quietly(() => sessionStorage.getItem(key(name)))) return false;
      quietly(() => sessionStorage.setItem(key(name), "mine"));
      held.add(name);
      renew(name);
      return true;
    },

    release(name) {
      held.delete(name);
      drop(name);
      quietly(() => sessionStorage.removeItem(key(name)));
    },
  };
})();
