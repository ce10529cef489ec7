// The page's line to the extension.

import type { Call, Calls, Params, Result, ToPage } from "../src/preview/messages";

type News = Extract<ToPage, { type: "view" | "empty" }>;

const extension = acquireVsCodeApi();
const waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
let nextId = 0;

export function call<M extends keyof Calls>(method: M, params: Params<M>): Promise<Result<M>> {
  const message: Call<M> = { id: nextId++, method, params };
  return new Promise((resolve, reject) => {
    waiting.set(message.id, { resolve, reject });
    extension.postMessage(message);
  });
}

export function listen(onNews: (news: News) => void): void {
  window.addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
    if (data.type === "view" || data.type === "empty") {
      onNews(data);
      return;
    }
    if (data.type === "result") waiting.get(data.id)?.resolve(data.result);
    else waiting.get(data.id)?.reject(new Error(data.message));
    waiting.delete(data.id);
  });
}
