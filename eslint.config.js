import js from "@eslint/js";
import globals from "globals";

const pages = ["studio/web/**", "studio/static/!(build).js", "npm/cubewright/!(node*).js"];

export default [
  { ignores: ["**/target/", "**/.venv/", "npm/built/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": ["error", { destructuring: "all" }] } },
  { ignores: pages, languageOptions: { globals: globals.node } },
  // The tests run some of their functions in the page.
  { files: [...pages, "tests/**"], languageOptions: { globals: globals.browser } },
  {
    files: pages,
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: "Text must stay text." })),
      ],
    },
  },
];
