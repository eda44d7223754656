import initSqlJs from "sql.js";
import { addressesIn, type HistoryStore, partsAt } from "../../shared/history/store.ts";
import { Transaction } from "../../shared/history/transaction.ts";
import { TableStore } from "../../shared/store/table-store.ts";
import { Checker } from "../../shared/workbench/checker.ts";
import { contentOf } from "../../shared/workbench/content.ts";
import { Intake } from "../../shared/workbench/intake.ts";
import type { DroppedFile } from "../../shared/workbench/opener.ts";
import type { Drop } from "../../shared/workbench/unpacking.ts";
import { CommandQueue, type Lock } from "../../shared/workspace/command-queue.ts";
import type { Confirmation } from "../../shared/workspace/commands/edit.ts";
import type { Command } from "../../shared/workspace/commands/index.ts";
import { storedDelivery } from "../../shared/workspace/deliveries.ts";
import { storedRun } from "../../shared/workspace/open-run.ts";
import { Workspace } from "../../shared/workspace/workspace.ts";
import { engineNamed, parquetDecoder } from "./check.ts";

/** First come, first served, as the browser's locks are. */
export function newLock(): Lock {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = last.then(work);
    last = result.catch(() => {});
    return result;
  };
}

/** Every record of a store, by its address. */
export async function recordsIn(store: HistoryStore): Promise<Record<string, string>> {
  const records = {};
  for (const dataset of await store.datasets()) {
    for (const address of await addressesIn(store, dataset))
      records[`${dataset}/${address.shelf}/${address.key}`] = JSON.stringify(await partsAt(store, address));
  }
  return records;
}

export const asDropped = (name: string, content: string | Uint8Array): DroppedFile => ({
  id: crypto.randomUUID(),
  file: new File([content], name),
});

/** Carries a command out, and says yes to what it asks. */
async function agreeTo(queue: CommandQueue, command: Command, confirmations: Confirmation[]) {
  const outcome = await queue.execute(command);
  if (outcome.status !== "unconfirmed") return outcome;
  confirmations.push(outcome.confirmation);
  return queue.execute(command, outcome.confirmation);
}

/** The core as one window has it. */
export function newWindow({
  store = new Transaction() as HistoryStore,
  lock = newLock(),
  clock = () => new Date(),
  engine = engineNamed(),
  answer = ({ known, name }) => known[0] ?? name,
} = {}) {
  const workspace = new Workspace(store);
  const queue = new CommandQueue(store, lock, clock);
  const checker = new Checker(new TableStore(engine, { parquetDecoder, sqlite: initSqlJs }), workspace);
  const [questions, confirmations, atHand] = [[], [], new Map()];
  const execute = (command: Command) => agreeTo(queue, command, confirmations);
  const intake = new Intake({
    workspace,
    checker,
    execute,
    now: clock,
    locate: async () => {},
    fileOf: (run) => atHand.get(contentOf(run)),
    askDataset: async ({ apart }) => apart,
    askDelivery: async (question) => {
      questions.push(question);
      return answer(question);
    },
    onChecked(runs) {
      for (const [run, dropped] of runs) atHand.set(contentOf(run), dropped);
    },
  });
  const open = (dataset: string, key?: string) => storedRun(workspace, dataset, key);

  return {
    ...{ store, workspace, queue, checker, intake, execute, open, questions, confirmations },
    /** A second window on the same workspace, or this one after a restart. */
    another: () => newWindow({ store, lock, clock, engine }),
    /** Checks a file, and keeps its run. */
    async drop(name: string, content: string | Uint8Array, firstPlan?: object) {
      const dropped = asDropped(name, content);
      const command = await intake.admit(dropped, firstPlan);
      const [first] = command.tables ?? [];
      const { dataset = first.run.summary.dataset, run: key = first.run.summary.key } =
        await execute(command);
      return { dropped, dataset, key, ...(await open(dataset, key)) };
    },
    /** Drops files and folders at once, and gives the last delivery among them. */
    async deliver(drop: Partial<Drop>) {
      const { parcels, files, refusals } = await intake.sort({ files: [], ...drop });
      const admissions = [
        ...parcels.map((parcel) => () => intake.admitParcel(parcel)),
        ...files.map((file) => () => intake.admit({ id: crypto.randomUUID(), file })),
      ];
      const commands = [];
      for (const admit of admissions) {
        commands.push(await admit());
        await execute(commands.at(-1));
      }
      const last = commands.at(-1);
      const date = last?.tables?.[0].run.summary.date;
      return { refusals, ...(date && (await storedDelivery(workspace, last.name, date))) };
    },
    /** From now on the checker has the files that were dropped, as a window's has. */
    keepFilesAtHand: () => checker.setFilesAtHand(atHand),
    async checkAgain(dropped: DroppedFile, dataset: string, key?: string) {
      await execute(await intake.checkAgain(dropped, await open(dataset, key)));
      return open(dataset, key);
    },
  };
}
