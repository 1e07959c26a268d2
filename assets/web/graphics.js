// The WebGL context. Its other end is src/platform/web/graphics.rs.
//
// gl.js's canvas only takes the input. The picture is on a second one behind it, which is replaced
// when its context is lost, and to switch antialiasing, which a context has for life.
"use strict";

window.cubecadeGraphics = (() => {
  const EXTENSIONS = {
    OES_vertex_array_object: ["createVertexArray", "bindVertexArray"],
    ANGLE_instanced_arrays: ["vertexAttribDivisor", "drawElementsInstanced"],
  };
  const RETRY_MS = 500;
  const PATIENCE_MS = 2000;
  let picture;
  let wantsSmoothEdges = false;
  let hasSmoothEdges = false;
  let generation = -1;
  let lostAt;
  let nextTry = 0;

  // Returns whether there is a new context. Otherwise the old one stays.
  function replaceContext() {
    const next = document.createElement("canvas");
    const context = next.getContext("webgl", { alpha: false, antialias: wantsSmoothEdges });
    if (!context || context.isContextLost()) return false;
    for (const [name, functions] of Object.entries(EXTENSIONS)) {
      const [extension, suffix] = [context.getExtension(name), name.split("_")[0]];
      if (!extension) return false;
      for (const plain of functions) context[plain] = extension[plain + suffix].bind(extension);
    }
    // A browser allows only a few at once.
    if (picture) gl.getExtension("WEBGL_lose_context")?.loseContext();
    picture?.remove();
    canvas.before(next);
    [gl, picture, hasSmoothEdges] = [context, next, context.getContextAttributes().antialias];
    generation++;
    fit();
    return true;
  }

  function fit() {
    if (picture.width !== canvas.width) picture.width = canvas.width;
    if (picture.height !== canvas.height) picture.height = canvas.height;
  }

  function recover() {
    const now = performance.now();
    lostAt ??= now;
    if (now < nextTry || !replaceContext()) {
      if (now >= nextTry) nextTry = now + RETRY_MS;
      cubecadeHost.showWait(now - lostAt > PATIENCE_MS && "The browser has taken the graphics away.");
      return false;
    }
    lostAt = undefined;
    cubecadeHost.showWait(false);
    return true;
  }

  Object.assign(importObject.env, {
    // gl.js's own raises an alert for extensions that the game does without.
    init_webgl() {},
    // gl.js lacks these.
    glDepthMask: (flag) => gl.depthMask(Boolean(flag)),
    glRenderbufferStorage: (...values) => gl.renderbufferStorage(...values),
  });

  return {
    generation: () => generation,

    askForSmoothEdges(isWanted) {
      const isChange = wantsSmoothEdges !== Boolean(isWanted);
      wantsSmoothEdges = Boolean(isWanted);
      if (isChange || !picture) replaceContext();
      return hasSmoothEdges;
    },

    // Throws the cause if this browser cannot draw the game.
    check() {
      const probe = document.createElement("canvas").getContext("webgl");
      if (!probe) throw new Error("this browser has WebGL switched off or missing");
      const missing = Object.keys(EXTENSIONS).find((name) => !probe.getExtension(name));
      probe.getExtension("WEBGL_lose_context")?.loseContext();
      if (missing) throw new Error(`this device's WebGL lacks ${missing}`);
    },

    // Returns whether a frame can be drawn.
    prepareFrame() {
      fit();
      return !gl.isContextLost() || recover();
    },
  };
})();
