import { proxy, type Remote, wrap } from "comlink";
import { UserError } from "../../shared/basics/errors.ts";
import { Cancelled, type Step } from "../../shared/basics/progress.ts";
import type { Rows } from "../../shared/grid/rows.ts";
import type { RunSummary } from "../../shared/history/run.ts";
import type { Checker, RowQuery } from "../worker/checker.ts";
import { isCancellation } from "./notices.ts";
import { Signal } from "./signal.ts";

const OUT_OF_MEMORY = /out of memory|allocation failed|could not allocate|invalid (?:typed )?array length/i;

export const step = new Signal<Step | undefined>(undefined);

/** The run whose rows the worker has in memory. */
export const held = new Signal<Pick<RunSummary, "key" | "checkedAt"> | undefined>(undefined);

function start() {
  const worker = new Worker(new URL("../worker/main.ts", import.meta.url), { type: "module" });
  const checker = wrap<Checker>(worker);
  const waiting = new Set<(reason: Error) => void>();
  checker.onStep(proxy((next: Step) => step.set(next)));
  worker.onerror = (event) => {
    event.preventDefault();
    stopWorker(crash(event.message ?? "it could not be loaded"));
  };
  return { worker, checker, waiting };
}

let running: ReturnType<typeof start> | undefined = start();

/** Ends the worker, whatever it is doing. The next call starts a new one. */
export function stopWorker(reason: Error = new Cancelled()): void {
  running?.worker.terminate();
  for (const reject of running?.waiting ?? []) reject(reason);
  running = undefined;
  held.set(undefined);
}

const crash = (cause: string) =>
  new UserError(
    OUT_OF_MEMORY.test(cause)
      ? "Assay ran out of memory. Your history is safe. Split the file, or check it on the command line with “assay check”."
      : `The check stopped unexpectedly (${cause}). Your history is safe. Open the file again.`,
  );

/** Calls the worker. Unlike a bare call, this one also ends if the worker does. */
export async function inWorker<Result>(call: (checker: Remote<Checker>) => Promise<Result>): Promise<Result> {
  running ??= start();
  const { checker, waiting } = running;
  let giveUp: (reason: Error) => void = () => {};
  try {
    return await new Promise<Result>((resolve, reject) => {
      giveUp = reject;
      waiting.add(reject);
      call(checker).then(resolve, reject);
    });
  } catch (error) {
    const { name, message } = Object(error);
    if (name === "UserError" || isCancellation(error)) throw error;
    // After an error that nobody planned for, DuckDB's memory cannot be trusted.
    stopWorker();
    throw crash(message);
  } finally {
    waiting.delete(giveUp);
  }
}

/** Asks about the rows of the held run. */
export function askRows<Query extends RowQuery>(
  key: string,
  query: Query,
  ...parameters: Parameters<Rows[Query]>
) {
  return inWorker((checker) => checker.ask(key, query, parameters)) as Promise<
    Awaited<ReturnType<Rows[Query]>>
  >;
}
