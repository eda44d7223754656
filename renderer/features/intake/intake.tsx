import { SAMPLE_PLAN, sampleFiles } from "../../../assets/sample.ts";
import { Cancelled } from "../../../shared/basics/progress.ts";
import { quote } from "../../../shared/basics/wording.ts";
import { datasetOfSheet, nameAndDate, runDate } from "../../../shared/history/naming.ts";
import type { RunSummary } from "../../../shared/history/run.ts";
import type { WrittenPlan } from "../../../shared/plan/plan.ts";
import type { OpenRun } from "../../../shared/workspace/overview.ts";
import {
  describeBatch,
  doubtAbout,
  freeName,
  inDateOrder,
  sameRun,
} from "../../../shared/workspace/placing.ts";
import { platform } from "../../platform/index.ts";
import { ask } from "../../state/dialogs.ts";
import { runJob } from "../../state/jobs.ts";
import { attempt, failures, notice, showFailure } from "../../state/notices.ts";
import { goToRun } from "../../state/place.ts";
import { checkAndKeep, deliveryOf, fileOf, unsaved } from "../../state/runs.ts";
import { forgetChanges } from "../../state/undo.ts";
import { inWorker } from "../../state/worker.ts";
import { workspace } from "../../state/workspace.ts";
import { displayDate } from "../../ui/dates.ts";
import type { Delivery, Placing } from "../../worker/checker.ts";
import { DoubtDialog } from "./DoubtDialog.tsx";
import { PlacingDialog } from "./PlacingDialog.tsx";

export const openFiles = (): Promise<void> => attempt(async () => checkFiles(await platform.pickFiles()));

export const trySample = (): Promise<void> => checkFiles(sampleFiles(), SAMPLE_PLAN);

/**
 * Checks files in date order, each against those before it. One that cannot be read does not stop the rest.
 * A dataset that is new starts with `firstPlan`.
 */
export async function checkFiles(files: readonly File[], firstPlan?: WrittenPlan): Promise<void> {
  if (files.length === 0) return;
  failures.set([]);
  notice.set(undefined);
  const answers = new Map<string, string>();
  const outcomes = await Promise.all(
    inDateOrder(files).map((file, at) => {
      const among = files.length > 1 ? `${at + 1} of ${files.length}: ` : "";
      const title = `Checking ${among}${quote(file.name)}`;
      return runJob(title, (proceed) => admit(deliveryOf(file), answers, proceed, firstPlan)).catch(
        showFailure,
      );
    }),
  );
  const runs = outcomes.filter((run) => run !== undefined);
  const last = runs.at(-1);
  if (!last) return;
  if (runs.length === 1) return announce(last);
  goToRun(last.dataset, last.key, "findings");
  notice.set({ text: describeBatch(files.length, runs) });
}

/** `answers` holds the datasets that the user chose, so that files dropped together are asked about once. */
async function admit(
  delivery: Delivery,
  answers: Map<string, string>,
  proceed: () => void,
  firstPlan?: WrittenPlan,
): Promise<RunSummary> {
  const named = nameAndDate(delivery.file.name);
  const date = runDate(named.date ?? new Date().toISOString());
  const suggested = answers.get(named.dataset) ?? named.dataset;
  const plan = await workspace.plan(suggested);
  const { columns, fingerprint } = await inWorker((checker) => checker.look(delivery, plan, suggested));
  proceed();

  let dataset = suggested;
  const doubt = answers.has(named.dataset) ? undefined : await doubtAbout(workspace, suggested, columns);
  if (doubt) {
    const apart = doubt.kind === "different" ? await freeName(workspace, suggested) : suggested;
    const chosen = await ask<string>((answer) => (
      <DoubtDialog
        file={delivery.file.name}
        columns={columns.length}
        doubt={doubt}
        apart={apart}
        answer={answer}
      />
    ));
    if (chosen === undefined) throw new Cancelled();
    answers.set(named.dataset, chosen);
    dataset = chosen;
  }
  const key = await sameRun(workspace, { dataset, date, fingerprint });
  const isNew = (await workspace.history.runKeys(dataset)).length === 0;
  return checkAndKeep(delivery, { dataset, date, key }, proceed, isNew ? firstPlan : undefined);
}

function announce(run: RunSummary): void {
  goToRun(run.dataset, run.key, "findings");
  notice.set({
    text: `Checked as ${quote(run.dataset)}, ${displayDate(run.date)}.`,
    action: { label: "Change", run: () => moveRun(run) },
  });
}

/** Checks a run's file as another dataset or date, and then removes the run from where it was. */
export function moveRun(run: RunSummary): Promise<void> {
  return attempt(async () => {
    const [delivery, datasets] = [fileOf(run), await workspace.history.datasets()];
    const placing = await ask<Placing>((answer) => (
      <PlacingDialog run={run} datasets={datasets} answer={answer} />
    ));
    if (!delivery || !placing) return;
    if (placing.dataset === run.dataset && placing.date === run.date) return;
    // A new dataset starts with the old one's plan, or the file might no longer be read as it was.
    const plan = datasets.includes(placing.dataset) ? undefined : await workspace.writtenPlan(run.dataset);
    if (plan)
      await workspace.references(placing.dataset).keepOnly(await workspace.references(run.dataset).all());
    const moved = await runJob(`Checking ${quote(run.file)}`, (proceed) =>
      checkAndKeep(delivery, { ...placing, leaving: run.key }, proceed, plan),
    ).catch(async (error) => {
      if (plan) await workspace.references(placing.dataset).keepOnly([]);
      throw error;
    });
    if (!unsaved.get()) await workspace.removeRun(run.dataset, run.key);
    forgetChanges();
    announce(moved);
  });
}

/** Another sheet of a workbook is another table, and so a dataset of its own. */
export function openSheet({ summary, report }: OpenRun, delivery: Delivery, sheet: string): Promise<void> {
  const { read } = report.source;
  const suffix = datasetOfSheet("", read);
  const stem = summary.dataset.endsWith(suffix)
    ? summary.dataset.slice(0, summary.dataset.length - suffix.length)
    : summary.dataset;
  const dataset = datasetOfSheet(stem, { ...read, firstSheet: read.firstSheet ?? read.sheet, sheet });
  return attempt(async () => {
    const run = await runJob(`Checking the sheet ${quote(sheet)}`, async (proceed) => {
      const kept = await workspace.writtenPlan(dataset);
      const written = dataset === stem ? kept : { ...kept, read: { ...kept.read, sheet } };
      const plan = await workspace.plan(dataset, written);
      const { fingerprint } = await inWorker((checker) => checker.look(delivery, plan, dataset));
      const key = await sameRun(workspace, { dataset, date: summary.date, fingerprint });
      return checkAndKeep(delivery, { dataset, date: summary.date, key }, proceed, written);
    });
    announce(run);
  });
}
