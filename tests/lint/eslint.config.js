const js = require("@eslint/js");

const nodeGlobals = ["Buffer", "__dirname", "process", "setTimeout"];

module.exports = [
  js.configs.recommended,
  {
    languageOptions: {
      sourceType: "commonjs",
      globals: Object.fromEntries(nodeGlobals.map((name) => [name, "readonly"])),
    },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
];
