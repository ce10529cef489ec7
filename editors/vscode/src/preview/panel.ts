// The preview's panel: opens it, brings it back after a reload, and keeps files from covering it.

import * as vscode from "vscode";
import type { Cursor } from "../cursor";
import type { Aim, At } from "../protocol";
import type { Server } from "../server";
import { Games } from "./games";
import { AIMS } from "./messages";
import { page } from "./page";
import { openEmptyFile, Preview } from "./preview";

const ID = "puzzleLs.preview";

export class Panel implements vscode.Disposable {
  private readonly dist: vscode.Uri;
  private current?: { panel: vscode.WebviewPanel; preview: Preview };
  private readonly subscriptions = vscode.Disposable.from(
    vscode.commands.registerCommand(ID, () => this.open()),
    vscode.commands.registerCommand("puzzleLs.newLevel", () => this.newLevel()),
    ...AIMS.map((aim) => vscode.commands.registerCommand(`puzzleLs.${aim}`, () => this.offer(aim))),
    vscode.commands.registerCommand("puzzleLs.shortcuts", () => this.findShortcuts()),
    vscode.commands.registerCommand("puzzleLs.bestBoard", (at?: At) => this.showBestBoard(at)),
    vscode.window.registerWebviewPanelSerializer(ID, {
      deserializeWebviewPanel: (panel) => {
        this.restore(panel);
        return Promise.resolve();
      },
    }),
  );

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly server: Server,
    private readonly cursor: Cursor,
  ) {
    this.dist = vscode.Uri.joinPath(context.extensionUri, "dist");
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private open(): void {
    if (this.current) {
      this.current.panel.reveal();
      return;
    }
    const options = { retainContextWhenHidden: true };
    const column = vscode.ViewColumn.Beside;
    const panel = vscode.window.createWebviewPanel(ID, "Level preview", column, options);
    this.adopt(panel);
    lockGroupOf(panel);
  }

  /** A file that is out of sight is left alone. In a new one, the blank canvas is the new level. */
  private async newLevel(): Promise<void> {
    const hasFile = this.cursor.editor !== undefined;
    if (!hasFile) await openEmptyFile();
    this.open();
    if (hasFile) this.current?.preview.tell("newLevel");
  }

  private offer(aim: Aim): void {
    if (!this.cursor.at) throw new Error("Open a level file first.");
    this.open();
    this.current?.preview.tell(aim);
  }

  /** The preview turns to Replay, where a shortcut appears once it is found. */
  private async findShortcuts(): Promise<void> {
    if (!this.cursor.at) throw new Error("Open a level file first.");
    await this.server.execute("shortcuts", this.cursor.at);
    this.open();
    this.current?.preview.tell("shortcuts");
  }

  /** A lens names its own level, which need not be the one under the cursor. */
  private async showBestBoard(at?: At): Promise<void> {
    if (at && at.uri !== this.cursor.at?.uri) {
      await vscode.window.showTextDocument(vscode.Uri.parse(at.uri));
    }
    if (!this.cursor.at) throw new Error("Open a level file first.");
    const view = at && (await this.server.request("view", at));
    if (view) this.cursor.goTo(view);
    this.open();
    this.current?.preview.tell("bestBoard");
  }

  /** A hidden tab is restored only once it is shown, and by then there may be a newer panel. */
  private restore(panel: vscode.WebviewPanel): void {
    if (this.current) panel.dispose();
    else this.adopt(panel);
  }

  private adopt(panel: vscode.WebviewPanel): void {
    const preview = new Preview(
      panel,
      this.server,
      this.cursor,
      new Games(this.context.workspaceState),
    );
    const listeners = preview.listen();
    this.current = { panel, preview };
    panel.onDidDispose(() => {
      listeners.dispose();
      this.current = undefined;
    });
    panel.iconPath = vscode.Uri.joinPath(this.context.extensionUri, "media", "icon.png");
    panel.webview.options = { enableScripts: true, localResourceRoots: [this.dist] };
    panel.webview.html = page(panel.webview, this.dist);
  }
}

/**
 * Files do not open in a locked group. The command locks the active group, so it waits until the
 * panel is there. A group that holds other tabs is the user's, and is left alone.
 */
function lockGroupOf(panel: vscode.WebviewPanel): void {
  const waiting = vscode.window.tabGroups.onDidChangeTabs(() => {
    const { tabs, activeTab } = vscode.window.tabGroups.activeTabGroup;
    const input = activeTab?.input;
    if (!(input instanceof vscode.TabInputWebview && input.viewType.endsWith(ID))) return;
    waiting.dispose();
    if (tabs.length === 1) void vscode.commands.executeCommand("workbench.action.lockEditorGroup");
  });
  panel.onDidDispose(() => void waiting.dispose());
}
