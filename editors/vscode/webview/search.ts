// The buttons beside the status of a level without a verdict.

import type { View } from "../src/protocol";
import { button } from "./dom";

export function renderSearch({ longSearch, bestBoard }: View): void {
  button("keep-searching").hidden = longSearch !== "offered";
  button("stop-searching").hidden = longSearch !== "running";
  button("best-board").hidden = !bestBoard;
  button("best-board").title = bestBoard?.label ?? "";
}
