// What the preview page and the extension say to each other. The page asks and the extension
// answers, so that the page alone decides the order in which things happen.

import type {
  Aim,
  At,
  Continuation,
  Move,
  Overview,
  Painted,
  PaintParams,
  Played,
  Suggestions,
  SuggestParams,
  View,
  Walls,
} from "../protocol";

export const AIMS = ["harder", "easier", "fill"] as const satisfies Aim[];

/** What the page may ask for, always about the level that `view` last gave it. */
export interface Calls {
  /** The level under the cursor. Fails, with words for the user, if there is no level file. */
  view(params: null): Shown;
  overview(params: { first: number; count: number }): Overview | null;
  goTo(params: { level: number }): void;

  play(params: Move & { moves: string }): Played;
  continue(params: { moves: string }): Continuation;
  keepGame(params: KeptGame): void;
  saveMoves(params: { moves: string }): string;
  solve(params: null): void;
  keepSearching(params: null): void;
  stopSearching(params: null): void;

  /** Says what a stroke would do, and changes nothing. */
  trace(params: Stroke): Painted;
  paint(params: Stroke): Painted;
  history(params: "undo" | "redo"): void;
  saveFile(params: null): string;
  newFile(params: null): void;
  readClipboard(params: null): string;
  writeClipboard(params: string): void;

  /** Also locks the squares that are selected in the text. */
  startSuggesting(params: Ask): Suggestions;
  suggest(params: Ask): Suggestions;
  accept(params: { id: string }): string;
  walls(params: null): Walls;
  endSearch(params: null): void;
}

export type Stroke = Omit<PaintParams, keyof At>;
export type Ask = Omit<SuggestParams, keyof At>;

export interface Shown {
  /** In a file with no level, `levelCount` is 0 and the board has no squares. */
  view: View;
  game?: KeptGame;
  unsaved: boolean;
  canUndo: boolean;
  canRedo: boolean;
}

/** A game in progress, as it is kept while the user is elsewhere. */
export interface KeptGame {
  reverse: boolean;
  forward: Line;
  backward: Line;
}

/** Moves, some of which may have been undone. */
export interface Line {
  moves: string;
  /** How many characters of `moves` are played. The rest can be redone. */
  played: number;
  /** The lengths at which a key, a click or a drag began or ended, in rising order. */
  stops: number[];
}

export type Params<M extends keyof Calls> = Parameters<Calls[M]>[0];
export type Result<M extends keyof Calls> = ReturnType<Calls[M]>;

export interface Call<M extends keyof Calls = keyof Calls> {
  id: number;
  method: M;
  params: Params<M>;
}

/** `changed` is the time to ask for the view again. The others are the commands of those names. */
export type News = "changed" | "newLevel" | "shortcuts" | "bestBoard" | Aim;

export type ToPage =
  | { type: "news"; news: News }
  | { type: "result"; id: number; result: unknown }
  | { type: "error"; id: number; message: string };
