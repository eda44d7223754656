import { UserError } from "../shared/basics/errors.ts";
import { quote } from "../shared/basics/wording.ts";
import type { Checked } from "../shared/check/check.ts";
import { deliveryCellsCsv, flaggedCellsCsv } from "../shared/export/cells.ts";
import { deliveryWriterFor } from "../shared/export/delivery.ts";
import type { Exported, ExportedDelivery } from "../shared/export/exporter.ts";
import { narrowed, narrowedDelivery } from "../shared/export/exporter.ts";
import { exporterFor } from "../shared/export/index.ts";
import { deliveryReport, jsonOfDelivery, jsonOfReport } from "../shared/export/json.ts";
import { readFileName } from "../shared/history/file-name.ts";
import type { History } from "../shared/history/history.ts";
import { keepLatest, keptFile, MAX_KEPT_MEGABYTES } from "../shared/history/kept.ts";
import { runDate } from "../shared/history/naming.ts";
import type { Plan } from "../shared/plan/plan.ts";
import type { InputFile } from "../shared/read/input.ts";
import { attempt } from "./files.ts";
import type { PlanOptions } from "./plan-file.ts";
import type { SparkOptions } from "./spark/check.ts";
import { overviewOf, summaryOf } from "./summary.ts";
import { print, printJsonPieces, warn, wrote } from "./terminal.ts";
import { type Content, writeWhole } from "./write.ts";

export interface CheckOptions extends PlanOptions, SparkOptions {
  json?: boolean;
  all?: boolean;
  history?: string;
  save: boolean;
  dataset?: string;
  date?: string;
  previous?: string;
  table?: string;
  allTables?: boolean;
  cells?: string;
  out?: string[];
  finding?: string[];
  values: boolean;
}

/** The period that the data stands for. */
export function periodOf({ date: given }: CheckOptions, named: string | undefined, now: Date) {
  const until = /^\d{4}-\d\d$/.test(given ?? "") ? readFileName(given ?? "").until : undefined;
  return { date: runDate(given ?? named ?? now.toISOString()), until, now };
}

const attachmentsOf = (out: readonly string[]) => [
  ...new Set(
    out.flatMap((target) => (exporterFor(target).isLetter ? target.replace(/\.\w+$/, ".xlsx") : [])),
  ),
];

/** Every file that a check will write. */
export const outputsOf = ({ out = [], cells }: CheckOptions): string[] =>
  [out, attachmentsOf(out), cells ?? []].flat();

/** Prints the report on a table or a delivery, and writes the files that were asked for. */
export async function present(whole: Exported | ExportedDelivery, options: CheckOptions): Promise<void> {
  const { cells, out = [], finding: picked } = options;
  const findings = ("tables" in whole ? whole.tables : [whole]).flatMap(({ report }) => report.findings);
  const unknown = picked?.find((id) => !findings.some((finding) => finding.id === id));
  if (unknown !== undefined)
    throw new UserError(`This run has no finding ${quote(unknown)}. Check without --finding to see the ids.`);
  const exported = { ...whole, picked, hidesValues: !options.values };
  const shown = "tables" in exported ? narrowedDelivery(exported) : narrowed(exported);

  const written: string[] = [];
  async function write(target: string, content: Content) {
    await attempt(`write ${target}`, () => writeWhole(target, content));
    written.push(wrote(target));
  }
  try {
    if (cells && "tables" in shown) await write(cells, deliveryCellsCsv(shown));
    else if (cells && "cells" in shown && shown.cells)
      await write(cells, flaggedCellsCsv({ ...shown, cells: shown.cells }));
    for (const target of out) {
      const report =
        "tables" in exported ? deliveryWriterFor(target)(exported) : exporterFor(target).write(exported);
      await write(target, (await report).stream());
    }
    for (const target of attachmentsOf(out)) {
      const workbook = await (await import("../shared/export/letter.ts")).letterWorkbook(shown);
      if (workbook) await write(target, workbook.stream());
    }
  } finally {
    // A report that cannot be written still leaves the result on screen.
    const showsAll = options.all ?? false;
    if (options.json)
      await printJsonPieces(
        "tables" in shown ? jsonOfDelivery(deliveryReport(shown)) : jsonOfReport(shown.report),
      );
    else
      print(
        ...("tables" in shown ? overviewOf(shown, showsAll) : summaryOf(shown.report, showsAll)),
        ...written,
      );
  }
}

export async function saveRun(
  history: History,
  { run }: Pick<Checked, "run">,
  file: InputFile | undefined,
  plan: Plan,
): Promise<void> {
  await history.save(run);
  const kept = plan.keepLatest && file ? await keptFile(run.summary, file, plan.read) : undefined;
  if (plan.keepLatest && file && !kept)
    warn(
      `The file is past the limit of ${MAX_KEPT_MEGABYTES} MB for keeping. Name it with --previous next time.`,
    );
  await keepLatest(history, run.summary.dataset, kept, plan.keepLatest ?? false);
}
