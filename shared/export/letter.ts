import { groupBy } from "../basics/lists.ts";
import { count, formatNumber, quote, shorten, visible } from "../basics/wording.ts";
import type { Finding } from "../check/report.ts";
import { displayDate } from "../history/naming.ts";
import { cellAt, cellsOfRow } from "../table/column.ts";
import type { Exported } from "./exporter.ts";
import { sheetLines } from "./sheet-lines.ts";
import { hasRowsToCorrect, toCorrect } from "./to-correct.ts";

// A message for whoever sent the file. It has no points, accepted findings or notes of the user's.

const LISTED_ROWS = 8;
const LISTED_FINDINGS = 15;

export function letterOf(exported: Exported): string {
  const { report, cells, hidesValues } = exported;
  const { source, previous } = report;
  const findings = toCorrect(report);
  const lines = cells && sheetLines(cells.table);
  const opening = `Thank you for ${quote(source.name)}.`;
  const items = findings.slice(0, LISTED_FINDINGS).map((finding, at) => {
    const since = finding.since ? ` This has been so since ${displayDate(finding.since)}.` : "";
    const demand = report.rules.find(({ name }) => name === finding.rule)?.sentence;
    const what =
      finding.rows === 0 ? finding.message : [`${finding.headline}.`, demand].filter(Boolean).join(" ");
    return [
      `${at + 1}. ${what}${since}`,
      ...placesOf(exported, finding, lines).map((place) => `   - ${place}`),
    ].join("\n");
  });
  const mended =
    previous?.gone
      .filter(({ layer, wasFree }) => layer !== "adaptive" && !wasFree)
      .map(({ headline }) => `- ${headline}.`) ?? [];
  const paragraphs = [
    "Hello,",
    findings.length > 0
      ? `${opening} Could you correct the following and send it again?`
      : `${opening} There is nothing to correct.`,
    ...items,
    findings.length > LISTED_FINDINGS &&
      `There are ${count(findings.length - LISTED_FINDINGS, "smaller matter")} besides.`,
    cells &&
      !hidesValues &&
      hasRowsToCorrect(report) &&
      "The attached workbook has all the rows concerned. Lines are as a spreadsheet shows them.",
    mended.length > 0 && `Mended since last time, thank you:\n${mended.join("\n")}`,
    "Kind regards",
  ];
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}

/** A finding's first rows, each by its key and line, with what it holds. */
function placesOf(
  { report, cells, hidesValues }: Exported,
  finding: Finding,
  lines?: ArrayLike<number>,
): string[] {
  const flags = cells?.flags.get(finding.id);
  const { columns: shown, rows: examples } = finding.examples;
  const rows = examples.slice(0, LISTED_ROWS).map(({ row, line: inFile, cells: stored, suggestion }) => {
    const line = lines?.[row - 1] ?? inFile;
    const textOf = (name: string) => {
      const column = cells?.table.columns.find((other) => other.name === name);
      return column && flags
        ? cellAt(column, row - 1)
        : stored[shown.findIndex((other) => other.name === name)];
    };
    if (hidesValues) return `line ${formatNumber(line)}`;
    const key = (report.key?.columns ?? []).flatMap((name) =>
      textOf(name) ? `${visible(name)} ${visible(shorten(textOf(name) ?? "", 60))}` : [],
    );
    const held = finding.columns.length === 1 && textOf(finding.columns[0]);
    const value = held ? `: ${quote(held)}${suggestion ? `, perhaps ${quote(suggestion)}` : ""}` : "";
    return [...key, `line ${line}`].join(", ") + value;
  });
  return finding.rows > rows.length && rows.length > 0
    ? [...rows, `and ${formatNumber(finding.rows - rows.length)} more`]
    : rows;
}

/** The rows that the letter is about, each with what to correct. Undefined where there are none, or they are not at hand. */
export async function letterWorkbook({ report, cells, hidesValues }: Exported): Promise<Blob | undefined> {
  const flagged = toCorrect(report).flatMap((finding) => {
    const flags = cells?.flags.get(finding.id);
    return Array.from(flags?.rows ?? [], (row) => ({ row, finding, columns: flags?.columns ?? [] }));
  });
  if (!cells || hidesValues || flagged.length === 0) return undefined;
  const { table } = cells;
  const lines = sheetLines(table);
  const byRow = [...groupBy(flagged, ({ row }) => row)].sort(([a], [b]) => a - b);
  function* rows() {
    for (const [row, faults] of byRow) {
      const isFlagged = (at: number) => faults.some(({ columns }) => columns.includes(table.columns[at - 2]));
      yield {
        cells: [
          lines[row],
          faults.map(({ finding }) => finding.headline).join("; "),
          ...cellsOfRow(table, row),
        ],
        styleAt: (at: number) => (isFlagged(at) ? ("flagged" as const) : undefined),
      };
    }
  }
  const book = new (await import("./excel/workbook.ts")).Workbook();
  const head = ["Line", "To correct", ...table.columns.map(({ name }) => name)];
  return book.finish(
    book.add({
      name: "Rows",
      head,
      widths: head.map((_, at) => (at === 1 ? 60 : 16)),
      pinnedColumns: 1,
      rows: rows(),
    }),
  );
}
