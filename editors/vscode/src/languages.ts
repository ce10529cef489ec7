// The languages this extension owns.

import type { TextDocument } from "vscode";

export const LANGUAGES = ["sokoban", "sokoban-xml", "sliding-puzzle"];

/** Old revisions and other read-only copies have other schemes, and are not worth solving. */
export const SCHEMES = ["file", "untitled"];

export function isLevelFile(document: TextDocument): boolean {
  return LANGUAGES.includes(document.languageId) && SCHEMES.includes(document.uri.scheme);
}
