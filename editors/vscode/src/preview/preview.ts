// Answers the preview page's calls, and tells it when the level under the cursor may have changed.

import * as vscode from "vscode";
import type { Cursor } from "../cursor";
import type { At, Painted, Suggestions, View } from "../protocol";
import { fromRange } from "../ranges";
import { messageOf, type Server } from "../server";
import type { Games } from "./games";
import type { Ask, Call, Calls, News, Params, Result, Shown, Stroke, ToPage } from "./messages";
import { Writer } from "./writer";

type Handlers = { [M in keyof Calls]: (params: Params<M>) => Result<M> | Thenable<Result<M>> };

export class Preview {
  private readonly writer: Writer;
  private readonly webview: vscode.Webview;
  private current?: { view: View; document: vscode.TextDocument };
  /** The news that waits for the page's first call, since a page that is loading would miss it. */
  private early? = new Set<News>();

  private readonly handlers: Handlers = {
    view: () => this.show(),
    overview: (page) => this.server.request("overview", { ...page, uri: this.at.uri }),
    goTo: ({ level }) => this.goTo(level),

    play: (params) => this.server.request("play", { ...params, ...this.at }),
    continue: (params) => this.server.request("continue", { ...params, ...this.at }),
    keepGame: (game) => this.games.keep(this.shown.view, game),
    saveMoves: ({ moves }) => this.saveMoves(moves),
    solve: () => this.server.execute("solve", this.at),
    keepSearching: () => this.server.execute("keepSearching", this.at),
    stopSearching: () => this.server.execute("stopSearching"),

    trace: (stroke) => this.server.request("paint", { ...stroke, ...this.at }),
    paint: (stroke) => this.paint(stroke),
    history: (direction) => this.writer.step(this.shown.document, direction),
    saveFile: () => this.writer.save(this.shown.document),
    newFile: openEmptyFile,
    readClipboard: () => vscode.env.clipboard.readText(),
    writeClipboard: (text) => vscode.env.clipboard.writeText(text),

    startSuggesting: (ask) => this.startSuggesting(ask),
    suggest: (ask) => this.server.request("suggest", { ...ask, ...this.at }),
    accept: ({ id }) => this.accept(id),
    walls: () => this.server.request("walls", this.at),
    endSearch: () => this.endSearch(),
  };

  constructor(
    panel: vscode.WebviewPanel,
    private readonly server: Server,
    private readonly cursor: Cursor,
    private readonly games: Games,
  ) {
    this.webview = panel.webview;
    this.writer = new Writer(panel);
  }

  listen(): vscode.Disposable {
    const changed = (uri: string) => {
      if (uri === this.cursor.at?.uri) this.tell("changed");
    };
    return vscode.Disposable.from(
      this.webview.onDidReceiveMessage((call: Call) => this.answer(call)),
      this.cursor.onDidMove(() => this.tell("changed")),
      this.server.onDidChange(changed),
      // A server that has stopped has no search to end.
      { dispose: () => void this.endSearch().catch(() => undefined) },
      vscode.workspace.onDidChangeTextDocument((change) => {
        this.writer.record(change);
        // An event without changes says that the file has become saved, or unsaved.
        if (change.contentChanges.length === 0) changed(change.document.uri.toString());
      }),
    );
  }

  tell(news: News): void {
    if (this.early) this.early.add(news);
    else this.post({ type: "news", news });
  }

  private get shown(): { view: View; document: vscode.TextDocument } {
    if (!this.current || this.current.document.isClosed) throw new Error("The file is not open.");
    return this.current;
  }

  private get at(): At {
    const { uri, range, level, levelCount } = this.shown.view;
    return levelCount === 0 ? { uri } : { uri, position: range.start, level };
  }

  private async show(): Promise<Shown> {
    const { at, document } = this.cursor;
    if (!at || !document) throw new Error("Open a Sokoban or sliding-tile file, or start one.");
    const view = (await this.server.request("view", at)) ?? blankView(document);
    const history = this.writer.historyOf(document);
    this.current = { view, document };
    return {
      view,
      game: this.games.recall(view),
      unsaved: document.isDirty || document.isUntitled,
      canUndo: history.can("undo"),
      canRedo: history.can("redo"),
    };
  }

  private async goTo(level: number): Promise<void> {
    const view = await this.server.request("view", { ...this.at, level });
    if (view && view.uri === this.cursor.at?.uri) this.cursor.goTo(view);
  }

  private async paint(stroke: Stroke): Promise<Painted> {
    const painted = await this.handlers.trace(stroke);
    await this.writer.apply(this.shown.document, painted);
    // The edit may have added a level, or carried the cursor out of this one.
    if (painted.edits.length > 0) await this.goTo(painted.level);
    return painted;
  }

  private async startSuggesting(ask: Ask): Promise<Suggestions> {
    await this.endSearch();
    const selection = this.cursor.editor?.selections.map(fromRange);
    return this.server.request("suggest", { ...ask, selection, ...this.at });
  }

  private async accept(id: string): Promise<string> {
    const { document, view } = this.shown;
    const accepted = await this.server.request("accept", { id, ...this.at });
    await this.writer.apply(document, accepted);
    // The edit may have carried the cursor out of the level.
    await this.goTo(view.level);
    return accepted.message;
  }

  private async endSearch(): Promise<void> {
    if (this.current) await this.server.request("endSearch", { uri: this.current.view.uri });
  }

  /** Saves the file too, unless that would save other changes that the user did not ask to. */
  private async saveMoves(moves: string): Promise<string> {
    const { document } = this.shown;
    const wasSaved = !document.isDirty && !document.isUntitled;
    const stored = await this.server.request("saveMoves", { moves, ...this.at });
    if (stored.edits.length === 0) return stored.message;
    await this.writer.apply(document, stored);
    if (!wasSaved)
      return "The moves are in the text, which has other unsaved changes. Save it to keep them.";
    await this.writer.save(document);
    return stored.message;
  }

  private async answer<M extends keyof Calls>({ id, method, params }: Call<M>): Promise<void> {
    this.early?.forEach((news) => this.post({ type: "news", news }));
    this.early = undefined;
    try {
      this.post({ type: "result", id, result: await this.handlers[method](params) });
    } catch (error) {
      this.post({ type: "error", id, message: messageOf(error) });
    }
  }

  private post(message: ToPage): void {
    void this.webview.postMessage(message);
  }
}

export async function openEmptyFile(): Promise<void> {
  const document = await vscode.workspace.openTextDocument({ language: "sokoban" });
  await vscode.window.showTextDocument(document, vscode.ViewColumn.One);
}

/** Stands in for the first level of a file that has none yet. */
function blankView({ uri, version, languageId }: vscode.TextDocument): View {
  const start = { line: 0, character: 0 };
  return {
    uri: uri.toString(),
    version,
    level: 1,
    levelCount: 0,
    title: "New level",
    kind: languageId === "sliding-puzzle" ? "sliding" : "sokoban",
    range: { start, end: start },
    status: "undecided",
    summary: "This file holds no level yet",
    problems: [],
    blamed: [],
    deadSquares: [],
    board: languageId === "sliding-puzzle" ? null : { width: 0, height: 0, rows: [] },
    playable: false,
    solutions: [],
    shortcuts: [],
    games: [],
    original: null,
    longSearch: null,
    bestBoard: null,
  };
}
