const names = (list, access) => Object.fromEntries(list.split(/\s+/).map((name) => [name, access]));

const browser = `window document navigator location console localStorage matchMedia fetch URL Blob
  setTimeout clearTimeout devicePixelRatio KeyboardEvent AudioContext AudioBuffer AudioBufferSourceNode GainNode
  StereoPannerNode DynamicsCompressorNode cubecadeHost cubecadeSound cubecadeClaims history
  sessionStorage setInterval URLSearchParams`;
const miniquad = "canvas gl importObject plugins register_plugins init_plugins";

export default [
  {
    languageOptions: {
      sourceType: "script",
      globals: {
        ...names(`${browser} ${miniquad}`, "readonly"),
        ...names("wasm_exports wasm_memory", "writable"),
      },
    },
    rules: names(
      `eqeqeq no-undef no-unused-vars no-unreachable no-redeclare no-shadow no-var no-dupe-keys
      no-const-assign prefer-const`,
      "error",
    ),
  },
];
