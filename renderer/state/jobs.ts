import type { Remote } from "comlink";
import { Cancelled, type Step } from "../../shared/basics/progress.ts";
import type { Checker } from "../../shared/workbench/checker.ts";
import { dismissFailure, showFailure } from "./notices.ts";
import { Signal } from "./signal.ts";
import { checkEvent, inWorker, stopWorker } from "./worker.ts";

/** A worker that has not stopped by then is stuck, in a script for instance, and is ended. */
const PATIENCE_MS = 1500;
/** A trial that nobody waits for may finish within this time, since stopping it can mean restarting DuckDB. */
const ABANDONED_TRIAL_MS = 2000;
/** Outlives a crash of the page, which is how a browser ends a worker that takes too much memory. */
const UNFINISHED = "unfinished job";

/** The title of the long work in hand. */
export const job = new Signal<string | undefined>(undefined);

export const step = new Signal<Step | undefined>(undefined);
checkEvent.subscribe(() => {
  const event = checkEvent.get();
  if (event?.type === "step") step.set(event.step);
});

let queue: Promise<unknown> = Promise.resolve();
let cancellation = new AbortController();

/** Long work takes turns. It calls `proceed` before it keeps anything, which throws if it has been cancelled. */
export function runJob<Result>(
  title: string,
  work: (proceed: () => void) => Promise<Result>,
  { mayEndWorker = true } = {},
): Promise<Result> {
  const { signal } = cancellation;
  const result = queue.then(async () => {
    signal.throwIfAborted();
    let patience: ReturnType<typeof setTimeout> | undefined;
    const stop = () => {
      if (mayEndWorker) patience = setTimeout(() => stopWorker(), PATIENCE_MS);
      interrupt();
    };
    signal.addEventListener("abort", stop);
    nameJob(title);
    try {
      const done = await work(() => signal.throwIfAborted());
      dismissFailure(unfinished(title));
      return done;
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

/** Ends once the work that has been asked for so far has. */
export const jobsEnded = (): Promise<unknown> => queue;

/** Gives the work in hand its title, or another. */
export function nameJob(title: string): void {
  sessionStorage.setItem(UNFINISHED, title);
  step.set(undefined);
  job.set(title);
}

const interrupt = () => void inWorker((checker) => checker.cancel()).catch(showFailure);

/** Asks the worker something, and keeps nothing. `abandoned` says that the answer is no longer wanted. */
export function tryOut<Result>(
  title: string,
  abandoned: AbortSignal,
  question: (checker: Remote<Checker>) => Promise<Result>,
): Promise<Result> {
  return runJob(title, async () => {
    abandoned.throwIfAborted();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const giveUp = () => {
      timer = setTimeout(interrupt, ABANDONED_TRIAL_MS);
    };
    abandoned.addEventListener("abort", giveUp);
    try {
      return await inWorker(question);
    } finally {
      abandoned.removeEventListener("abort", giveUp);
      clearTimeout(timer);
    }
  });
}

/** Stops the work in hand, and all that waits behind it. */
export function cancelJobs(): void {
  cancellation.abort(new Cancelled());
  cancellation = new AbortController();
}

export function tellOfUnfinishedJob(): void {
  const title = sessionStorage.getItem(UNFINISHED);
  sessionStorage.removeItem(UNFINISHED);
  if (title !== null) showFailure(unfinished(title));
}

const unfinished = (title: string) =>
  `${title} did not finish, and nothing of it was kept. If the window closed by itself, the file may be too large for it: split it, or use “assay check”.`;
