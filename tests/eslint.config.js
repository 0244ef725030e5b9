// Configures ESLint for all our JavaScript. It runs from the repository's root, so paths are relative to that.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["static/vendor/", "target/", "tests/test-results/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["static/**"], languageOptions: { globals: globals.browser } },
  // What `src/web/assets/bundle.rs` cannot join. It copies each export once, so a variable would not stay live.
  {
    files: ["static/**"],
    rules: {
      "no-restricted-syntax": [
        "error",
        "ExportNamedDeclaration > VariableDeclaration[kind!='const']",
        "ExportNamedDeclaration > VariableDeclaration > VariableDeclarator[id.type!='Identifier']",
        "ExportNamedDeclaration[source], ExportDefaultDeclaration, ExportAllDeclaration, ImportExpression",
      ],
    },
  },
  // Tests also hold functions that run in the page.
  { ignores: ["static/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
