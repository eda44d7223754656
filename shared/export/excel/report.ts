import { capitalize, count, formatNumber, percent } from "../../basics/wording.ts";
import type { Report } from "../../check/report.ts";
import { displayDate } from "../../history/naming.ts";
import type { Column } from "../../table/column.ts";
import type { WithRows } from "../cells.ts";
import { arithmetic, layerTitle, readAs, rowChanges, sinceLastRun, unchecked } from "../describe.ts";
import type { Exported } from "../exporter.ts";
import { flaggedRows } from "../rows.ts";
import type { Style } from "./parts.ts";
import { EXCEL_LIMITS, type Row, type Sheet, Workbook } from "./workbook.ts";

const WIDTHS = { min: 9, max: 40, filterButton: 4 };

/** A summary, the findings, the rules, and every flagged row with its bad cells coloured. */
export async function excelReport(exported: Exported, book = new Workbook()): Promise<Blob> {
  const { report, cells } = exported;
  const rowSheet = cells && flaggedSheet({ ...exported, cells });
  const others = [findingsSheet(report), ...(rowSheet ? [rowSheet] : []), ...rulesSheet(report)].flatMap(
    (sheet) => book.add(sheet),
  );
  const lostColumns = (rowSheet?.widths.length ?? 0) - EXCEL_LIMITS.columns;
  const leftOut = [
    report.omissions ?? [],
    cells ? [] : "The flagged rows, since the run's file was not open.",
    book.cutCells > 0
      ? `The end of ${count(book.cutCells, "text")} past Excel's ${formatNumber(EXCEL_LIMITS.characters)} characters.`
      : [],
    lostColumns > 0 ? `The last ${count(lostColumns, "column")}, for which Excel has no room.` : [],
  ].flat();
  // The summary comes first but is written last, when it is known what did not fit.
  return book.finish([...book.add(summarySheet(report, leftOut)), ...others]);
}

function summarySheet(report: Report, leftOut: readonly string[]): Sheet {
  const { dataset, date, source, columns, score, verdict, passed, dimensions, layers } = report;
  const line = (label: string, text: string | undefined, style: Style = "prose"): Row[] =>
    text === undefined ? [] : [{ cells: [label, text], styleAt: (at) => (at === 0 ? "label" : style) }];
  const gap = { cells: [] };
  const rows: Row[] = [
    { cells: [dataset], styleAt: () => "title" },
    gap,
    ...line("Verdict", `${verdict}. Score ${score}.`, passed ? "passed" : "failed"),
    ...line("Arithmetic", arithmetic(report)),
    ...line("Changes", sinceLastRun(report)),
    ...line("Rows", rowChanges(report)),
    ...[...leftOut, ...unchecked(report)].flatMap((text) => line("Left out", text)),
    gap,
    ...line("Date", displayDate(date)),
    ...line("File", `${source.name}: ${count(source.rows, "row")}, ${count(columns.length, "column")}`),
    ...line("Read as", readAs(source)),
    gap,
    ...Object.entries(dimensions).flatMap(([name, value]) => line(capitalize(name), percent(value / 100))),
    gap,
    ...layers.flatMap(({ layer, message }) => line(layerTitle(layer), message)),
  ];
  return { name: "Summary", widths: [16, 100], rows };
}

const FINDINGS_HEAD = ["#", "Finding", "Columns", "Rows", "Importance", "Points", "Layer", "Status", "Note"];
const FINDINGS_PROSE = ["Finding", "Columns", "Note"];

const findingsSheet = ({ findings }: Report): Sheet => ({
  name: "Findings",
  head: FINDINGS_HEAD,
  widths: [6, 80, 24, 10, 15, 10, 12, 12, 30],
  rows: findings.map(({ message, columns, rows, importance, points, layer, status, decision }, at) => ({
    cells: [
      at + 1,
      message,
      columns.join(", "),
      rows,
      importance,
      points,
      layerTitle(layer),
      status,
      decision?.note,
    ],
    styleAt: (column) => (FINDINGS_PROSE.includes(FINDINGS_HEAD[column]) ? "prose" : undefined),
  })),
});

function rulesSheet({ rules }: Report): Sheet[] {
  const rows = rules.map(
    ({ name, sentence, status, checked, failed, message }): Row => ({
      cells: [name, sentence, status, checked, failed, message],
      styleAt: (column) => (column === 2 ? (status === "passed" ? "passed" : "failed") : "prose"),
    }),
  );
  const head = ["Rule", "Demands", "Status", "Checked", "Failed", "Error"];
  return rows.length > 0 ? [{ name: "Rules", head, widths: [36, 60, 11, 12, 11, 40], rows }] : [];
}

function flaggedSheet(exported: WithRows): Sheet {
  const { head, rows } = flaggedRows(exported);
  const widthOf = ({ name, texts }: Column) => {
    const usual = (1.3 * texts.bytes.length) / Math.max(1, texts.size - 1) + 2;
    return Math.ceil(Math.min(WIDTHS.max, Math.max(WIDTHS.min, usual, name.length + WIDTHS.filterButton)));
  };
  function* styled(): Generator<Row> {
    for (const { cells, isFlagged } of rows)
      yield {
        cells,
        styleAt: (at) => (isFlagged[at] ? "flagged" : at === 2 || at === 3 ? "prose" : undefined),
      };
  }
  const widths = [9, 9, 60, 28, ...exported.cells.table.columns.map(widthOf)].slice(0, head.length);
  return { name: "Flagged rows", head, widths, pinnedColumns: 2, rows: styled() };
}
