// From the top of the repository:
//   npm ci --prefix .ci/eslint
//   .ci/eslint/node_modules/.bin/eslint -c .ci/eslint/eslint.config.mjs tools tests
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "What a learner types must stay text.",
        })),
      ],
    },
  },
  { files: ["tools/**"], languageOptions: { globals: globals.browser } },
  // The tests run in Node, and hand functions to the page.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
