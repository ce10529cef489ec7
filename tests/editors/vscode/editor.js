// The packed extension in code-server on loopback, in a copy of the fixtures, seen through Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import process from "node:process";
import { it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

const PATIENCE = 90_000;
/** For a wait inside `eventually`, which would otherwise use up the time for a second attempt. */
const ONE_ATTEMPT = { timeout: 5000 };
const TESTS = path.dirname(import.meta.dirname);
const VSIX = `${TESTS}/../../editors/vscode/puzzle-ls-${process.platform}-${process.arch}.vsix`;

const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "telemetry.telemetryLevel": "off",
  "git.enabled": false,
  "editor.minimap.enabled": false,
  "files.autoSave": "off",
  // The extension's defaults must protect a grid from these.
  "files.trimTrailingWhitespace": true,
  "editor.autoIndent": "full",
};

/** Retries a check until it stops throwing. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE; ; await sleep(100)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export async function expectText(locator, pattern) {
  await eventually(async () => assert.match(await locator.innerText(), pattern));
}

function which(program) {
  return execFileSync("which", [program], { encoding: "utf8" }).trim();
}

export class Editor {
  home = fs.mkdtempSync(path.join(os.tmpdir(), "puzzle-ls-"));
  folder = path.join(this.home, "levels");
  #failed = false;

  constructor() {
    fs.cpSync(path.join(TESTS, "fixtures"), this.folder, { recursive: true });
    this.configure("User", {});
    this.configure("Machine", {});
  }

  /** Declares a test. Each goes on from the one before, so a failure skips the rest. */
  it = (name, body) =>
    it(name, async (context) => {
      if (this.#failed) return context.skip("an earlier test failed");
      this.#failed = true;
      await body();
      this.#failed = false;
    });

  /** Writes settings. In a remote window, those that belong to a machine have a file of their own. */
  configure(scope, settings) {
    const file = path.join(this.home, "data", scope, "settings.json");
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, JSON.stringify({ ...(scope === "User" && SETTINGS), ...settings }));
  }

  async start(pageOptions = {}) {
    const address = await this.#startServer();
    this.browser = await chromium.launch({
      executablePath: which("chromium"),
      chromiumSandbox: process.getuid() !== 0,
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ],
    });
    this.page = await this.browser.newPage({
      viewport: { width: 1400, height: 800 },
      permissions: ["clipboard-read", "clipboard-write"],
      ...pageOptions,
    });
    this.page.setDefaultTimeout(PATIENCE);
    await this.page.goto(`${address}?folder=${this.folder}`);
    await this.page.locator(".explorer-item").first().waitFor();
    this.preview = this.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }

  async reload() {
    const loaded = this.page.waitForEvent("load");
    await this.pick(">Developer: Reload Window", "Reload Window", { closes: false });
    await loaded;
  }

  write(name, text) {
    fs.writeFileSync(path.join(this.folder, name), text);
  }

  /** Waits for a file on the disk to match. */
  async expectFile(name, pattern) {
    const file = path.join(this.folder, name);
    await eventually(() => assert.match(fs.readFileSync(file, "utf8"), pattern));
  }

  async stop() {
    if (this.server?.exitCode === null && !this.server.signalCode) {
      process.kill(-this.server.pid, "SIGKILL");
      await once(this.server, "exit");
    }
    await this.browser?.close();
    fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Types into the quick input, and takes the first row once it is the one wanted. */
  async pick(typed, row, { closes = true } = {}) {
    const input = this.page.locator(".quick-input-box input");
    await eventually(async () => {
      if (!(await input.isVisible())) await this.page.keyboard.press("F1");
      await input.fill("", ONE_ATTEMPT);
      await input.fill(typed, ONE_ATTEMPT);
      const first = this.page.locator(".quick-input-list .monaco-list-row.focused", {
        hasText: row,
      });
      await first.waitFor(ONE_ATTEMPT);
      // The row alone proves little, since an empty box lists the recent ones.
      assert.equal(await input.inputValue(), typed);
    });
    await input.press("Enter");
    if (closes) await input.waitFor({ state: "hidden" });
  }

  command(title) {
    return this.pick(`>${title}`, title);
  }

  /** Opens a file, with the cursor at a line and column counted from 1. */
  async open(name, line = 1, column = 1) {
    // Tests type straight away, so the cursor must be known to have arrived.
    await eventually(async () => {
      // Quick Open gives the focus back as it closes. A webview takes it by a delayed message,
      // which can arrive after the file has opened. So the focus starts somewhere else.
      await this.page.locator(".part.statusbar").focus();
      await this.pick(`${name}:${line}:${column}`, name);
      await this.page.locator(`.monaco-editor.focused[data-uri$="/${name}"]`).waitFor(ONE_ATTEMPT);
      await this.expectCursor(line, column, ONE_ATTEMPT);
    });
  }

  /** Waits for the status bar to show the cursor at a line and column counted from 1. */
  async expectCursor(line, column, options) {
    const hasText = new RegExp(`Ln ${line}, Col ${column}\\b`);
    await this.page.locator('[id="status.editor.selection"]', { hasText }).waitFor(options);
  }

  /** Waits for text among the lines on screen. */
  async expectLines(expected) {
    const lines = this.page.locator(".editor-group-container .view-lines > .view-line");
    await eventually(async () => {
      const text = await lines.evaluateAll((nodes) =>
        nodes
          .sort((a, b) => a.offsetTop - b.offsetTop)
          .map((node) => node.textContent.replaceAll("\u00a0", " "))
          .join("\n"),
      );
      assert.ok(text.includes(expected), `expected\n${expected}\nin\n${text}`);
    });
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async #startServer() {
    const own = (name) => path.join(this.home, name);
    const homes = ["CONFIG", "DATA", "STATE", "CACHE"].map((it) => [`XDG_${it}_HOME`, own(it)]);
    // code-server takes Node.js from PATH, and needs the version that was installed beside it.
    const PATH = path.dirname(which("code-server")) + path.delimiter + process.env.PATH;
    const env = { ...process.env, ...Object.fromEntries(homes), PATH, EXTENSIONS_GALLERY: "{}" };
    const common = ["--user-data-dir", own("data"), "--extensions-dir", own("extensions")];
    execFileSync("code-server", [...common, "--install-extension", VSIX], { env });
    const off = [
      "telemetry",
      "update-check",
      "workspace-trust",
      "getting-started-override",
      "proxy",
    ];
    const serve = [
      "--auth",
      "none",
      "--bind-addr",
      "127.0.0.1:0",
      ...off.map((it) => `--disable-${it}`),
    ];
    this.server = spawn("code-server", [...common, ...serve], { env, detached: true });
    for (const signal of ["SIGINT", "SIGTERM"]) {
      process.once(signal, () => this.stop().finally(() => process.exit(1)));
    }
    let log = "";
    for (const stream of [this.server.stdout, this.server.stderr])
      stream.on("data", (it) => (log += it));
    return eventually(() => log.match(/listening on (http:\S+)/)?.[1] ?? assert.fail(log));
  }
}
