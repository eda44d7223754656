import { proxy, type Remote, wrap } from "comlink";
import { UserError } from "../../shared/basics/errors.ts";
import { Cancelled } from "../../shared/basics/progress.ts";
import type { Rows } from "../../shared/grid/rows.ts";
import type { RunSummary } from "../../shared/history/run.ts";
import type { CheckEvent, Checker, RowQuery } from "../../shared/workbench/checker.ts";
import { droppedFiles } from "./dropped.ts";
import { failures, isCancellation, showFailure } from "./notices.ts";
import { Signal } from "./signal.ts";

const OUT_OF_MEMORY = /out of memory|allocation failed|could not allocate|invalid (?:typed )?array length/i;

/** The last thing that the worker had to tell of the work in hand. */
export const checkEvent = new Signal<CheckEvent | undefined>(undefined);

interface HeldRun extends Pick<RunSummary, "key" | "checkedAt"> {
  /** Whether its file gave every finding that the run has. */
  isComplete: boolean;
}

/** The run whose rows the worker has in memory. */
export const held = new Signal<HeldRun | undefined>(undefined);

export const holdsRowsOf = ({ key, checkedAt }: RunSummary): boolean =>
  held.get()?.key === key && held.get()?.checkedAt === checkedAt;

export const holdsAllFindingsOf = (run: RunSummary): boolean =>
  holdsRowsOf(run) && held.get()?.isComplete === true;

/** Counts the workers that have been ended, each with all its tables. */
export const workersEnded = new Signal(0);

function start() {
  const worker = new Worker(new URL("../worker/main.ts", import.meta.url), { type: "module" });
  const checker = wrap<Checker>(worker);
  const waiting = new Set<(reason: Error) => void>();
  checker.listen(proxy((event: CheckEvent) => checkEvent.set(event)));
  checker.setFilesAtHand(droppedFiles.get());
  worker.onerror = (event) => {
    event.preventDefault();
    crash(event.message ?? "it could not be loaded");
  };
  return { worker, checker, waiting };
}

let running: ReturnType<typeof start> | undefined = start();
droppedFiles.subscribe(() => void running?.checker.setFilesAtHand(droppedFiles.get()));

/** Ends the worker, whatever it is doing. The next call starts a new one. */
export function stopWorker(reason: Error = new Cancelled()): void {
  running?.worker.terminate();
  for (const reject of running?.waiting ?? []) reject(reason);
  running = undefined;
  held.set(undefined);
  workersEnded.set(workersEnded.get() + 1);
}

let lastCrash = "";

/** Until the user has seen to that, no file is opened unasked: the screen would only ask the same again. */
export const hasCrashed = (): boolean => failures.get().includes(lastCrash);

/** Ends the worker and says why, since the screen that asked may go with its tables. */
function crash(cause: string): UserError {
  lastCrash = OUT_OF_MEMORY.test(cause)
    ? "Assay ran out of memory. Your history is safe. Split the file, or check it on the command line with “assay check”."
    : `The check stopped unexpectedly (${cause}). Your history is safe. Open the file again.`;
  const error = new UserError(lastCrash);
  showFailure(error);
  stopWorker(error);
  return error;
}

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
    // After an error that nobody planned for, the worker's tables cannot be trusted.
    throw crash(message);
  } finally {
    waiting.delete(giveUp);
  }
}

/** Asks about the rows of a table that the worker has. */
export function askRows<Query extends RowQuery>(
  table: string,
  query: Query,
  ...parameters: Parameters<Rows[Query]>
) {
  return inWorker((checker) => checker.ask(table, query, parameters)) as Promise<
    Awaited<ReturnType<Rows[Query]>>
  >;
}
