import { Cancelled } from "../../shared/basics/progress.ts";
import { quote } from "../../shared/basics/wording.ts";
import type { RunSummary } from "../../shared/history/run.ts";
import type { DroppedFile } from "../../shared/workbench/checker.ts";
import { Intake, type IntakeHost } from "../../shared/workbench/intake.ts";
import type { Command } from "../../shared/workspace/commands/index.ts";
import { storedRun } from "../../shared/workspace/open-run.ts";
import { StoreFailure } from "../store/dexie-store.ts";
import { fileOf, rememberFile } from "./dropped.ts";
import { runJob } from "./jobs.ts";
import { attempt } from "./notices.ts";
import { writing } from "./queries.ts";
import { Signal } from "./signal.ts";
import { held, holdsRowsOf, inWorker } from "./worker.ts";
import { commandQueue, workspace } from "./workspace.ts";

type RunCommand = Extract<Command, { type: "addRun" | "updateRun" }>;
export type RunAddress = Pick<RunSummary, "dataset" | "key">;

/** The runs that the store had no room for, by key. They stay in the window. */
export const unsaved = new Signal<ReadonlyMap<string, { command: RunCommand; reason: string }>>(new Map());

/** The key of each run that is being checked again or waits for it, in their order. */
export const rechecking = new Signal<readonly string[]>([]);
const waiting = new Set<string>();

/** For use inside a job. */
export function intakeFor(
  proceed: () => void,
  askDataset: IntakeHost["askDataset"] = () => Promise.reject(new Cancelled()),
): Intake {
  const checker: IntakeHost["checker"] = {
    look(dropped, placing) {
      proceed();
      return inWorker((remote) => remote.look(dropped, placing));
    },
    async check(dropped, placing) {
      proceed();
      const run = await inWorker((remote) => remote.check(dropped, placing));
      held.set({ ...run.summary, isComplete: true });
      proceed();
      rememberFile(run.summary, dropped);
      return run;
    },
  };
  return new Intake({
    workspace,
    checker,
    askDataset,
    now: () => new Date(),
    execute: (command) => writing(() => commandQueue.execute(command)),
  });
}

/** Gives the run as it was stored: its dataset may have been renamed during the check. */
export async function saveRun(command: RunCommand): Promise<RunSummary> {
  let { summary } = command.run;
  const { key } = summary;
  let reason: string | undefined;
  try {
    const outcome = await writing(() => commandQueue.execute(command));
    if ("dataset" in outcome && outcome.dataset) summary = { ...summary, dataset: outcome.dataset };
    // Asks the browser not to clear the history when the disk runs low.
    void navigator.storage.persist();
  } catch (error) {
    if (!(error instanceof StoreFailure)) throw error;
    reason = error.message;
  } finally {
    const runs = new Map(unsaved.get());
    if (reason === undefined) runs.delete(key);
    else runs.set(key, { command, reason });
    unsaved.set(runs);
  }
  return summary;
}

export async function saveAgain(): Promise<void> {
  for (const { command } of unsaved.get().values()) await attempt(() => saveRun(command));
}

async function exactRun({ dataset, key }: RunAddress) {
  const run = await storedRun(workspace, dataset, key);
  return run?.summary.key === key ? run : undefined;
}

/** Checks a run's file with what its dataset has when its turn comes, so changes in quick succession share a check. */
export async function checkAgain(summary: RunSummary, { onlyIfOutOfDate = false } = {}): Promise<void> {
  const { dataset, key, file } = summary;
  const [dropped, address] = [fileOf(summary), `${key} ${dataset}`];
  if (!dropped || waiting.has(address)) return;
  let hasStarted = false;
  waiting.add(address);
  rechecking.set([...rechecking.get(), key]);
  await attempt(() =>
    runJob(`Checking ${quote(file)} again`, async (proceed) => {
      hasStarted = true;
      waiting.delete(address);
      const run = await exactRun(summary);
      if (!run || (onlyIfOutOfDate && !run.isOutOfDate)) return;
      const command = await intakeFor(proceed).checkAgain(dropped, run);
      // It may have been moved or deleted meanwhile.
      if (await exactRun(summary)) await saveRun(command);
    }),
  );
  if (!hasStarted) waiting.delete(address);
  rechecking.set(rechecking.get().toSpliced(rechecking.get().indexOf(key), 1));
}

/** Gives a stored run its rows as they were, unless it has them or they are no longer wanted when its turn comes. */
export function reopen(address: RunAddress, dropped: DroppedFile, isWanted = () => true): Promise<void> {
  const { dataset, key } = address;
  return runJob(`Opening ${quote(dropped.file.name)}`, async (proceed) => {
    const { summary } = (await exactRun(address)) ?? {};
    if (!summary || !isWanted() || (holdsRowsOf(summary) && fileOf(summary))) return;
    proceed();
    const isComplete = await inWorker((checker) => checker.reopen(dropped, dataset, key));
    held.set({ ...summary, isComplete });
    rememberFile(summary, dropped);
  });
}
