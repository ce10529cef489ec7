// The line under the board: what has just happened, or else what the user can do next.

import type { Played, Suggestions, View } from "../src/protocol";
import type { Game } from "./game";
import type { Painter, PanelTool } from "./painter";
import type { Notice, Workbench } from "./workbench";

const TOOL_HELP: Record<PanelTool, string> = {
  pencil: "Click or drag to paint. The right button erases.",
  line: "Drag from one end of the line to the other.",
  rectangle: "Drag from corner to corner to draw an outline.",
  block: "Drag from corner to corner to draw a filled rectangle.",
  fill: "Click to fill all the like squares that are joined.",
  select: "Drag to select a region.",
  insertRow: "Click a row to insert a new one above it.",
  deleteRow: "Click a row to delete it.",
  insertColumn: "Click a column to insert a new one before it.",
  deleteColumn: "Click a column to delete it.",
};

export function noticeOf(workbench: Workbench, view: View, position?: Played): Notice {
  return (
    workbench.notice ??
    (workbench.mode === "play" ? adviceOf(workbench.game) : undefined) ??
    (position && outcomeOf(position)) ?? { tone: "help", text: help(workbench, view) }
  );
}

function adviceOf({ advice }: Game): Notice | undefined {
  return advice && { tone: advice.status === "unsolvable" ? "bad" : "plain", text: advice.message };
}

function outcomeOf({ solved, solution, dead, blocked }: Played): Notice | undefined {
  if (solution) return { tone: "good", text: "Solved in reverse! Saving stores it as a solution." };
  if (solved) return { tone: "good", text: "Solved!" };
  if (dead) return { tone: "bad", text: dead.message };
  return blocked ? { tone: "plain", text: blocked } : undefined;
}

function help({ mode, game, replay, painter, improver }: Workbench, view: View): string {
  if (mode === "offers") return offersHelp(improver.suggestions);
  if (improver.walls && !painter.selection && !painter.pasting) return improver.walls.message;
  if (mode === "levels") return "Click a level to go there.";
  if (mode === "paint") return paintHelp(painter, view);
  if (!view.playable) return "This level cannot be played as it is.";
  if (mode === "play") return playHelp(game, view);
  if (replay.bestBoard) return `${replay.bestBoard.label}. ${replay.bestBoard.caveat}`;
  return replay.track ? "Space plays and pauses. Arrow keys step." : "No solution is known yet.";
}

function offersHelp(found?: Suggestions): string {
  return `${found?.message ?? ""}${found?.offers.length ? " Click one to apply it." : ""}`;
}

function playHelp({ held, position, reverse }: Game, { kind }: View): string {
  if (kind === "sliding") return "Use the arrow keys, or click a tile.";
  if (held && position?.reachable.length === 0) return "This box cannot be moved now.";
  if (held) return "The box can go to any marked square.";
  if (reverse) return "Pull the boxes to the rings: drag them, or hold Shift with an arrow key.";
  return "Drag a box, click a square, or use the arrow keys.";
}

function paintHelp({ tool, selection, pasting }: Painter, { kind, levelCount }: View): string {
  if (kind === "sliding" && levelCount === 0) return "Press New level to start a board.";
  if (kind === "sliding") return "Drag a tile onto another to swap them.";
  if (pasting) return "Click where the top left corner goes. Escape cancels.";
  return selection ? "Drag the selection to move it. Delete erases it." : TOOL_HELP[tool];
}
