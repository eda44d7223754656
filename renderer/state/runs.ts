import type { Remote } from "comlink";
import { UserError } from "../../shared/basics/errors.ts";
import { Cancelled } from "../../shared/basics/progress.ts";
import { quote } from "../../shared/basics/wording.ts";
import type { Run, RunSummary } from "../../shared/history/run.ts";
import type { Checker } from "../../shared/workbench/checker.ts";
import { asDropped, Intake, type IntakeHost } from "../../shared/workbench/intake.ts";
import type { DroppedFile } from "../../shared/workbench/opener.ts";
import type { Command } from "../../shared/workspace/commands/index.ts";
import type { OpenDelivery } from "../../shared/workspace/deliveries.ts";
import { storedRun } from "../../shared/workspace/open-run.ts";
import { platform } from "../platform/index.ts";
import { StoreFailure } from "../store/dexie-store.ts";
import { onceAgreed } from "../ui/questions.tsx";
import { fileOf, rememberFiles } from "./dropped.ts";
import { runJob } from "./jobs.ts";
import { attempt } from "./notices.ts";
import { writing } from "./queries.ts";
import { Signal } from "./signal.ts";
import { held, holdsRowsOf, inWorker } from "./worker.ts";
import { commandQueue, workspace } from "./workspace.ts";

type RunCommand = Extract<Command, { type: "addRun" | "addDelivery" | "updateRun" }>;
export type RunAddress = Pick<RunSummary, "dataset" | "key">;

/** The runs that the store had no room for, by key. They stay in the window. */
export const unsaved = new Signal<ReadonlyMap<string, { run: Run; command: RunCommand; reason: string }>>(
  new Map(),
);

/** The key of each run that is being checked again or waits for it, in their order. */
export const rechecking = new Signal<readonly string[]>([]);
const waiting = new Set<string>();

const refuse = () => Promise.reject(new Cancelled());

/** For use inside a job. */
export function intakeFor(
  proceed: () => void,
  questions: Pick<IntakeHost, "askDataset" | "askDelivery"> = { askDataset: refuse, askDelivery: refuse },
): Intake {
  const ask = async <Result>(call: (remote: Remote<Checker>) => Promise<Result>) => {
    proceed();
    return inWorker(call);
  };
  return new Intake({
    ...questions,
    workspace,
    fileOf,
    locate: locateFiles,
    checker: {
      unpack: (drop) => ask((remote) => remote.unpack(drop)),
      look: (dropped, placing) => ask((remote) => remote.look(dropped, placing)),
      tablesIn: (parcel) => ask((remote) => remote.tablesIn(parcel)),
      check: (dropped, placing) => ask((remote) => remote.check(dropped, placing)),
      checkDelivery(parcel, placing) {
        held.set(undefined);
        return ask((remote) => remote.checkDelivery(parcel, placing));
      },
    },
    onChecked(runs) {
      held.set({ ...runs[runs.length - 1][0], isComplete: true });
      proceed();
      rememberFiles(runs);
    },
    now: () => new Date(),
    execute: (command) => writing(() => commandQueue.execute(command)),
  });
}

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
      if (await exactRun(summary)) await saveRuns(command);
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
    rememberFiles([[summary, dropped]]);
  });
}

/** Asks for files, and gives each of some runs the one of its name, even from inside an archive. */
export async function locateFiles(runs: readonly RunSummary[]): Promise<File[]> {
  const picked = await platform.pickFiles();
  const { parcels, loose, refusals } = await inWorker((checker) => checker.unpack({ files: picked }));
  if (refusals.length > 0) throw new UserError(refusals[0]);
  const files = [...loose, ...parcels.flatMap((parcel) => parcel.files)];
  const named = new Map(files.map((file) => [file.name, asDropped(file)]));
  rememberFiles(
    runs.flatMap((run): [RunSummary, DroppedFile][] => {
      const dropped = named.get(run.file);
      return dropped ? [[run, dropped]] : [];
    }),
  );
  return files;
}
