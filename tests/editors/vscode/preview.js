// Playing, replaying and painting in the preview.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { eventually, expectText } from "./editor.js";

export function previewTests(editor) {
  const { it } = editor;
  const find = (selector) => editor.preview.locator(selector);
  const click = (name) => editor.preview.getByRole("button", { name, exact: true }).click();
  const expectCount = (selector, count) =>
    eventually(async () => assert.equal(await find(selector).count(), count));

  /** The middle of a square of a Sokoban board that is `width` squares wide, on the screen. */
  async function square(row, column, width) {
    const walls = await find("#board .walls").boundingBox();
    const size = walls.width / width;
    return [walls.x + (column + 0.5) * size, walls.y + (row + 0.5) * size];
  }

  it("shows a title as text, and follows the cursor", async () => {
    await editor.open("pair.sok", 12);
    await editor.command("Puzzle: Open preview to the side");
    await expectText(find("#title"), /^Second$/);
    await editor.open("pair.sok", 2);
    await expectText(find("#title"), /^<img src=x onerror=/);
    assert.equal(await find("img").count(), 0);
  });

  it("runs no script but its own", async () => {
    const ran = await find("body").evaluate((body) => {
      const script = body.ownerDocument.createElement("script");
      script.textContent = "document.body.dataset.ran = 'yes'";
      body.append(script);
      return body.dataset.ran;
    });
    assert.equal(ran, undefined);
  });

  it("replays a solution, steps back and scrubs", async () => {
    await click("Replay");
    await find("#toggle").click();
    await expectText(find("#notice"), /Solved!/);
    await click("Step back");
    await expectText(find("#step"), /^3 \/ 4$/);
    await find("#slider").fill("1");
    await expectText(find("#score"), /^1 move, 0 pushes$/);
  });

  it("takes a better solution if the replay has not begun", async () => {
    await editor.open("detour.sok");
    await expectText(find("#step"), /^0 \/ 6$/);
    await editor.command("Puzzle: Shorten this level's solution");
    await expectText(find("#step"), /^0 \/ 4$/);
    await editor.command("Notifications: Clear All Notifications");
  });

  it("warns of a dead position, undoes it and hints", async () => {
    await editor.open("hall.sok");
    await expectText(find("#title"), /^Hall$/);
    await find("#mode-play").click();
    await editor.press("ArrowDown", "ArrowRight", "ArrowRight", "ArrowUp");
    await expectCount("#marks .blame", 1);
    await expectText(find("#notice"), /never reach a goal/);
    await editor.press("z", "h");
    await expectCount("#marks .arrow", 1);
    await expectCount("#marks .blame", 0);
  });

  it("solves from the position reached", async () => {
    await click("Solve from here");
    await expectText(find("#step"), /^7 \/ 7$/);
  });

  it("plays a level to its end by click and key, and saves the moves", async () => {
    await find("#mode-play").click();
    await click("Restart");
    await expectText(find("#score"), /^0 moves/);
    await editor.page.mouse.click(...(await square(2, 2, 7)));
    await editor.press("ArrowRight", "ArrowRight");
    await expectText(find("#notice"), /Solved!/);
    await expectCount("#board .box.placed", 1);
    await click("Save moves");
    await editor.expectLines("\nrRR");
  });

  it("paints a wall in one stroke, which one undo takes back", async () => {
    await click("Paint");
    await find("#paint").waitFor();
    await editor.page.mouse.move(...(await square(1, 1, 7)));
    await editor.page.mouse.down();
    await editor.page.mouse.move(...(await square(1, 3, 7)));
    await editor.page.mouse.up();
    await editor.expectLines("#######\n####  #\n#@ $ .#");
    await editor.press("Control+z");
    await editor.expectLines("#######\n#     #\n#@ $ .#");
    await editor.page
      .locator(".editor-group-container.active", { hasText: "Level preview" })
      .waitFor();
    await editor.expectLines("\nrRR");
  });

  it("follows each keystroke", async () => {
    await editor.open("hall.sok", 2, 2);
    await editor.press("Delete", "$");
    await expectCount("#board .box", 2);
    await expectText(find("#problems"), /goal/);
  });

  it("draws hundreds of boxes with a handful of elements, and still pushes them", async () => {
    const rows = Array(30).fill("#   ********#");
    const level = ["#".repeat(13), "#@$.        #", ...rows, "#".repeat(13), "Title: Crowd"];
    fs.writeFileSync(path.join(editor.folder, "crowd.sok"), level.join("\n"));
    await editor.open("crowd.sok");
    await expectText(find("#title"), /^Crowd$/);
    await expectCount("#board .box", 2);
    await find("#mode-play").click();
    await editor.press("ArrowRight");
    await expectText(find("#notice"), /Solved!/);
    const squares = (await find("#board .box.placed").getAttribute("d")).match(/M/g);
    assert.equal(squares.length, 241);
  });

  it("slides tiles", async () => {
    await editor.open("eight.tiles");
    await find(".tile").filter({ hasText: "8" }).click();
    await expectText(find("#notice"), /Solved!/);
    await expectCount(".tile.placed", 8);
  });
}
