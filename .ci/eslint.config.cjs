// .ci/eslint installs these outside the project, and names their folder in NODE_PATH.
const js = require("@eslint/js");
const compat = require("eslint-plugin-compat");
const es = require("eslint-plugin-es-x");
const globals = require("globals");

// The helpers of iterators have the names of an array's methods, which a linter cannot tell apart.
const LOOKALIKES = Object.keys(es.rules).filter((it) => it.startsWith("no-iterator-prototype-"));
const ALLOWED = [...LOOKALIKES, ...Object.keys(es.rules).filter((it) => /^no-class-(instance-|private-)?(fields|methods)$/.test(it))];

module.exports = [
  js.configs.recommended,
  compat.configs["flat/recommended"],
  // iOS 15.0 and Chromium 87 have all of ES2021, and the fields of classes.
  es.configs["flat/restrict-to-es2021"],
  { settings: { "es-x": { aggressive: true } }, rules: Object.fromEntries(ALLOWED.map((it) => [`es-x/${it}`, "off"])) },
  { languageOptions: { globals: globals.browser, sourceType: "script" } },
  { files: ["cli/web/**/assets/live/*.js"], languageOptions: { sourceType: "module" } },
  { files: ["cli/web/assets/live/check.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
  // The report writes these into scripts of their own.
  { files: ["cli/web/assets/search.js"], languageOptions: { globals: { FIGURES: "readonly", HISTORY: "readonly" } } },
];
