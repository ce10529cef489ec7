// Keeps a burst of events from becoming a queue of requests.

/** Wraps a task so that calls made while it runs cause one more run afterwards, and no more. */
export function coalesce(task: () => Promise<void>): () => void {
  let running = false;
  let wanted = false;
  const run = () => {
    wanted = running;
    if (running) return;
    running = true;
    void task().finally(() => {
      running = false;
      if (wanted) run();
    });
  };
  return run;
}
