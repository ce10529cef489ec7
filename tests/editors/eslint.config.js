// Lint rules for the browser tests.

import js from "@eslint/js";

export default [js.configs.recommended];
