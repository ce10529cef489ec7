// The preview page's entry point: connects its controls and asks for the first level.

import { coalesce } from "../src/coalesce";
import { accept, BUTTONS, enter, suggest } from "./actions";
import { button, byId, element } from "./dom";
import { listen } from "./host";
import { listenToKeyboard } from "./keyboard";
import { listenToPointer } from "./pointer";
import { Workbench } from "./workbench";

const workbench = new Workbench();

for (const [id, action] of Object.entries(BUTTONS)) {
  button(id).addEventListener("click", (event) => {
    action(workbench);
    // After a click with the mouse the keys belong to the board again; Space must not repeat it.
    if (event.detail > 0) focusBoard();
  });
}

const slider = byId("slider", HTMLInputElement);
let wantedStep = 0;
const scrub = coalesce(() => workbench.enqueue(({ replay }) => replay.seek(wantedStep)));
slider.addEventListener("input", () => {
  wantedStep = slider.valueAsNumber;
  workbench.playback.pause();
  scrub();
});

onChoice("speed", ({ value }) => (workbench.playback.movesASecond = Number(value)));

onChoice("solution", ({ text, value }) => {
  workbench.playback.pause();
  workbench.act(({ replay, shown }) => {
    const best = shown?.view.bestBoard;
    const isBest = best?.label === text;
    return isBest ? replay.choose(best, Infinity) : replay.choose({ label: text, moves: value });
  });
});

onChoice("games", ({ index }) => {
  // The list's first entry is its heading.
  const saved = workbench.shown?.view.games[index - 1];
  if (saved)
    workbench.act(({ game }) => game.resume(saved.moves, saved.mark ?? saved.moves.length));
});

element("cards").addEventListener("click", ({ target }) => {
  const level = (target as Element).closest<HTMLElement>(".card")?.dataset.level;
  if (!level) return;
  workbench.act(() => workbench.goTo(Number(level)));
  enter(workbench.boardMode)(workbench);
  focusBoard();
});

onChoice("boxes", ({ value }) => suggest("fill", Number(value) || undefined)(workbench));

element("offers").addEventListener("click", ({ target }) => {
  accept((target as Element).closest<HTMLElement>(".offer")?.dataset.offer)(workbench);
  focusBoard();
});

listenToKeyboard(workbench);
listenToPointer(workbench);
listen({
  changed: workbench.refresh,
  harder: () => suggest("harder")(workbench),
  easier: () => suggest("easier")(workbench),
  fill: () => suggest("fill")(workbench),
  newLevel: () => BUTTONS["new-level"](workbench),
  bestBoard: () => BUTTONS["best-board"](workbench),
  shortcuts: () => workbench.awaitShortcut(),
});
workbench.refresh();

function onChoice(id: string, chosen: (option: HTMLOptionElement) => void): void {
  const select = byId(id, HTMLSelectElement);
  select.addEventListener("change", () => {
    if (select.selectedOptions[0]) chosen(select.selectedOptions[0]);
    focusBoard();
  });
}

function focusBoard(): void {
  element("workbench").focus();
}
