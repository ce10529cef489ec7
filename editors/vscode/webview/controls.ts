// Brings the buttons, the lists and the slider into line with the workbench.

import { AIMS, type Shown } from "../src/preview/messages";
import type { Solution, View } from "../src/protocol";
import { button, byId, element, setIcon, setText } from "./dom";
import type { Game } from "./game";
import { BRUSHES, type Painter, TOOLS } from "./painter";
import { MODES, type Workbench } from "./workbench";

const BOX_COUNTS = Array.from({ length: 13 }, (_, boxes) => ({
  label: ["A few boxes", "1 box"][boxes] ?? `${boxes} boxes`,
  moves: boxes > 0 ? String(boxes) : "",
}));

export function renderControls(workbench: Workbench, shown: Shown): void {
  press("mode", MODES, workbench.tab);
  renderPlay(workbench.game, shown.view);
  renderReplay(workbench, shown.view);
  renderPaint(workbench.painter, shown);
  renderImprove(workbench, shown.view);
}

function renderPlay(game: Game, { playable, games }: View): void {
  enable(game.canUndo, "undo");
  enable(game.canRedo, "redo");
  enable(game.begun, "undo-step", "restart", "save");
  enable(playable, "reverse");
  enable(playable && !game.reverse && !game.position?.solved, "hint", "finish");
  button("reverse").ariaPressed = String(game.reverse);
  element("games").hidden = games.length === 0;
  list("games", [{ label: `Resume a saved game (${games.length})`, moves: "" }, ...games], "");
}

function renderReplay({ replay, tracks, playback }: Workbench, view: View): void {
  const { track, step, length } = replay;
  element("transport").hidden = element("replay-options").hidden = !track;
  element("unsolved").hidden = view.solutions.length > 0 || !!view.longSearch;
  enable(view.playable && view.status !== "unsolvable", "solve");
  if (!track) return;
  const slider = byId("slider", HTMLInputElement);
  slider.max = String(length);
  if (!slider.matches(":active")) slider.value = String(step);
  const steps = (moves: string) => moves.replace(/[[\]]/g, "").length;
  setText("step", `${steps(track.moves.slice(0, step))} / ${steps(track.moves)}`);
  button("toggle").ariaLabel = button("toggle").title = playback.playing ? "Pause" : "Play";
  setIcon("toggle-icon", playback.playing ? "pause" : "play");
  const isListed = tracks.some(({ moves }) => moves === track.moves);
  list("solution", isListed ? tracks : [...tracks, track], track.moves);
}

function renderPaint({ brush, tool, selection }: Painter, shown: Shown): void {
  press("brush", BRUSHES, brush);
  press("tool", TOOLS, tool);
  enable(!!selection, "cut", "copy");
  enable(shown.canUndo, "undo-edit");
  enable(shown.canRedo, "redo-edit");
  enable(shown.unsaved, "save-file");
  enable(shown.view.levelCount > 0, "wall-round");
}

function renderImprove({ mode, improver }: Workbench, { board, playable, levelCount }: View): void {
  const aim = mode === "offers" ? improver.ask?.aim : undefined;
  const hasBoxes = !!board && "rows" in board && /[$*]/.test(board.rows.join(""));
  document.body.dataset.aim = aim;
  press("improve", AIMS, aim ?? "");
  enable(playable, "improve-harder", "improve-easier");
  enable(levelCount > 0 && !hasBoxes, "improve-fill");
  element("boxes").hidden = aim !== "fill";
  list("boxes", BOX_COUNTS, String(improver.ask?.boxes ?? ""));
  button("wall-effects").ariaPressed = String(improver.showsWalls);
  element("legend").hidden = !improver.walls;
}

function press(prefix: string, names: readonly string[], chosen: string): void {
  for (const name of names) button(`${prefix}-${name}`).ariaPressed = String(name === chosen);
}

function enable(enabled: boolean, ...ids: string[]): void {
  for (const id of ids) button(id).disabled = !enabled;
}

function list(id: string, entries: Solution[], chosen: string): void {
  const select = byId(id, HTMLSelectElement);
  // Rebuilding the list would close it under the user's hand.
  const key = JSON.stringify(entries);
  if (select.dataset.key !== key) {
    select.dataset.key = key;
    select.replaceChildren(...entries.map(({ label, moves }) => new Option(label, moves)));
  }
  if (select.value !== chosen) select.value = chosen;
}
