// Brings the page into line with the workbench: the heading, the board and the problems.

import type { Shown } from "../src/preview/messages";
import type { Frame, Played, View } from "../src/protocol";
import type { Scene } from "./board";
import { renderComparison } from "./comparison";
import { renderControls } from "./controls";
import { button, element, formatted, make, setIcon, setMessage, setText } from "./dom";
import { areaAt } from "./geometry";
import { noticeOf } from "./notices";
import { renderOffers } from "./offers";
import { renderSearch } from "./search";
import { renderWalls } from "./walls";
import type { Workbench } from "./workbench";

const PROBLEMS_LISTED = 20;

export function render(workbench: Workbench, shown: Shown): void {
  const { view } = shown;
  element("empty").hidden = true;
  element("workbench").hidden = false;
  document.body.dataset.mode = workbench.mode;
  document.body.dataset.kind = view.kind;
  renderHeading(view);
  renderSearch(view);
  renderProblems(view);
  renderComparison(view);
  renderControls(workbench, shown);
  renderNotice(workbench, view);
  renderScore(positionOf(workbench), view);
  renderOffers(workbench.improver.suggestions);
  renderWalls(workbench.improver.walls);
  if (workbench.mode === "levels") workbench.overview.show(view);
  else if (workbench.mode !== "offers") renderBoard(workbench, view);
}

export function renderNothing(reason: string): void {
  setMessage("reason", reason);
  element("empty").hidden = false;
  element("workbench").hidden = true;
}

function renderHeading({ title, level, levelCount, status, summary }: View): void {
  setText("title", title ?? `Level ${level}`);
  element("title").title = title ?? "";
  element("navigation").hidden = levelCount === 0;
  setText("level", `${level} of ${levelCount}`);
  button("previous").disabled = level <= 1;
  button("next").disabled = level >= levelCount;
  element("status").dataset.status = status;
  setIcon("status-icon", status);
  setMessage("summary", summary);
  element("summary").title = element("summary").textContent;
}

function renderProblems({ problems }: View): void {
  // A hint speaks of "this box", which means something only beside its mark in the text.
  const faults = problems.filter(({ severity }) => severity !== "hint");
  const items = faults.slice(0, PROBLEMS_LISTED).map(({ severity, code, message }) => {
    const item = make("li", make("span", severity), ...formatted(message));
    item.dataset.severity = severity;
    item.title = code;
    return item;
  });
  element("problems").replaceChildren(...items);
}

function renderNotice(workbench: Workbench, view: View): void {
  const { tone, text } = noticeOf(workbench, view, positionOf(workbench));
  element("notice").dataset.tone = tone;
  setMessage("notice-text", text);
  setIcon("notice-icon", tone === "good" ? "solved" : "invalid");
}

function renderScore(position: Played | undefined, { kind }: View): void {
  const moves = count(position?.moveCount ?? 0, "move", "moves");
  const [one, many] = position?.home ? ["pull", "pulls"] : ["push", "pushes"];
  const pushes = count(position?.pushCount ?? 0, one, many);
  setText("score", kind === "sokoban" ? `${moves}, ${pushes}` : moves);
}

function renderBoard(workbench: Workbench, view: View): void {
  const { board } = workbench;
  const frame = positionOf(workbench)?.board ?? view.board;
  board.svg.classList.toggle("absent", !frame);
  if (!frame) return;
  board.svg.ariaLabel = `Board of ${frame.width} by ${frame.height} squares`;
  board.draw({ ...sceneOf(frame, view, positionOf(workbench)), ...marksOf(workbench, view) });
}

function sceneOf(frame: Frame, view: View, position?: Played): Scene {
  return {
    frame,
    // Dead squares are those of pushing, and say nothing about pulling.
    deadSquares: position?.home ? [] : view.deadSquares,
    blamed: position?.dead?.cells ?? (position?.moves ? [] : view.blamed),
    player: position?.player,
    lastStep: position?.moves.slice(-1),
    home: position?.home ?? undefined,
  };
}

/** What only one mode shows. */
function marksOf({ mode, game, painter }: Workbench, { kind }: View): Partial<Scene> {
  if (mode === "paint") {
    return {
      origin: kind === "sokoban" ? painter.origin : undefined,
      selection: painter.selection,
    };
  }
  if (mode !== "play") return {};
  return {
    hint: (game.wanted === "hint" && game.advice?.hint) || undefined,
    selection: game.held && areaAt(game.held),
    reachable: game.held && game.position?.reachable,
  };
}

function positionOf({ mode, game, replay }: Workbench): Played | undefined {
  if (mode === "play") return game.position;
  return mode === "replay" ? replay.position : undefined;
}

function count(number: number, one: string, many: string): string {
  return `${number} ${number === 1 ? one : many}`;
}
