// Starts one wasm module that both miniquad (gl.js) and wasm-bindgen (cubecade.js) talk to.
"use strict";

const wasmUrl = new URL("cubecade.wasm.gz", document.currentScript.src);
const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";

// wasm-bindgen imports miniquad's functions from a module called "env". This makes that module.
function provideEnvModule() {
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

// The page unpacks the file, as few static hosts compress wasm. Some label a .gz file so that the
// browser has unpacked it already, which only the first byte tells.
async function unpacked(body) {
  const GZIP_FIRST_BYTE = 0x1f;
  const [sample, whole] = body.tee();
  const reader = sample.getReader();
  const { value } = await reader.read();
  reader.cancel().catch(() => {});
  return value?.[0] === GZIP_FIRST_BYTE ? whole.pipeThrough(new DecompressionStream("gzip")) : whole;
}

// As a response, so that it is compiled while it arrives.
async function downloadWasm() {
  // Trying again is a reload, and must not be given the same bad copy by the browser's cache.
  const response = await fetch(wasmUrl, { cache: isReload ? "no-cache" : "default" });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const bar = document.querySelector("progress");
  const counter = new TransformStream({
    transform(chunk, output) {
      bar.value += chunk.length;
      output.enqueue(chunk);
    },
  });
  const body = (await unpacked(response.body)).pipeThrough(counter);
  return new Response(body, { headers: { "Content-Type": "application/wasm" } });
}

// A page on a plain http address has no service worker, and a private window may refuse one.
function keepForOffline() {
  navigator.serviceWorker
    ?.register("service-worker.js", { updateViaCache: "none" })
    .then((registration) => navigator.onLine && registration?.update())
    .catch((error) => console.info(`The offline copy is not renewed: ${error.message}`));
}

// WebKit can trap, very rarely, in a start that goes well the next time. So a start gets a second try.
function withSecondTry(frame) {
  const STARTING_FRAMES = 10;
  let frames = 0;
  return () => {
    try {
      frame();
      frames++;
    } catch (error) {
      if (isReload || frames >= STARTING_FRAMES || !(error instanceof WebAssembly.RuntimeError)) throw error;
      console.warn(`Starting again after: ${error.message}`);
      cubecadeHost.stopGame();
      location.reload();
    }
  };
}

async function loadGame() {
  provideEnvModule();
  const [bindings, wasm] = await Promise.all([import("./cubecade.js"), downloadWasm()]);
  const exports = await bindings.default({ module_or_path: wasm });
  const frame = withSecondTry(() => cubecadeGraphics.prepareFrame() && exports.frame());
  wasm_exports = { ...exports, frame };
  wasm_memory = wasm_exports.memory;
  init_plugins(plugins);
  return bindings;
}

async function start() {
  if (!window.WebAssembly || !window.DecompressionStream) throw new Error("this browser is too old");
  cubecadeGraphics.check();

  const game = await loadGame().catch((error) => {
    throw new Error(`the download failed (${error.message})`);
  });
  keepForOffline();
  game.run(location.search);
  document.getElementById("cover").hidden = true;
}

// Otherwise an earlier script did not arrive.
if (document.getElementById("retry").hidden) {
  start().catch((error) => cubecadeCannotStart(error.message));
}
