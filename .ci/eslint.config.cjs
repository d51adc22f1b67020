// .ci/eslint installs these two outside the project, and names their folder in NODE_PATH.
const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser, sourceType: "script" } },
  { files: ["cli/web/**/assets/live/*.js"], languageOptions: { sourceType: "module" } },
  // The report writes these into scripts of their own.
  { files: ["cli/web/assets/search.js"], languageOptions: { globals: { FIGURES: "readonly", HISTORY: "readonly" } } },
];
