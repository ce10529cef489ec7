// The extension's entry point: connects the server, the commands and the views.

import * as vscode from "vscode";
import { registerCommands } from "./commands";
import { Cursor } from "./cursor";
import { registerGenerators } from "./generate";
import { IncludedFiles } from "./included";
import { isLevelFile } from "./languages";
import { Overtype } from "./overtype";
import { detectLevelsInTextFiles } from "./plaintext";
import { Panel } from "./preview/panel";
import { Server } from "./server";
import { shadeDeadSquares } from "./shading";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = new Server(context);
  running = server;
  const cursor = new Cursor(context);
  const included = new IncludedFiles(server);
  const startFor = (document: vscode.TextDocument) => {
    if (isLevelFile(document)) void server.start();
  };
  context.subscriptions.push(
    vscode.workspace.onDidOpenTextDocument(startFor),
    included,
    included.onDidChange(() => cursor.followActive()),
    // Closing the file would end the search.
    server.onDidBeginSearch(() => cursor.keepOpen()),
    detectLevelsInTextFiles(),
    shadeDeadSquares(server),
    new Panel(context, server, cursor),
    new Overtype(),
    registerCommands(server, cursor),
    registerGenerators(server, cursor),
    vscode.commands.registerCommand("puzzleLs.getStarted", () =>
      vscode.commands.executeCommand(
        "workbench.action.openWalkthrough",
        `${context.extension.id}#start`,
      ),
    ),
  );
  vscode.workspace.textDocuments.forEach(startFor);
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
