import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/build*/", "**/profplug-html/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "prefer-const": "error", "max-len": ["error", 120] } },
  { files: ["report/html/assets/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["**/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
