const js = require("@eslint/js");
const globals = require("globals");

const nodeGlobals = ["Buffer", "URL", "__dirname", "__filename", "process", "setTimeout"];

module.exports = [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    ignores: ["scripts/web/*/*.js"],
    languageOptions: {
      sourceType: "commonjs",
      globals: Object.fromEntries(nodeGlobals.map((name) => [name, "readonly"])),
    },
  },
  { files: ["scripts/web/**/*.js"], languageOptions: { sourceType: "module" } },
  // The tests have functions that they send to the page.
  { files: ["scripts/web/*/*.js", "tests/web/*.js"], languageOptions: { globals: globals.browser } },
];
