// Remembers the level the user is working on, also while the preview has the focus.

import * as vscode from "vscode";
import { isLevelFile } from "./languages";
import type { At, View } from "./protocol";

export class Cursor {
  private readonly moves = new vscode.EventEmitter<void>();
  readonly onDidMove = this.moves.event;
  document?: vscode.TextDocument;
  at?: At;

  constructor(context: vscode.ExtensionContext) {
    const followActive = () => this.followActive();
    context.subscriptions.push(
      this.moves,
      vscode.window.onDidChangeActiveTextEditor(followActive),
      vscode.window.onDidChangeVisibleTextEditors(followActive),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
        if (textEditor === vscode.window.activeTextEditor || textEditor === this.editor) {
          this.follow(textEditor);
        }
      }),
      // A change of language closes the document and opens it again.
      vscode.workspace.onDidOpenTextDocument(followActive),
      vscode.workspace.onDidCloseTextDocument((document) => {
        if (document !== this.document) return;
        this.set(undefined, undefined);
        this.follow(visibleLevelFile());
      }),
    );
    followActive();
  }

  followActive(): void {
    this.follow(vscode.window.activeTextEditor);
    // After a reload or a "Save As" from the preview, no text has the focus.
    if (!this.document) this.follow(visibleLevelFile());
  }

  get editor(): vscode.TextEditor | undefined {
    const { activeTextEditor, visibleTextEditors } = vscode.window;
    return [activeTextEditor, ...visibleTextEditors].find(
      (editor) => editor && editor.document === this.document,
    );
  }

  /** Goes to a level's board, in the text too if it is showing. */
  goTo({ uri, range: { start, end } }: View): void {
    this.set(this.document, { uri, position: start });
    const editor = this.editor;
    if (!editor) return;
    editor.selection = new vscode.Selection(
      start.line,
      start.character,
      start.line,
      start.character,
    );
    const board = new vscode.Range(start.line, 0, end.line, 0);
    editor.revealRange(board, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  }

  /** A tab in preview mode is closed for the next file that is opened. This makes it stay. */
  keepOpen(): void {
    if (!this.editor) return;
    const { document, viewColumn } = this.editor;
    const options = { viewColumn, preview: false, preserveFocus: true };
    void vscode.window.showTextDocument(document, options);
  }

  private follow(editor: vscode.TextEditor | undefined): void {
    if (!editor || !isLevelFile(editor.document)) return;
    const { line, character } = editor.selection.active;
    const uri = editor.document.uri.toString();
    this.set(editor.document, { uri, position: { line, character } });
  }

  private set(document: vscode.TextDocument | undefined, at: At | undefined): void {
    this.document = document;
    this.at = at;
    this.moves.fire();
  }
}

function visibleLevelFile(): vscode.TextEditor | undefined {
  const { visibleTextEditors } = vscode.window;
  return visibleTextEditors.find(({ document }) => !document.isClosed && isLevelFile(document));
}
