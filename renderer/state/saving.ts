import { Cancelled } from "../../shared/basics/progress.ts";
import type { Run, RunSummary } from "../../shared/history/run.ts";
import type { Command } from "../../shared/workspace/commands/index.ts";
import type { OpenDelivery } from "../../shared/workspace/deliveries.ts";
import { StoreFailure } from "../store/dexie-store.ts";
import { onceAgreed } from "../ui/questions.tsx";
import { fileOf } from "./dropped.ts";
import { attempt } from "./notices.ts";
import { writing } from "./queries.ts";
import { Signal } from "./signal.ts";
import { commandQueue } from "./workspace.ts";

type RunCommand = Extract<Command, { type: "addRun" | "addDelivery" | "updateRun" }>;

/** The runs that the store had no room for, by key. They stay in the window. */
export const unsaved = new Signal<ReadonlyMap<string, { run: Run; command: RunCommand; reason: string }>>(
  new Map(),
);

/** Gives the runs as they were stored: a dataset may have been renamed during the check. Throws Cancelled if the user declines. */
export async function saveRuns(command: RunCommand): Promise<RunSummary[]> {
  let summaries = runsIn(command).map(({ summary }) => summary);
  let reason: string | undefined;
  try {
    const outcome = await onceAgreed((agreed) => writing(() => commandQueue.execute(command, agreed)));
    if (!outcome) throw new Cancelled();
    if (outcome.dataset) summaries = [{ ...summaries[0], dataset: outcome.dataset }];
    // Asks the browser not to clear the history when the disk runs low.
    void navigator.storage.persist();
  } catch (error) {
    if (!(error instanceof StoreFailure)) throw error;
    reason = error.message;
  } finally {
    const runs = new Map(unsaved.get());
    for (const run of runsIn(command)) {
      if (reason === undefined) runs.delete(run.summary.key);
      else runs.set(run.summary.key, { run, command, reason });
    }
    unsaved.set(runs);
  }
  return summaries;
}

const runsIn = (command: RunCommand) =>
  command.type === "addDelivery" ? command.tables.map(({ run }) => run) : [command.run];

/** Whether every table of a delivery can be read again. That goes by its stored run. */
export const hasFilesOf = ({ tables }: OpenDelivery): boolean =>
  tables.every(({ summary }) => fileOf(summary) && !unsaved.get().has(summary.key));

export async function saveAgain(): Promise<void> {
  const commands = new Set([...unsaved.get().values()].map(({ command }) => command));
  for (const command of commands) await attempt(() => saveRuns(command));
}
