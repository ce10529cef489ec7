// Searching on with no time limit, looking at the best board, and stopping.

import assert from "node:assert/strict";
import { after, before, describe } from "node:test";
import { Editor, eventually, expectText } from "./editor.js";
import { panelOf } from "./panel.js";

const editor = new Editor();
const { it } = editor;
const panel = panelOf(editor);

const lens = (hasText) => editor.page.locator(".codelens-decoration a", { hasText });
const toast = (hasText) => editor.page.locator(".notification-toast", { hasText });
const inExplorer = (hasText) => editor.page.locator(".explorer-item", { hasText });
const tab = (hasText) => editor.page.locator(".tab", { hasText });
const progress = () => editor.page.locator('[id="status.progress"]');

/** The board on show must have as many boxes on goals as the words under it say. */
const expectBestBoard = () =>
  eventually(async () => {
    const words = await panel.find("#notice-text").innerText();
    const [, claimed] = /^Best board: (\d+) of 200 boxes on goals\. This is not a sol/.exec(words);
    assert.equal(await panel.find("#board .box.placed").count(), Number(claimed));
  });

before(() => editor.start());
after(() => editor.stop());

describe("the search with no time limit", () => {
  it("starts from the lens, and reports its time and its best board", async () => {
    await inExplorer("undecided").click();
    await inExplorer("tangle.sok").click();
    await lens("Keep searching").click();
    await expectText(progress(), /Searching: Tangle, \d+:\d\d, at best \d+ of 200 boxes on goals/);
  });

  it("keeps its file's tab from giving way to the next file", async () => {
    await inExplorer("pair.sok").click();
    await tab("pair.sok").waitFor();
    await tab("tangle.sok").click();
    await lens("Stop searching").waitFor();
  });

  it("shows the best board in the preview while it runs", async () => {
    await lens("Best board").click();
    await panel.expect("#summary", /^Searching for \d+:\d\d$/);
    await expectBestBoard();
  });

  it("stops from the preview, and keeps the best board", async () => {
    await panel.click("Stop searching");
    await toast("Tangle: Stopped after").waitFor();
    await panel.expect("#summary", /^Undecided/);
    await panel.find("#mode-play").click();
    await panel.click("Best board");
    await expectBestBoard();
  });

  it("starts from the preview, and stops from its progress report", async () => {
    await panel.click("Keep searching");
    await progress().filter({ hasText: "Searching" }).click();
    await editor.page.getByRole("button", { name: "Cancel", exact: true }).click();
    await panel.expect("#summary", /^Undecided/);
  });

  it("starts from the message that solving leaves, and stops from the lens", async () => {
    await editor.command("Notifications: Clear All Notifications");
    await editor.command("Puzzle: Solve this level");
    await toast("Undecided").getByRole("button", { name: "Keep searching" }).click();
    await lens("Stop searching").click();
    await panel.expect("#summary", /^Undecided/);
  });

  it("starts from the palette, and ends when the file is closed", async () => {
    await editor.command("Puzzle: Keep searching");
    await panel.expect("#summary", /^Searching/);
    await tab("tangle.sok").locator(".codicon-close").click();
    await toast("tangle.sok was closed").waitFor();
  });
});
