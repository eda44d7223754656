import { count, formatNumber } from "../../basics/wording.ts";
import type { Report } from "../../check/report.ts";
import type { Column } from "../../table/column.ts";
import type { WithRows } from "../cells.ts";
import { layerTitle } from "../describe.ts";
import { flaggedRows } from "../rows.ts";
import type { Style } from "./parts.ts";
import { EXCEL_LIMITS, type Row, type Sheet, type Workbook } from "./workbook.ts";

// The sheets that the workbooks of a run and of a delivery share.

const WIDTHS = { min: 9, max: 40, filterButton: 4 };

/** A labelled line of a summary, if there is anything to say. */
export const line = (label: string, text: string | undefined, style: Style = "prose"): Row[] =>
  text === undefined ? [] : [{ cells: [label, text], styleAt: (at) => (at === 0 ? "label" : style) }];

/** Paragraphs of lines under a title, with a gap between them. */
export const summarySheet = (title: string, ...paragraphs: Row[][]): Sheet => ({
  name: "Summary",
  widths: [16, 100],
  rows: [
    { cells: [title], styleAt: () => "title" },
    ...paragraphs.flatMap((rows) => [{ cells: [] }, ...rows]),
  ],
});

/** What did not fit in Excel, once these sheets have been added. */
export function cutFrom(book: Workbook, sheets: readonly Sheet[]): string[] {
  const lostColumns = Math.max(0, ...sheets.map(({ widths }) => widths.length - EXCEL_LIMITS.columns));
  return [
    book.cutCells > 0
      ? `The end of ${count(book.cutCells, "text")} past Excel's ${formatNumber(EXCEL_LIMITS.characters)} characters.`
      : [],
    lostColumns > 0 ? `The last ${count(lostColumns, "column")}, for which Excel has no room.` : [],
  ].flat();
}

const FINDINGS_HEAD = ["#", "Finding", "Columns", "Rows", "Importance", "Points", "Layer", "Status", "Note"];
const FINDINGS_PROSE = ["Finding", "Columns", "Note"];

export const findingsSheet = ({ findings }: Report): Sheet => ({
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

export function rulesSheet({ rules }: Report): Sheet {
  const rows = rules.map(
    ({ name, sentence, status, checked, failed, message }): Row => ({
      cells: [name, sentence, status, checked, failed, message],
      styleAt: (column) => (column === 2 ? (status === "passed" ? "passed" : "failed") : "prose"),
    }),
  );
  const head = ["Rule", "Demands", "Status", "Checked", "Failed", "Error"];
  return { name: "Rules", head, widths: [36, 60, 11, 12, 11, 40], rows };
}

export function flaggedSheet(exported: WithRows): Sheet {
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
