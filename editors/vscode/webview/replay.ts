// Stepping through a solution, a saved game or the way to the best board.

import type { BestBoard, Played, Solution } from "../src/protocol";
import { call } from "./host";

export class Replay {
  /** What is being replayed. */
  track?: Solution | BestBoard;
  /** How many characters of the track are played. */
  step = 0;
  /** Without one, the level's start. */
  position?: Played;
  private chosen = false;

  get length(): number {
    return this.track?.moves.length ?? 0;
  }

  /** The track, if it leads to a search's best board. */
  get bestBoard(): BestBoard | undefined {
    return this.track && "caveat" in this.track ? this.track : undefined;
  }

  /**
   * A better board takes the place of the one on show, unless the user is stepping through that.
   * Once the level has a verdict there is none, which makes way for the solution.
   */
  async follow(best: BestBoard | null): Promise<void> {
    const shown = this.bestBoard;
    if (!shown || shown.moves === best?.moves) return;
    if (!best) {
      this.track = undefined;
      this.chosen = false;
    } else if (this.step === this.length) await this.choose(best, Infinity);
  }

  /** A better solution takes the place of the best so far, but not in the middle of a replay. */
  async offer(best?: Solution): Promise<void> {
    if (this.track && (this.chosen || this.step > 0)) return;
    this.track = best;
    await this.seek(this.bestBoard ? Infinity : 0);
  }

  async choose(track: Solution, step = 0): Promise<void> {
    this.track = track;
    this.chosen = true;
    await this.seek(step);
  }

  async seek(step: number): Promise<void> {
    const all = this.track?.moves ?? "";
    // The `[` that opens a reverse game is its start, and no step.
    const moves = all.slice(0, Math.max(all.startsWith("[") ? 1 : 0, step));
    this.position = moves ? await call("play", { moves }) : undefined;
    this.step = moves.length;
  }
}
