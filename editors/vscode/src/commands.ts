// The palette's commands that the server carries out, on the level under the cursor.

import * as vscode from "vscode";
import { COLLECTION_COMMANDS } from "./collection";
import type { Cursor } from "./cursor";
import type { At } from "./protocol";
import type { Server } from "./server";

const PLAIN_COMMANDS = [
  ...["solve", "solveAll", "optimize", "cancel", "keepSearching"],
  ...["mend", "replaceSolution", "removeSolution", "fixAll"],
  ...["rotate", "mirror", "trim", "normalise", "shuffle"],
];

const FORMATS = [
  { label: "sok", description: "levels with their titles, notes and solutions" },
  { label: "xsb", description: "plain boards, which every program reads" },
  { label: "slc", description: "XML" },
  { label: "run-length", description: "each board on one line" },
  { label: "numeric", description: "a grid of digits, for a game's code" },
  { label: "json", description: "levels and solutions, for a game to load" },
];

export function registerCommands(server: Server, cursor: Cursor): vscode.Disposable {
  const register = (name: string, run: (at: At) => Promise<void>) =>
    vscode.commands.registerCommand(`puzzleLs.${name}`, async () => {
      if (!cursor.at) throw new Error("Open a level file first.");
      await run(cursor.at);
    });
  return vscode.Disposable.from(
    ...PLAIN_COMMANDS.map((name) => register(name, (at) => server.execute(name, at))),
    ...Object.entries(COLLECTION_COMMANDS).map(([name, ask]) =>
      register(name, async (at) => {
        const request = await ask(vscode.Uri.parse(at.uri));
        if (request) await server.execute(request[0], { ...at, ...request[1] });
      }),
    ),
    // The search may go on while no level file is in view.
    vscode.commands.registerCommand("puzzleLs.stopSearching", () =>
      server.execute("stopSearching"),
    ),
    register("convert", async (at) => {
      const format = await vscode.window.showQuickPick(FORMATS, { title: "Convert the file to" });
      if (format) await server.execute("convert", { ...at, to: format.label });
    }),
  );
}
