const names = (list, access) => Object.fromEntries(list.split(/\s+/).map((name) => [name, access]));

const everywhere = "console fetch location navigator Request Response setTimeout URL URLSearchParams";
const page = `window document localStorage matchMedia Blob devicePixelRatio KeyboardEvent history performance
  AudioContext AudioBuffer AudioBufferSourceNode GainNode StereoPannerNode DynamicsCompressorNode
  clearTimeout sessionStorage setInterval queueMicrotask ResizeObserver DecompressionStream TransformStream
  WebAssembly`;
const worker = "addEventListener caches clients registration skipWaiting";
const ours = "cubecadeHost cubecadeSound cubecadeClaims cubecadeGraphics cubecadeCannotStart";
const miniquad = "canvas into_sapp_keycode importObject plugins register_plugins init_plugins";
const workerFiles = ["**/service-worker.js"];

export default [
  {
    languageOptions: { sourceType: "script", globals: names(everywhere, "readonly") },
    rules: names(
      `eqeqeq no-undef no-unused-vars no-unreachable no-redeclare no-shadow no-var no-dupe-keys
      no-const-assign prefer-const`,
      "error",
    ),
  },
  {
    ignores: workerFiles,
    languageOptions: {
      globals: {
        ...names(`${page} ${ours} ${miniquad}`, "readonly"),
        ...names("gl wasm_exports wasm_memory", "writable"),
      },
    },
  },
  { files: workerFiles, languageOptions: { globals: names(worker, "readonly") } },
];
