import { basename } from "node:path";
import { check } from "../../shared/check/check.ts";
import { reportOf } from "../../shared/check/report.ts";
import { open } from "../../shared/check/services.ts";
import type { Engine } from "../../shared/engine/engine.ts";
import { readFileName } from "../../shared/history/file-name.ts";
import { datasetOfSheet } from "../../shared/history/naming.ts";
import { seriesOf } from "../../shared/history/series.ts";
import { Transaction } from "../../shared/history/transaction.ts";
import type { InputFile } from "../../shared/read/input.ts";
import { Workspace } from "../../shared/workspace/workspace.ts";
import { inputFile, refuseToOverwrite } from "../files.ts";
import { historyIn, warnOfDamage } from "../history.ts";
import { parcelAt } from "../parcel.ts";
import { loadPlan, onSheet, pathsOf } from "../plan-file.ts";
import { withServices } from "../services.ts";
import { checkWithSpark, usesSpark } from "../spark/check.ts";
import { keptPlan } from "./kept-plan.ts";
import type { CheckOptions } from "./options.ts";
import { type OnOutcome, type Outcome, outputsOf, writeOutputs } from "./outputs.ts";
import { periodOf, saveRun } from "./runs.ts";

/** All of `assay check` but the printing. */
export async function checkPaths(
  paths: string[],
  options: CheckOptions,
  engine: Engine,
  onOutcome?: OnOutcome,
): Promise<Outcome> {
  if (usesSpark(paths, options)) return checkTable(paths[0], undefined, options, engine, onOutcome);
  const parcel = await parcelAt(paths);
  return parcel.isOneFile && !options.allTables && options.table === undefined
    ? checkTable(paths[0], parcel.files[0], options, engine, onOutcome)
    : (await import("./delivery.ts")).checkParcel(parcel, options, engine, onOutcome);
}

/** Without a file, the table is one that Spark reads. */
async function checkTable(
  path: string,
  file: InputFile | undefined,
  options: CheckOptions,
  engine: Engine,
  onOutcome?: OnOutcome,
): Promise<Outcome> {
  const givenPlan = await loadPlan(options, path);
  const previous = options.previous === undefined ? undefined : await inputFile(options.previous);
  await refuseToOverwrite(
    [path, options.previous ?? [], pathsOf(givenPlan, options)].flat(),
    outputsOf(options),
  );
  const name = file?.name ?? basename(path);
  const named = readFileName(name);
  const period = periodOf(options, named.date, new Date());
  const stored = options.history === undefined ? undefined : historyIn(options.history);
  const given = options.dataset?.trim() || givenPlan.dataset;
  const series = stored && !given ? await seriesOf(stored, name) : { dataset: named.dataset, changes: [] };
  // Nothing is written until the run is saved.
  const pending = new Transaction(stored?.store);
  await pending.write(series.changes);
  const workspace = stored && new Workspace(pending);
  const history = workspace?.history;

  const { plan, checked, cells } = await withServices(engine, options, async (host) => {
    const keptFor = async (dataset: string) =>
      workspace && options.plan === undefined ? keptPlan(workspace, dataset) : undefined;
    const sheetsDataset = async () =>
      file && datasetOfSheet(series.dataset, (await open(file, givenPlan, host)).table.read);
    // A kept plan says how to read its file, so it is looked for first, unless the sheet decides the dataset.
    const isSeries = options.sheet === undefined && (await keptFor(given ?? series.dataset));
    const dataset = given ?? (isSeries ? undefined : await sheetsDataset()) ?? series.dataset;
    const kept = await keptFor(dataset);
    const plan = kept ? onSheet(kept.plan, options.sheet) : givenPlan;
    const [run, services] = [
      { ...period, dataset, history, previous },
      { ...host, ...kept?.services },
    ];
    if (!file) return { plan, checked: await checkWithSpark(path, plan, run, options, services) };
    const cells = await check(await open(file, plan, services), plan, run, services);
    return { plan, checked: cells, cells };
  });
  const { dataset, key } = checked.run.summary;
  const report = reportOf(checked.run, checked.review, { previous: await history?.latest(dataset, key) });

  const outcome = await writeOutputs({ report, cells }, options, onOutcome);
  // Last, so that a full disk still leaves the result on screen.
  if (stored && options.save) {
    await stored.store.write(series.changes);
    await saveRun(stored, checked, file, plan);
  }
  if (history) warnOfDamage(history);
  return outcome;
}
