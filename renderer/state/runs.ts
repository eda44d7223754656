import type { Remote } from "comlink";
import { sampleFile } from "../../assets/sample.ts";
import { messageOf } from "../../shared/basics/errors.ts";
import { quote } from "../../shared/basics/wording.ts";
import type { Run, RunSummary } from "../../shared/history/run.ts";
import type { Plan, WrittenPlan } from "../../shared/plan/plan.ts";
import { type OpenRun, planAsRead } from "../../shared/workspace/overview.ts";
import { referencesIn } from "../../shared/workspace/references.ts";
import type { Checker, Delivery, Placing } from "../worker/checker.ts";
import { runJob } from "./jobs.ts";
import { notice } from "./notices.ts";
import { go, UNFILTERED } from "./place.ts";
import { Signal } from "./signal.ts";
import { perform } from "./undo.ts";
import { held, inWorker } from "./worker.ts";
import { workspace } from "./workspace.ts";

/** The files of this window's runs, by run key. They are handles: nothing is copied, and none outlives the window. */
const deliveries = new Map<string, Delivery>();

/** A run that the store had no room for. It stays on screen. */
export const unsaved = new Signal<{ run: Run; reason: string } | undefined>(undefined);

export const deliveryOf = (file: File): Delivery => ({ id: crypto.randomUUID(), file });

export function fileOf({ key, file: name }: RunSummary): Delivery | undefined {
  const sample = deliveries.has(key) ? undefined : sampleFile(name);
  if (sample) deliveries.set(key, deliveryOf(sample));
  return deliveries.get(key);
}

export async function keep(run: Run): Promise<void> {
  try {
    await workspace.history.save(run);
    if (unsaved.get()?.run.summary.key === run.summary.key) unsaved.set(undefined);
    // Asks the browser not to clear the history when the disk runs low.
    void navigator.storage.persist();
  } catch (error) {
    unsaved.set({ run, reason: messageOf(error) });
  }
}

/** Checks a file and keeps the run. A new plan is kept only once it has worked. For use inside a job. */
export async function checkAndKeep(
  delivery: Delivery,
  placing: Placing,
  proceed: () => void,
  newPlan?: WrittenPlan,
): Promise<RunSummary> {
  const plan = await workspace.plan(placing.dataset, newPlan);
  proceed();
  const run = await inWorker((checker) => checker.check(delivery, plan, placing));
  held.set(run.summary);
  proceed();
  deliveries.set(run.summary.key, delivery);
  if (newPlan) {
    // Filters name columns by position, which a new reading may change.
    go({ view: UNFILTERED });
    await workspace.setPlan(placing.dataset, newPlan);
  }
  await keep(run);
  return run.summary;
}

/** Puts a kept run's rows back in memory, unless they are there or no longer wanted by the time its turn comes. */
export function reopen(
  { summary, report }: OpenRun,
  delivery: Delivery,
  isWanted = () => true,
): Promise<void> {
  return runJob(`Opening ${quote(delivery.file.name)}`, async () => {
    if (!isWanted()) return;
    const plan = planAsRead(await workspace.plan(summary.dataset), report.source.read);
    const isSame = await inWorker((checker) => checker.reopen(delivery, plan, summary));
    deliveries.set(summary.key, delivery);
    held.set(summary);
    if (isSame) return;
    notice.set({
      text: "With today's settings and history, this file gives other findings than its run kept.",
      action: { label: "Check again", run: () => changePlan("Checked again", summary, (plan) => plan) },
    });
  });
}

/** Asks the worker about a plan, and keeps nothing. */
export function tryOut<Result>(
  title: string,
  dataset: string,
  written: WrittenPlan,
  question: (checker: Remote<Checker>, plan: Plan) => Promise<Result>,
): Promise<Result> {
  return runJob(title, async () => {
    const plan = await workspace.plan(dataset, written);
    return inWorker((checker) => question(checker, plan));
  });
}

export type PlanEdit = (plan: WrittenPlan) => WrittenPlan;

/** `files` are reference files that come with the edit. Those that the plan no longer names go with it. */
function editPlan(
  title: string,
  dataset: string,
  edit: PlanEdit,
  apply: (plan: WrittenPlan) => Promise<unknown>,
  files: readonly File[] = [],
) {
  const references = workspace.references(dataset);
  const namedBy = (plan: WrittenPlan) => referencesIn(plan).map(({ file }) => file);
  return perform({
    title,
    async make() {
      const before = await workspace.writtenPlan(dataset);
      const after = edit(before);
      const touchesFiles = files.length > 0 || namedBy(before).some((name) => !namedBy(after).includes(name));
      const filesBefore = touchesFiles ? await references.all() : undefined;
      const restoreFiles = async () => filesBefore && references.keepOnly(filesBefore);
      try {
        for (const file of files) await references.put(file);
        await apply(after);
      } catch (error) {
        await restoreFiles();
        throw error;
      }
      for (const { name } of filesBefore ?? [])
        if (!namedBy(after).includes(name)) await references.remove(name);
      return () => restoreFiles().then(() => apply(before));
    },
  });
}

/** Changes what needs no new check: tags, the collection, the pass mark. */
export const changeWeighing = (title: string, dataset: string, edit: PlanEdit): Promise<boolean> =>
  editPlan(title, dataset, edit, (plan) => workspace.setPlan(dataset, plan));

/** Changes the plan and checks the run again. Without its file, the change waits for the next one. */
export function changePlan(
  title: string,
  run: RunSummary,
  edit: PlanEdit,
  files?: readonly File[],
): Promise<boolean> {
  const delivery = fileOf(run);
  const apply = (plan: WrittenPlan) =>
    delivery
      ? runJob(`Checking ${quote(run.file)} again`, (proceed) => checkAndKeep(delivery, run, proceed, plan))
      : workspace.setPlan(run.dataset, plan);
  return editPlan(delivery ? title : `${title}, from the next file on`, run.dataset, edit, apply, files);
}
