// The extension must tell .txt files apart as the Neovim plugin does: by the fixtures' folders.

import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { it } from "node:test";

const extension = path.join(import.meta.dirname, "../../../editors/vscode");
const { transformSync } = createRequire(`${extension}/`)("esbuild");
const { code } = transformSync(fs.readFileSync(`${extension}/src/detect.ts`), { loader: "ts" });
const { detectLanguage } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

const texts = path.join(import.meta.dirname, "../fixtures/text");
for (const folder of fs.readdirSync(texts)) {
  for (const name of fs.readdirSync(path.join(texts, folder))) {
    it(`takes ${name} for ${folder}`, () => {
      const lines = fs.readFileSync(path.join(texts, folder, name), "utf8").split("\n");
      assert.equal(detectLanguage(lines) ?? "other", folder);
    });
  }
}
