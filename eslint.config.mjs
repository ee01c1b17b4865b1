import js from "@eslint/js";

const globals = Object.fromEntries(["Buffer", "URL", "console", "process", "__dirname"].map((name) => [name, false]));

export default [
  js.configs.recommended,
  { languageOptions: { globals }, rules: { eqeqeq: "error", "prefer-const": "error", "max-len": ["error", 120] } },
];
