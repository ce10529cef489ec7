// The page's state, and the queue that keeps what the user does in order.

import { coalesce } from "../src/coalesce";
import type { Shown, Stroke } from "../src/preview/messages";
import type { Cell, Painted, Solution, View } from "../src/protocol";
import { Board } from "./board";
import { Game } from "./game";
import { call, extension } from "./host";
import { Improver } from "./improver";
import { Overview } from "./overview";
import { Painter } from "./painter";
import { Playback } from "./playback";
import { render, renderNothing } from "./render";
import { Replay } from "./replay";

export const MODES = ["play", "replay", "paint", "levels"] as const;
/** The offers for a level have no tab: they take the place of the canvas in Paint. */
export type Mode = (typeof MODES)[number] | "offers";

export interface Notice {
  tone: "help" | "plain" | "good" | "bad";
  text: string;
}

export type Task = (workbench: Workbench) => unknown;

export class Workbench {
  readonly board = new Board();
  readonly painter = new Painter();
  readonly playback = new Playback(this);
  readonly overview = new Overview();
  readonly improver = new Improver();
  shown?: Shown;
  game = new Game();
  replay = new Replay();
  mode: Mode = extension.getState()?.mode ?? "play";
  /** The mode to which a click in the overview leads. */
  boardMode: Mode = "play";
  /** The outcome of what the user last did. */
  notice?: Notice;
  private queue = Promise.resolve();

  readonly refresh = coalesce(() => this.enqueue(() => this.load()));

  get tab(): Exclude<Mode, "offers"> {
    return this.mode === "offers" ? "paint" : this.mode;
  }

  /** Everything that can be replayed. Shortcuts were asked for, so they precede the best solution. */
  get tracks(): Solution[] {
    const { shortcuts = [], solutions = [], games = [], bestBoard } = this.shown?.view ?? {};
    const { begun, moves, position } = this.game;
    const reversed = position?.solution;
    return [
      ...shortcuts,
      ...solutions,
      ...games,
      ...(bestBoard ? [bestBoard] : []),
      ...(begun ? [{ label: "Your game", moves }] : []),
      ...(reversed ? [{ label: "Your reverse game, played forwards", moves: reversed }] : []),
    ];
  }

  /** Takes effect at once, so that the next key is read in the new mode. */
  setMode(mode: Mode): void {
    this.playback.pause();
    this.mode = mode;
    if (mode !== "levels") this.boardMode = this.tab;
    extension.setState({ mode: this.tab });
    void this.enqueue(() => this.improver.refresh(this.mode, this.shown?.view));
  }

  /** Starts Replay afresh, so that it takes up a shortcut as soon as there is one. */
  awaitShortcut(): void {
    this.setMode("replay");
    this.act(() => {
      this.replay = new Replay();
      return this.load();
    });
  }

  /** Runs something that the user did, which also takes the last notice away. */
  act(task: Task): void {
    void this.enqueue(() => {
      this.notice = undefined;
      return task(this);
    });
  }

  /** Runs tasks in order, so that each key sees the position that the one before it left. */
  enqueue(task: Task): Promise<void> {
    return (this.queue = this.queue.then(async () => {
      try {
        await task(this);
      } catch (error) {
        this.playback.pause();
        this.notice = { tone: "bad", text: (error as Error).message };
      }
      this.render();
    }));
  }

  render(): void {
    if (this.shown) render(this, this.shown);
  }

  async goTo(level: number): Promise<void> {
    if (level < 1 || level > (this.shown?.view.levelCount ?? 0)) return;
    await call("goTo", { level });
    await this.load();
  }

  async paint(stroke: Stroke): Promise<Painted> {
    const painted = await call("paint", this.painter.onBoard(stroke));
    await this.load(painted.shift);
    if (painted.message) this.notice = { tone: "plain", text: painted.message };
    return painted;
  }

  /** Fetches the level under the cursor. `shift` is how far a stroke has just moved its squares. */
  async load(shift?: Cell): Promise<void> {
    const old = this.shown?.view;
    this.shown = await call("view", null).catch((error: unknown) => {
      this.playback.pause();
      renderNothing((error as Error).message);
      return undefined;
    });
    if (!this.shown) return;
    const { view } = this.shown;
    const sameLevel = old?.uri === view.uri && old.level === view.level;
    if (!sameLevel) this.enterLevel();
    this.painter.place(view.board, sameLevel ? shift : undefined);
    if (!sameLevel || !sameBoard(old, view)) await this.enterBoard(this.shown);
    await this.replay.follow(view.bestBoard);
    await this.replay.offer(this.tracks[0]);
    if (this.game.advice?.status === "solving") await this.advise();
    await this.improver.refresh(this.mode, view);
  }

  /** Gives the help that the player wants, if the solver has it by now. */
  async advise(): Promise<void> {
    const { game } = this;
    await game.fetchAdvice();
    const rest = game.advice?.moves;
    if (game.wanted !== "solution" || !rest || this.mode !== "play") return;
    const { length } = game.moves;
    const label = length ? `Solved from your move ${length}` : "Solved from the start";
    this.setMode("replay");
    await this.replay.choose({ label, moves: game.moves + rest }, length);
    void this.playback.play();
  }

  private enterLevel(): void {
    this.painter.reset();
    this.board.camera.reset();
  }

  private async enterBoard({ view, game }: Shown): Promise<void> {
    this.playback.pause();
    this.notice = undefined;
    this.game = new Game(view.playable ? game : undefined);
    this.replay = new Replay();
    if (view.levelCount === 0 || this.mode === "offers") this.setMode("paint");
    await this.game.show();
    this.board.clear();
  }
}

function sameBoard(old: View, view: View): boolean {
  return old.playable === view.playable && JSON.stringify(old.board) === JSON.stringify(view.board);
}
