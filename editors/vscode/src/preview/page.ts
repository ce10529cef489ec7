// The preview's document. It holds no text from a level: that arrives later, in messages.

import * as vscode from "vscode";
import artwork from "../../webview/artwork.svg";
import body from "../../webview/preview.html";

export function page(webview: vscode.Webview, dist: vscode.Uri): string {
  const address = (name: string) =>
    webview.asWebviewUri(vscode.Uri.joinPath(dist, name)).toString();
  const own = webview.cspSource;
  const policy = `default-src 'none'; base-uri 'none'; script-src ${own}; style-src ${own}`;
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="stylesheet" href="${address("preview.css")}">
    <script defer src="${address("preview.js")}"></script>
    <title>Level preview</title>
  </head>
  <body>${artwork}${body}</body>
</html>`;
}
