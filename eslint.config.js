import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  { ignores: ["target", "editors/vscode/dist"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  {
    // The page's scripts share one scope, which only the type checker sees as a whole.
    files: ["crates/unfactor/assets/*"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": "off", "@typescript-eslint/no-unused-vars": ["error", { vars: "local" }] },
  },
];
