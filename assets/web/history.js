// The page's address, and the browser's Back. Its other end is src/platform/web/mod.rs.
//
// The history gets one entry for each screen that Back can close, so Back leaves the site only from
// the menu.
"use strict";

window.cubecadeHistory = (() => {
  const KEPT_OPTIONS = ["seat", "difficulty", "json", "record", "screen-text"];
  const linkedServer = new URLSearchParams(location.search).get("server");
  // Every entry has this one address, so that a reload on any of them does the same.
  let address = location.href;
  let depth = history.state?.depth ?? 0;
  let backPresses = 0;
  // Whether the game itself is going back, which is no press.
  let isUnwinding = false;

  window.addEventListener("popstate", ({ state }) => {
    const reached = state?.depth ?? 0;
    if (!isUnwinding) backPresses += Math.max(depth - reached, 0);
    [depth, isUnwinding] = [reached, false];
    history.replaceState({ depth }, "", address);
  });

  return {
    setDepth(wanted) {
      if (isUnwinding || backPresses) return;
      while (depth < wanted) history.pushState({ depth: ++depth }, "", address);
      if (depth > wanted) {
        isUnwinding = true;
        history.go(wanted - depth);
      }
    },

    takeBackPress() {
      if (!backPresses) return false;
      backPresses--;
      return true;
    },

    setRoom(query) {
      const wanted = new URLSearchParams(query);
      for (const [key, value] of new URLSearchParams(location.search)) {
        if (KEPT_OPTIONS.includes(key)) wanted.set(key, value);
      }
      if (linkedServer && !query) wanted.set("server", linkedServer);
      address = `${location.pathname}${String(wanted) ? "?" : ""}${wanted}`;
      history.replaceState({ depth }, "", address);
    },
  };
})();
