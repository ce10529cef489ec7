// What the preview page and the extension say to each other.

import type { Brush, Cell, Continuation, Move, Played, View } from "../protocol";

/** What the page may ask for, always about the level it is showing. */
export interface Calls {
  refresh(params: null): void;
  play(params: Move & { moves: string }): Played;
  continue(params: { moves: string }): Continuation;
  paint(params: { cells: Cell[]; brush: Brush }): void;
  saveMoves(params: { moves: string }): string;
  history(params: "undo" | "redo"): void;
  goTo(params: { level: number }): void;
  solve(params: null): void;
}

export type Params<M extends keyof Calls> = Parameters<Calls[M]>[0];
export type Result<M extends keyof Calls> = ReturnType<Calls[M]>;

export interface Call<M extends keyof Calls = keyof Calls> {
  id: number;
  method: M;
  params: Params<M>;
}

export type ToPage =
  | { type: "view"; view: View }
  | { type: "empty"; reason: string }
  | { type: "result"; id: number; result: unknown }
  | { type: "error"; id: number; message: string };
