import { capitalize, count, percent } from "../../basics/wording.ts";
import type { Report } from "../../check/report.ts";
import { displayDate } from "../../history/naming.ts";
import { arithmetic, layerTitle, readAs, rowChanges, sinceLastRun, unchecked } from "../describe.ts";
import type { Exported } from "../exporter.ts";
import { idleRules } from "../idle.ts";
import { cutFrom, findingsSheet, flaggedSheet, line, rulesSheet, summarySheet } from "./sheets.ts";
import { type Sheet, Workbook } from "./workbook.ts";

/** A summary, the findings, the rules, and every flagged row with its bad cells coloured. */
export function excelReport(exported: Exported, book = new Workbook()): Blob {
  const { report, cells } = exported;
  const sheets = [
    findingsSheet(report),
    cells ? flaggedSheet({ ...exported, cells }) : [],
    report.rules.length > 0 ? rulesSheet(report) : [],
  ].flat();
  const others = sheets.flatMap((sheet) => book.add(sheet));
  const leftOut = [
    report.omissions ?? [],
    cells ? [] : "The flagged rows, since the run's file was not open.",
    cutFrom(book, sheets),
  ].flat();
  // The summary comes first but is written last, when it is known what did not fit.
  return book.finish([...book.add(runSummary(report, leftOut)), ...others]);
}

function runSummary(report: Report, leftOut: readonly string[]): Sheet {
  const { dataset, date, source, columns, score, verdict, passed, dimensions, layers } = report;
  return summarySheet(
    dataset,
    [
      ...line("Verdict", `${verdict}. Score ${score}.`, passed ? "passed" : "failed"),
      ...line("Arithmetic", arithmetic(report)),
      ...line("Changes", sinceLastRun(report)),
      ...line("Rows", rowChanges(report)),
      ...line("Rules", idleRules(report)),
      ...[...leftOut, ...unchecked(report)].flatMap((text) => line("Left out", text)),
    ],
    [
      ...line("Date", displayDate(date)),
      ...line("File", `${source.name}: ${count(source.rows, "row")}, ${count(columns.length, "column")}`),
      ...line("Read as", readAs(source)),
    ],
    Object.entries(dimensions).flatMap(([name, value]) => line(capitalize(name), percent(value / 100))),
    layers.flatMap(({ layer, message }) => line(layerTitle(layer), message)),
  );
}
