// What each button does, by its id. Keys run the same actions.

import { AIMS } from "../src/preview/messages";
import type { Aim, Step } from "../src/protocol";
import type { Game, Help } from "./game";
import { areaAt, corners } from "./geometry";
import { call } from "./host";
import { BRUSHES, TOOLS } from "./painter";
import type { Replay } from "./replay";
import { type Mode, MODES, type Task, type Workbench } from "./workbench";

export type Action = (workbench: Workbench) => void;

export const BUTTONS = {
  "new-file": queued(() => call("newFile", null)),
  previous: changeLevel(() => -1),
  next: changeLevel(() => 1),
  "zoom-in": ({ board }) => board.zoomBy(1.5),
  "zoom-out": ({ board }) => board.zoomBy(1 / 1.5),
  ...family("mode", MODES, enter),

  undo: playing((game) => game.undo()),
  "undo-step": playing((game) => game.undoStep()),
  redo: playing((game) => game.redo()),
  restart: playing((game) => game.restart()),
  reverse: playing((game, { shown }) => shown?.view.kind === "sokoban" && game.turnRound()),
  hint: help("hint"),
  finish: help("solution"),
  save: saveMoves(({ game }) => game.moves),

  first: seek(() => 0),
  back: seek(({ step }) => step - 1),
  forward: seek(({ step }) => step + 1),
  last: seek(({ length }) => length),
  toggle: (workbench) => {
    if (workbench.playback.playing) workbench.playback.pause();
    else void workbench.playback.play();
    workbench.render();
  },
  "take-over": (workbench) => {
    workbench.setMode("play");
    workbench.act(({ game, replay }) => game.resume(replay.track?.moves ?? "", replay.step));
  },
  "save-solution": saveMoves(({ replay }) => replay.track?.moves),
  solve: queued(() => call("solve", null)),

  "keep-searching": queued(() => call("keepSearching", null)),
  "stop-searching": queued(() => call("stopSearching", null)),
  "best-board": queued(showBestBoard),

  ...family("brush", BRUSHES, (brush) => immediate(({ painter }) => painter.pickBrush(brush))),
  ...family("tool", TOOLS, (tool) => immediate(({ painter }) => painter.pickTool(tool))),
  cut: clip("cut"),
  copy: clip("copy"),
  paste: queued(startPasting),
  "undo-edit": history("undo"),
  "redo-edit": history("redo"),
  "wall-round": queued((workbench) => workbench.paint({ tool: "wallRound", cells: [] })),
  "new-level": newLevel,
  "add-level": newLevel,
  "save-file": queued(async (workbench) => {
    workbench.notice = { tone: "plain", text: await call("saveFile", null) };
  }),

  ...family("improve", AIMS, (aim): Action => (workbench) => {
    // Asking again goes on with the same search, so the number of boxes stays.
    const boxes = workbench.mode === "offers" ? workbench.improver.ask?.boxes : undefined;
    suggest(aim, boxes)(workbench);
  }),
  "leave-offers": enter("paint"),
  "wall-effects": queued(({ improver, mode, shown }) => {
    improver.showsWalls = !improver.showsWalls;
    return improver.refresh(mode, shown?.view);
  }),
} satisfies Record<string, Action>;

export function walk(step: Step, pull = false): Action {
  return playing((game) => game.move({ step, pull: pull && game.reverse }));
}

export function changeLevel(by: (workbench: Workbench) => number): Action {
  return queued((workbench) => {
    const { level = 1, levelCount = 0 } = workbench.shown?.view ?? {};
    return workbench.goTo(Math.max(1, Math.min(level + by(workbench), levelCount)));
  });
}

export function enter(mode: Mode): Action {
  return (workbench) => {
    workbench.setMode(mode);
    workbench.act(({ replay, tracks }) => mode === "replay" && replay.offer(tracks[0]));
  };
}

/** Shows the offers for an aim. What is selected in Paint stays as it is. */
export function suggest(aim: Aim, boxes?: number): Action {
  return queued(async (workbench) => {
    // The command may come while the page is still loading.
    await workbench.load();
    const view = workbench.shown?.view;
    if (!view?.board || view.levelCount === 0) throw new Error("Draw a room first.");
    if (view.kind !== "sokoban") throw new Error("This works only on a Sokoban board.");
    const locked = workbench.painter.selectedSquares(view.board);
    await workbench.improver.start({ aim, boxes, locked });
    workbench.setMode("offers");
  });
}

export function accept(id?: string): Action {
  return queued(async (workbench) => {
    if (!id || workbench.mode !== "offers") return;
    const text = await call("accept", { id });
    await workbench.load();
    workbench.notice = { tone: "plain", text };
  });
}

export const deselect = immediate(({ game, painter, board }) => {
  game.held = undefined;
  painter.deselect();
  board.drawAim();
});

export const selectAll = immediate(({ painter, shown }) => {
  painter.pickTool("select");
  if (shown?.view.board?.width) painter.selection = areaAt(painter.origin, shown.view.board);
});

export const eraseSelection = queued((workbench) => {
  const { selection } = workbench.painter;
  return selection && workbench.paint({ tool: "cut", cells: corners(selection) });
});

/** One action for each name, under the ids `prefix-name`. */
function family<P extends string, N extends string>(
  prefix: P,
  names: readonly N[],
  action: (name: N) => Action,
): Record<`${P}-${N}`, Action> {
  const entries = names.map((name) => [`${prefix}-${name}`, action(name)]);
  return Object.fromEntries(entries) as Record<`${P}-${N}`, Action>;
}

function queued(task: Task): Action {
  return (workbench) => workbench.act(task);
}

/** For what the very next click must already see, such as the choice of a brush. */
function immediate(change: Action): Action {
  return (workbench) => {
    change(workbench);
    workbench.notice = undefined;
    workbench.render();
  };
}

export function playing(task: (game: Game, workbench: Workbench) => unknown): Action {
  return queued((workbench) => workbench.shown?.view.playable && task(workbench.game, workbench));
}

function help(wanted: Help): Action {
  return playing(async (game, workbench) => {
    if (game.position?.solved) return;
    game.wanted = wanted;
    await workbench.advise();
  });
}

function seek(target: (replay: Replay) => number): Action {
  return (workbench) => {
    workbench.playback.pause();
    workbench.act(({ replay }) => replay.seek(target(replay)));
  };
}

function saveMoves(movesOf: (workbench: Workbench) => string | undefined): Action {
  return queued(async (workbench) => {
    const moves = movesOf(workbench);
    if (moves) workbench.notice = { tone: "plain", text: await call("saveMoves", { moves }) };
  });
}

function history(direction: "undo" | "redo"): Action {
  return queued(async (workbench) => {
    workbench.painter.deselect();
    await call("history", direction);
    await workbench.load();
  });
}

function clip(tool: "cut" | "copy"): Action {
  return queued(async (workbench) => {
    const { selection } = workbench.painter;
    if (!selection) return;
    const { copied } = await workbench.paint({ tool, cells: corners(selection) });
    if (copied) await call("writeClipboard", copied.join("\n"));
  });
}

async function showBestBoard(workbench: Workbench): Promise<void> {
  // The command may come while the page is still loading.
  await workbench.load();
  const best = workbench.shown?.view.bestBoard;
  if (!best) throw new Error("There is no best board to show.");
  workbench.setMode("replay");
  await workbench.replay.choose(best, Infinity);
}

async function startPasting({ painter }: Workbench): Promise<void> {
  const text = (await call("readClipboard", null)).replace(/[\r\n]+$/, "");
  if (!text) throw new Error("The clipboard holds no text.");
  painter.pickTool("select");
  painter.pasting = text.split(/\r\n?|\n/);
}

function newLevel(workbench: Workbench): void {
  workbench.setMode("paint");
  workbench.act(async () => {
    // The command may come while the page is still loading.
    await workbench.load();
    await workbench.paint({ tool: "newLevel", cells: [] });
  });
}
