// Takes on .txt files that hold levels.

import * as vscode from "vscode";
import { detectLanguage } from "./detect";

const LINES_READ = 1000;

export function adoptTextFiles(): vscode.Disposable {
  // Choosing Plain Text again reopens the same document, and that choice must stand.
  const adopted = new WeakSet<vscode.TextDocument>();
  const adopt = (document: vscode.TextDocument) => {
    if (document.languageId !== "plaintext" || !/\.txt$/i.test(document.fileName)) return;
    if (adopted.has(document)) return;
    const head = document.getText(new vscode.Range(0, 0, LINES_READ, 0));
    const language = detectLanguage(head.split(/\r?\n/));
    if (!language) return;
    adopted.add(document);
    void vscode.languages.setTextDocumentLanguage(document, language);
  };
  vscode.workspace.textDocuments.forEach(adopt);
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(adopt),
    vscode.workspace.onDidSaveTextDocument(adopt),
  );
}
