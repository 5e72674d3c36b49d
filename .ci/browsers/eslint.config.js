// For the scripts in folders by screen, and the two here that check those.

import js from "@eslint/js";
import globals from "globals";

export default [
  {
    files: ["crokinole/web/static/*/**/*.js"],
    languageOptions: { ecmaVersion: 2019, globals: globals.browser },
    rules: { ...js.configs.recommended.rules, eqeqeq: "error", "prefer-const": "error" },
  },
  {
    files: [".ci/browsers/{eslint.config,types}.js"],
    languageOptions: { globals: globals.node },
    rules: js.configs.recommended.rules,
  },
];
