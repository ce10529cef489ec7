// The server's own requests, as docs/server.md describes them.

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

/** Names a level: by its number if there is one, otherwise by a position in it. */
export interface At {
  uri: string;
  position: Position;
  level?: number;
}

export type Cell = [row: number, column: number];
export type Step = "l" | "u" | "r" | "d";
export type Brush = "wall" | "floor" | "box" | "goal" | "player";
export type Status = "solving" | "solved" | "unsolvable" | "undecided" | "invalid";

export interface SokobanFrame {
  width: number;
  height: number;
  rows: string[];
}

export interface TileFrame {
  width: number;
  height: number;
  tiles: number[];
  goal: number[];
}

export type Frame = SokobanFrame | TileFrame;

export interface Solution {
  label: string;
  moves: string;
}

export interface View {
  uri: string;
  version: number;
  level: number;
  levelCount: number;
  title: string | null;
  kind: "sokoban" | "sliding";
  range: Range;
  status: Status;
  summary: string;
  problems: { code: string; severity: string; message: string }[];
  blamed: Cell[];
  deadSquares: Cell[];
  board: Frame | null;
  playable: boolean;
  solutions: Solution[];
}

export interface Move {
  step?: Step;
  click?: Cell;
}

export interface Played {
  moves: string;
  board: Frame;
  moveCount: number;
  pushCount: number | null;
  solved: boolean;
  blocked: string | null;
  dead: { message: string; cells: Cell[] } | null;
}

export interface Hint {
  moves: string;
  cell: Cell;
  direction: Step;
}

export interface Continuation {
  status: Status;
  message: string;
  moves: string | null;
  hint: Hint | null;
}

export interface Edits {
  version: number;
  edits: { range: Range; newText: string }[];
}

/** Each method under `puzzle-ls/`, as a function from its parameters to its result. */
export interface Methods {
  view(params: At): View | null;
  play(params: At & Move & { moves: string }): Played;
  continue(params: At & { moves: string }): Continuation;
  paint(params: At & { cells: Cell[]; brush: Brush }): Edits;
  saveMoves(params: At & { moves: string }): Edits & { message: string };
  deadSquares(params: { uri: string; range: Range }): { version: number; ranges: Range[] } | null;
}
