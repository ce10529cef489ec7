// Starts the language server when it is first needed, and carries requests to it.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as vscode from "vscode";
import {
  DidChangeConfigurationNotification,
  ExecuteCommandRequest,
  LanguageClient,
} from "vscode-languageclient/node";
import { LANGUAGES, SCHEMES, WORKSPACE_FILES } from "./languages";
import { AIMS } from "./preview/messages";
import type { At, ChangedParams, Methods } from "./protocol";

const SECTION = "puzzle-ls";
const PATH_SETTING = `${SECTION}.serverPath`;

export class Server {
  private readonly changes = new vscode.EventEmitter<string>();
  private readonly searches = new vscode.EventEmitter<void>();
  private readonly log = vscode.window.createOutputChannel("puzzle-ls", { log: true });
  private client?: Promise<LanguageClient>;

  /** Fires with a document's URI after an edit or a verdict. */
  readonly onDidChange = this.changes.event;
  /** Fires when a search with no time limit begins, however it was asked for. */
  readonly onDidBeginSearch = this.searches.event;

  constructor(private readonly context: vscode.ExtensionContext) {
    context.subscriptions.push(
      this.changes,
      this.searches,
      this.log,
      // The server hears of trust only when it starts, where no workspace setting can speak for it.
      vscode.workspace.onDidGrantWorkspaceTrust(() => void this.restart()),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration(PATH_SETTING)) void this.restart();
        else if (event.affectsConfiguration(SECTION)) void this.sendSettings();
      }),
    );
    // The Problems view is to list a workspace's faults before any of its files is opened.
    void vscode.workspace.findFiles(WORKSPACE_FILES, undefined, 1).then((found) => {
      if (found.length > 0) void this.start();
    });
  }

  /** Starts the server once. If that fails, the user is told and every request is rejected. */
  start(): Promise<LanguageClient> {
    if (!this.client) {
      this.client = this.launch();
      this.client.catch(reportFailure);
    }
    return this.client;
  }

  async stop(): Promise<void> {
    await (await this.running())?.dispose();
  }

  async request<M extends keyof Methods>(
    method: M,
    params: Parameters<Methods[M]>[0],
  ): Promise<ReturnType<Methods[M]>> {
    return (await this.start()).sendRequest(`puzzle-ls/${method}`, params);
  }

  async execute(name: string, at?: At): Promise<void> {
    const params = { command: `puzzle-ls.${name}`, arguments: at ? [at] : [] };
    await (await this.start()).sendRequest(ExecuteCommandRequest.type, params);
  }

  private async launch(): Promise<LanguageClient> {
    const bundled = process.platform === "win32" ? "dist/puzzle-ls.exe" : "dist/puzzle-ls";
    const command =
      vscode.workspace.getConfiguration().get<string>(PATH_SETTING) ||
      this.context.asAbsolutePath(bundled);
    // Windows looks for a bare name in the working folder first, so that is never the workspace.
    const options = { cwd: this.context.extensionPath };
    this.log.info(await versionOf(command, options));
    const client = new LanguageClient(
      SECTION,
      "puzzle-ls",
      { command, args: ["lsp"], options },
      {
        documentSelector: LANGUAGES.flatMap((language) =>
          SCHEMES.map((scheme) => ({ language, scheme })),
        ),
        initializationOptions: () => ({
          ...settings(),
          preview: true,
          messageButtons: true,
          trusted: vscode.workspace.isTrusted,
        }),
        outputChannel: this.log,
        middleware: {
          handleWorkDoneProgress: (token, params, next) => {
            const isSearch = String(token).startsWith(`${SECTION}/searching/`);
            if (isSearch && params.kind === "begin") this.searches.fire();
            next(token, params);
          },
          // Offers and the best board are shown in the preview, as pictures.
          executeCommand: (command, args, next): unknown => {
            if (command === `${SECTION}.bestBoard`) {
              return vscode.commands.executeCommand("puzzleLs.bestBoard", args[0]);
            }
            const aim = AIMS.find((it) => command === `${SECTION}.${it}`);
            return aim ? vscode.commands.executeCommand(`puzzleLs.${aim}`) : next(command, args);
          },
        },
      },
    );
    client.onNotification("puzzle-ls/changed", ({ uri }: ChangedParams) => this.changes.fire(uri));
    await client.start();
    return client;
  }

  private async running(): Promise<LanguageClient | undefined> {
    return this.client?.catch(() => undefined);
  }

  private async restart(): Promise<void> {
    if (!this.client) return;
    // The old client must give up its command names before the new one registers them.
    this.client = this.stop().then(
      () => this.launch(),
      () => this.launch(),
    );
    await this.client.catch(reportFailure);
  }

  private async sendSettings(): Promise<void> {
    const params = { settings: { [SECTION]: settings() } };
    await (await this.running())?.sendNotification(DidChangeConfigurationNotification.type, params);
  }
}

function settings(): object {
  return vscode.workspace.getConfiguration().get(SECTION, {});
}

async function versionOf(command: string, options: { cwd: string }): Promise<string> {
  try {
    return (await promisify(execFile)(command, ["--version"], options)).stdout.trim();
  } catch (cause) {
    const missing = (cause as NodeJS.ErrnoException).code === "ENOENT";
    throw new Error(
      `The puzzle-ls server ${missing ? "was not found" : "could not be run"} at "${command}". ` +
        `Set ${PATH_SETTING} to the program, or clear it to use the one inside the extension.`,
      { cause },
    );
  }
}

async function reportFailure(error: unknown): Promise<void> {
  if (await vscode.window.showErrorMessage(messageOf(error), "Open Settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", PATH_SETTING);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
