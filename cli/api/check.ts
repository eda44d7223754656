import { basename } from "node:path";
import { type Checked, check } from "../../shared/check/check.ts";
import { reportOf } from "../../shared/check/report.ts";
import { open } from "../../shared/check/services.ts";
import type { Engine } from "../../shared/engine/engine.ts";
import { readFileName } from "../../shared/history/file-name.ts";
import { History } from "../../shared/history/history.ts";
import { datasetOfSheet } from "../../shared/history/naming.ts";
import { seriesOf } from "../../shared/history/series.ts";
import { Transaction } from "../../shared/history/transaction.ts";
import type { InputFile } from "../../shared/read/input.ts";
import type { CheckedOnSpark } from "../../shared/spark/check.ts";
import { inputFile, refuseToOverwrite } from "../files.ts";
import { historyIn, warnOfDamage } from "../history.ts";
import { parcelAt } from "../parcel.ts";
import { loadPlan, pathsOf } from "../plan-file.ts";
import { withServices } from "../services.ts";
import { checkWithSpark, usesSpark } from "../spark/check.ts";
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
  const plan = await loadPlan(options, path);
  const previous = options.previous === undefined ? undefined : await inputFile(options.previous);
  await refuseToOverwrite([path, options.previous ?? [], pathsOf(plan, options)].flat(), outputsOf(options));
  const name = file?.name ?? basename(path);
  const named = readFileName(name);
  const period = periodOf(options, named.date, new Date());
  const stored = options.history === undefined ? undefined : historyIn(options.history);
  const given = options.dataset?.trim() || plan.dataset;
  const series = stored && !given ? await seriesOf(stored, name) : { dataset: named.dataset, changes: [] };
  // Nothing is written until the run is saved.
  const pending = new Transaction(stored?.store);
  await pending.write(series.changes);
  const history = stored && new History(pending);

  const checked = await withServices<Checked | CheckedOnSpark>(engine, options, async (services) => {
    if (!file)
      return checkWithSpark(
        path,
        plan,
        { ...period, dataset: given ?? series.dataset, history },
        options,
        services,
      );
    const opened = await open(file, plan, services);
    const dataset = given ?? datasetOfSheet(series.dataset, opened.table.read);
    return check(opened, plan, { ...period, dataset, history, previous }, services);
  });
  const { dataset, key } = checked.run.summary;
  const report = reportOf(checked.run, checked.review, { previous: await history?.latest(dataset, key) });

  const outcome = await writeOutputs(
    { report, cells: "flags" in checked ? checked : undefined },
    options,
    onOutcome,
  );
  // Last, so that a full disk still leaves the result on screen.
  if (stored && options.save) {
    await stored.store.write(series.changes);
    await saveRun(stored, checked, file, plan);
  }
  if (history) warnOfDamage(history);
  return outcome;
}
