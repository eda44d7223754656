import type { Remote } from "comlink";
import { UserError } from "../../shared/basics/errors.ts";
import { Cancelled } from "../../shared/basics/progress.ts";
import { quote } from "../../shared/basics/wording.ts";
import type { RunSummary } from "../../shared/history/run.ts";
import type { Checker } from "../../shared/workbench/checker.ts";
import { asDropped, Intake, type IntakeHost } from "../../shared/workbench/intake.ts";
import type { DroppedFile } from "../../shared/workbench/opener.ts";
import { storedRun } from "../../shared/workspace/open-run.ts";
import { platform } from "../platform/index.ts";
import { fileOf, rememberFiles } from "./dropped.ts";
import { runJob } from "./jobs.ts";
import { attempt } from "./notices.ts";
import { writing } from "./queries.ts";
import { saveRuns } from "./saving.ts";
import { Signal } from "./signal.ts";
import { held, holdsRowsOf, inWorker } from "./worker.ts";
import { commandQueue, workspace } from "./workspace.ts";

export type RunAddress = Pick<RunSummary, "dataset" | "key">;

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
