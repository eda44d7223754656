import { Cancelled } from "../../shared/basics/progress.ts";
import { notice, showFailure } from "./notices.ts";
import { Signal } from "./signal.ts";
import { inWorker, step, stopWorker } from "./worker.ts";

/** A worker that has not stopped by then is stuck in a query, and is ended. */
const PATIENCE_MS = 700;
/** Outlives a crash of the page, which is how a browser ends a worker that takes too much memory. */
const UNFINISHED = "unfinished job";

/** The title of the long work in hand. */
export const job = new Signal<string | undefined>(undefined);

let queue: Promise<unknown> = Promise.resolve();
let cancellation = new AbortController();

/** Long work takes turns. It calls `proceed` before it keeps anything, which throws if it has been cancelled. */
export function runJob<Result>(
  title: string,
  work: (proceed: () => void) => Promise<Result>,
): Promise<Result> {
  const { signal } = cancellation;
  const result = queue.then(async () => {
    signal.throwIfAborted();
    let patience: ReturnType<typeof setTimeout> | undefined;
    const stop = () => {
      patience = setTimeout(() => stopWorker(), PATIENCE_MS);
      inWorker((checker) => checker.cancel()).catch(showFailure);
    };
    signal.addEventListener("abort", stop);
    sessionStorage.setItem(UNFINISHED, title);
    step.set(undefined);
    job.set(title);
    try {
      return await work(() => signal.throwIfAborted());
    } finally {
      signal.removeEventListener("abort", stop);
      clearTimeout(patience);
      sessionStorage.removeItem(UNFINISHED);
      job.set(undefined);
    }
  });
  queue = result.catch(() => {});
  return result;
}

/** Stops the work in hand, and all that waits behind it. */
export function cancelJobs(): void {
  cancellation.abort(new Cancelled());
  cancellation = new AbortController();
  notice.set({ text: "Cancelled. Nothing of that check was kept." });
}

export function tellOfUnfinishedJob(): void {
  const title = sessionStorage.getItem(UNFINISHED);
  sessionStorage.removeItem(UNFINISHED);
  if (title === null) return;
  showFailure(
    `${title} did not finish, and nothing of it was kept. If the window closed by itself, the file may be too large for it: split it, or use “assay check”.`,
  );
}
