import { quoteAll } from "../../basics/wording.ts";
import type { Report } from "../../check/report.ts";
import { displayDate } from "../../history/naming.ts";
import { hasFlaggedRows } from "../cells.ts";
import { deliveryVerdict, describeEnd, describeLeftOut } from "../delivery.ts";
import { arithmetic, readAs, rowChanges, sinceLastRun, unchecked } from "../describe.ts";
import type { ExportedDelivery, ExportedTable } from "../exporter.ts";
import { idleRules } from "../idle.ts";
import { cutFrom, findingsSheet, flaggedSheet, line, rulesSheet, summarySheet } from "./sheets.ts";
import { type Row, type Sheet, Workbook } from "./workbook.ts";

const TABLE_WIDTH = 24;

/** The tables, their relationships, all findings and rules, and a sheet of flagged rows for each table that has any. */
export function deliveryExcel(delivery: ExportedDelivery): Blob {
  const { dataset, date, passed, score, tables, relationships } = delivery;
  const book = new Workbook();
  const flagged = tables.filter(({ report }) => hasFlaggedRows(report));
  const sheets = [
    stacked(tables, tableSheet),
    relationships.length > 0 ? relationshipsSheet(relationships) : [],
    stacked(tables, findingsSheet),
    stacked(
      tables.filter(({ report }) => report.rules.length > 0),
      rulesSheet,
    ),
    flagged.flatMap(({ name, cells, ...table }) =>
      cells ? { ...flaggedSheet({ ...table, cells }), name: `Rows of ${name}` } : [],
    ),
  ].flat();
  const others = sheets.flatMap((sheet) => book.add(sheet));
  const closed = flagged.filter(({ cells }) => !cells).map(({ name }) => name);
  const leftOut = [
    describeLeftOut(delivery),
    closed.length > 0 ? `The flagged rows of ${quoteAll(closed)}, since the files were not open.` : [],
    cutFrom(book, sheets),
  ].flat();
  const summary = summarySheet(dataset, [
    ...line("Verdict", `${deliveryVerdict(delivery)}. Score ${score}.`, passed ? "passed" : "failed"),
    ...line("Date", displayDate(date)),
    ...leftOut.flatMap((text) => line("Left out", text)),
  ]);
  return book.finish([...book.add(summary), ...others]);
}

/** The same sheet of each table, as one whose first column names the table. */
function stacked(tables: readonly ExportedTable[], sheetOf: (report: Report) => Sheet): Sheet[] {
  const sheets = tables.map(({ report }) => sheetOf(report));
  const rows = tables.flatMap(({ name }, at) =>
    Array.from(
      sheets[at].rows,
      ({ cells, styleAt }): Row => ({
        cells: [name, ...cells],
        styleAt: (column) => (column > 0 ? styleAt?.(column - 1) : undefined),
      }),
    ),
  );
  return sheets.slice(0, 1).map(({ name, head = [], widths }) => ({
    name,
    head: ["Table", ...head],
    widths: [TABLE_WIDTH, ...widths],
    pinnedColumns: 1,
    rows,
  }));
}

function tableSheet(report: Report): Sheet {
  const { verdict, passed, score, source, columns, omissions = [] } = report;
  const remarks = [
    sinceLastRun(report),
    rowChanges(report),
    idleRules(report),
    ...omissions,
    ...unchecked(report),
  ];
  const cells = [
    verdict,
    score,
    source.rows,
    columns.length,
    arithmetic(report),
    `${source.name}: ${readAs(source)}`,
    remarks.filter(Boolean).join("\n"),
  ];
  const outcome = passed ? "passed" : "failed";
  return {
    name: "Tables",
    head: ["Verdict", "Score", "Rows", "Columns", "Arithmetic", "File", "Remarks"],
    widths: [36, 10, 12, 12, 44, 44, 60],
    rows: [
      { cells, styleAt: (at) => (at === 0 ? outcome : typeof cells[at] === "string" ? "prose" : undefined) },
    ],
  };
}

const relationshipsSheet = (relationships: ExportedDelivery["relationships"]): Sheet => ({
  name: "Relationships",
  head: ["From", "To", "Origin", "Checked", "Orphans"],
  widths: [40, 40, 14, 12, 12],
  rows: relationships.map(({ from, to, origin, checked, orphans }) => ({
    cells: [describeEnd(from), describeEnd(to), origin, checked, orphans],
  })),
});
