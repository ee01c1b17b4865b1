import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: { Buffer: "readonly", URL: "readonly", console: "readonly" } },
    rules: { eqeqeq: "error", "prefer-const": "error", "max-len": ["error", 120] },
  },
];
