import { basename } from "node:path";
import { UserError } from "../../shared/basics/errors.ts";
import { quote } from "../../shared/basics/wording.ts";
import { type Checked, check } from "../../shared/check/check.ts";
import { reportOf } from "../../shared/check/report.ts";
import { open } from "../../shared/check/services.ts";
import type { Engine } from "../../shared/engine/engine.ts";
import { flaggedCellsCsv } from "../../shared/export/cells.ts";
import { narrowed } from "../../shared/export/exporter.ts";
import { exporterFor } from "../../shared/export/index.ts";
import { jsonOfReport } from "../../shared/export/json.ts";
import { readFileName } from "../../shared/history/file-name.ts";
import { History } from "../../shared/history/history.ts";
import { keepLatest, keptFile, MAX_KEPT_MEGABYTES } from "../../shared/history/kept.ts";
import { datasetOfSheet, runDate } from "../../shared/history/naming.ts";
import { seriesOf } from "../../shared/history/series.ts";
import { Transaction } from "../../shared/history/transaction.ts";
import type { CheckedOnSpark } from "../../shared/spark/check.ts";
import { attempt, inputFile, refuseToOverwrite } from "../files.ts";
import { historyIn, warnOfDamage } from "../history.ts";
import { loadPlan, type PlanOptions, pathsOf } from "../plan-file.ts";
import { type ServiceOptions, withServices } from "../services.ts";
import { checkWithSpark, printSparkSql, type SparkOptions, usesSpark } from "../spark/check.ts";
import { summaryOf } from "../summary.ts";
import { print, printJsonPieces, warn, wrote } from "../terminal.ts";
import { type Content, writeWhole } from "../write.ts";

interface CheckOptions extends PlanOptions, ServiceOptions, SparkOptions {
  json?: boolean;
  all?: boolean;
  history?: string;
  save: boolean;
  dataset?: string;
  date?: string;
  previous?: string;
  cells?: string;
  out?: string[];
  finding?: string[];
  values: boolean;
}

export async function checkCommand(path: string, options: CheckOptions, engine: Engine): Promise<void> {
  const { cells, out = [], finding: picked } = options;
  const [file, plan] = [
    usesSpark(options) ? undefined : await inputFile(path),
    await loadPlan(options, path),
  ];
  const name = file?.name ?? basename(path);
  const exports = out.map((target) => ({ target, exporter: exporterFor(target) }));
  const attachments = [
    ...new Set(
      exports.flatMap(({ target, exporter }) => (exporter.isLetter ? target.replace(/\.\w+$/, ".xlsx") : [])),
    ),
  ];
  const previous = options.previous === undefined ? undefined : await inputFile(options.previous);
  await refuseToOverwrite(
    [path, options.previous ?? [], pathsOf(plan, options)].flat(),
    [out, attachments, cells ?? []].flat(),
  );
  const now = new Date();
  const named = readFileName(name);
  const date = runDate(options.date ?? named.date ?? now.toISOString());
  const until = /^\d{4}-\d\d$/.test(options.date ?? "") ? readFileName(options.date ?? "").until : undefined;
  if (options.printSql) return printSparkSql(path, plan, { date, until }, options, engine);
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
        { dataset: given ?? series.dataset, date, until, now, history },
        options,
        services,
      );
    const opened = await open(file, plan, services);
    const dataset = given ?? datasetOfSheet(series.dataset, opened.table.read);
    return check(opened, plan, { dataset, date, until, now, history, previous }, services);
  });
  const { dataset, key } = checked.run.summary;
  const whole = reportOf(checked.run, checked.review, { previous: await history?.latest(dataset, key) });

  const unknown = picked?.find((id) => !whole.findings.some((finding) => finding.id === id));
  if (unknown !== undefined)
    throw new UserError(`This run has no finding ${quote(unknown)}. Check without --finding to see the ids.`);
  const exported = {
    report: whole,
    cells: "flags" in checked ? checked : undefined,
    picked,
    hidesValues: !options.values,
  };
  const { report } = narrowed(exported);

  const written: string[] = [];
  async function write(target: string, content: Content) {
    await attempt(`write ${target}`, () => writeWhole(target, content));
    written.push(wrote(target));
  }
  try {
    if (cells && exported.cells)
      await write(cells, flaggedCellsCsv({ ...exported, cells: exported.cells, report }));
    for (const { target, exporter } of exports)
      await write(target, (await exporter.write(exported)).stream());
    for (const target of attachments) {
      const workbook = await (await import("../../shared/export/letter.ts")).letterWorkbook(
        narrowed(exported),
      );
      if (workbook) await write(target, workbook.stream());
    }
  } finally {
    // A report that cannot be written still leaves the result on screen.
    if (options.json) await printJsonPieces(jsonOfReport(report));
    else print(...summaryOf(report, options.all ?? false), ...written);
  }
  // Last, so that a full disk still leaves the result on screen.
  if (stored && options.save) {
    await stored.store.write(series.changes);
    await stored.save(checked.run);
    const kept = plan.keepLatest && file ? await keptFile(checked.run.summary, file, plan.read) : undefined;
    if (plan.keepLatest && file && !kept)
      warn(
        `The file is past the limit of ${MAX_KEPT_MEGABYTES} MB for keeping. Name it with --previous next time.`,
      );
    await keepLatest(stored, dataset, kept, plan.keepLatest ?? false);
  }
  if (history) warnOfDamage(history);
  process.exitCode = report.passed ? 0 : 1;
}
