// Playing with the mouse, keeping and resuming games, and reverse play.

import { panelOf } from "./panel.js";

const YARD = `########
#      #
# $  $ #
#@     #
#    ..#
########
Title: Yard

#####
#@$.#
#####
Title: Shed
`;

export function playTests(editor) {
  const { it } = editor;
  const { find, click, drag, expect, expectSquares, show } = panelOf(editor);

  it("shows where a box can go, and takes it there on a second click", async () => {
    await show("yard.sok", YARD, "Yard", "play");
    await drag([2, 2]);
    // Every square of the floor but its own and the other box's.
    await expectSquares("#reachable", 22);
    await drag([4, 6]);
    await expect("#score", /, 6 pushes$/);
    await expectSquares("#reachable", 0);
  });

  it("undoes one step, or the whole drag", async () => {
    await editor.press("Backspace");
    await expect("#score", /, 5 pushes$/);
    await editor.press("z");
    await expect("#score", /^0 moves/);
    await editor.press("y", "y");
    await expect("#score", /, 6 pushes$/);
  });

  it("keeps a game while another level or file is shown", async () => {
    await editor.press("PageDown");
    await expect("#title", /^Shed$/);
    await expect("#score", /^0 moves/);
    await editor.open("pair.sok", 12);
    await expect("#title", /^Second$/);
    await editor.open("yard.sok");
    await expect("#score", /, 6 pushes$/);
  });

  it("saves a game to the disk", async () => {
    await click("Save moves");
    await expect("#notice", /Saved/);
    await editor.expectFile("yard.sok", /^[lurdLURD]{6,}$/m);
  });

  it("comes back after a reload, with the game in progress", async () => {
    await editor.press("Backspace", "Backspace");
    await expect("#score", /, 4 pushes$/);
    const score = await find("#score").innerText();
    await editor.reload();
    await expect("#score", new RegExp(`^${score}$`));
  });

  it("resumes the saved game, and solves the level by dragging", async () => {
    await click("Restart");
    await expect("#score", /^0 moves/);
    await find("#games").selectOption({ index: 1 });
    await expect("#score", /, 6 pushes$/);
    await drag([2, 5], [4, 5]);
    await expect("#notice", /Solved!/);
  });

  it("replays the saved game", async () => {
    await click("Replay");
    const option = find("#solution option").filter({ hasText: /Save/ });
    await find("#solution").selectOption(await option.getAttribute("value"));
    await editor.press("End");
    await expect("#score", /, 6 pushes$/);
  });

  it("turns a finished reverse game into a solution", async () => {
    await show("back.sok", "######\n#@$ .#\n#    #\n######\nTitle: Back\n", "Back", "play");
    await click("Reverse");
    await expect("#score", /0 pulls$/);
    await drag([1, 4], [1, 2]);
    await expect("#notice", /Solved in reverse/);
    await click("Save moves");
    await editor.expectFile("back.sok", /Solution 2\/2\nRR\n/);
  });
}
