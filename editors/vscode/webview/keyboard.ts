// The preview's keys.

import { type Action, BUTTONS, walk } from "./actions";
import type { Mode } from "./session";
import type { Workbench } from "./workbench";

const EVERYWHERE: Record<string, Action> = {
  pageup: BUTTONS.previous,
  pagedown: BUTTONS.next,
  "+": BUTTONS["zoom-in"],
  "=": BUTTONS["zoom-in"],
  "-": BUTTONS["zoom-out"],
};

const KEYS: Record<Mode, Record<string, Action>> = {
  play: {
    arrowleft: walk("l"),
    arrowup: walk("u"),
    arrowright: walk("r"),
    arrowdown: walk("d"),
    z: BUTTONS.undo,
    backspace: BUTTONS.undo,
    "ctrl+z": BUTTONS.undo,
    y: BUTTONS.redo,
    "ctrl+y": BUTTONS.redo,
    "ctrl+shift+z": BUTTONS.redo,
    r: BUTTONS.restart,
    h: BUTTONS.hint,
  },
  replay: {
    " ": BUTTONS.toggle,
    arrowleft: BUTTONS.back,
    arrowright: BUTTONS.forward,
    home: BUTTONS.first,
    end: BUTTONS.last,
  },
  paint: {
    "1": BUTTONS["brush-wall"],
    "2": BUTTONS["brush-floor"],
    "3": BUTTONS["brush-box"],
    "4": BUTTONS["brush-goal"],
    "5": BUTTONS["brush-player"],
    "ctrl+z": BUTTONS["undo-edit"],
    "ctrl+y": BUTTONS["redo-edit"],
    "ctrl+shift+z": BUTTONS["redo-edit"],
  },
};

export function listenToKeyboard(workbench: Workbench): void {
  document.addEventListener("keydown", (event) => {
    const { session } = workbench;
    if (!session || event.altKey || belongsToControl(event)) return;
    const action = KEYS[session.mode][nameOf(event)] ?? EVERYWHERE[nameOf(event)];
    if (!action) return;
    event.preventDefault();
    // A key that reaches the window is passed on to the editor's own shortcuts.
    event.stopPropagation();
    action(session, workbench);
  });
}

function nameOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  const modifiers = ctrlKey || metaKey ? `ctrl+${shiftKey ? "shift+" : ""}` : "";
  return modifiers + key.toLowerCase();
}

function belongsToControl({ target, key }: KeyboardEvent): boolean {
  return (
    target instanceof HTMLSelectElement || (target instanceof HTMLButtonElement && key === " ")
  );
}
