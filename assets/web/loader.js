// Starts one wasm module that both miniquad (gl.js) and wasm-bindgen (cubecade.js) talk to.
"use strict";

// wasm-bindgen imports miniquad's functions from a module called "env". This makes that module.
function provideEnvModule() {
  // gl.js lacks it, and translucent things must not write depth.
  importObject.env.glDepthMask = (flag) => gl.depthMask(Boolean(flag));
  register_plugins(plugins);
  const exported = Object.keys(importObject.env).map(
    (name) => `export const ${name} = importObject.env.${name};`,
  );
  const env = URL.createObjectURL(new Blob([exported.join("\n")], { type: "text/javascript" }));
  const map = document.createElement("script");
  map.type = "importmap";
  map.textContent = JSON.stringify({ imports: { env } });
  document.head.append(map);
}

async function start() {
  const probe = document.createElement("canvas").getContext("webgl");
  if (!probe) throw new Error("this browser has WebGL switched off or missing");
  probe.getExtension("WEBGL_lose_context")?.loseContext();

  provideEnvModule();
  const bindings = await import("./cubecade.js");
  wasm_exports = await bindings.default({ module_or_path: "cubecade_bg.wasm" });
  wasm_memory = wasm_exports.memory;
  init_plugins(plugins);
  document.getElementById("cover").hidden = true;
  bindings.run(location.search);
}

start().catch((error) => cubecadeHost.showStatus(`Cubecade could not start: ${error.message}.`));
