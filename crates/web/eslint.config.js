import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  ...typescript.configs.recommendedTypeChecked.map((config) => ({ ...config, files: ["glue/**/*.ts"] })),
  { files: ["glue/**/*.ts"], languageOptions: { parserOptions: { projectService: true } } },
];
