import { groupBy } from "../basics/lists.ts";
import { count, formatNumber, plural, quote, shorten, visible } from "../basics/wording.ts";
import type { Finding } from "../check/report.ts";
import { sheetLines } from "../findings/sheet-lines.ts";
import { displayDate } from "../history/naming.ts";
import { cellAt, cellsOfRow } from "../table/column.ts";
import type { Sheet } from "./excel/workbook.ts";
import type { Exported, ExportedDelivery } from "./exporter.ts";
import { hasRowsToCorrect, toCorrect } from "./to-correct.ts";

// A message for whoever sent the file. It has no points, accepted findings or notes of the user's.

/** The characters before a difference that help to find it. */
const LEAD_IN = 16;
const LISTED_ROWS = 8;
const LISTED_FINDINGS = 15;

/** A sentence on something to correct, and where it is. */
interface Matter {
  what: string;
  places?: string[];
}

/** What is to be said of one table, or of a delivery as a whole. */
interface Part {
  heading?: string;
  matters: Matter[];
  unlisted?: number;
  mended?: string[];
  hasRows?: boolean;
  isPartlyChecked?: boolean;
}

export const letterOf = (exported: Exported): string =>
  letter(exported.report.source.name, [partOf(exported)]);

export function deliveryLetter({ dataset, tables, missing, damaged }: ExportedDelivery): string {
  // Why a file cannot be read is worded for Assay's user, with remedies that the sender lacks.
  const matters = [
    ...missing.map((name) => ({ what: `The table ${quote(name)} did not come.` })),
    ...damaged.map(({ name }) => ({ what: `${quote(name)} could not be read.` })),
  ];
  return letter(dataset, [{ matters }, ...tables.map((table) => partOf(table, table.name))]);
}

function letter(subject: string, parts: readonly Part[]): string {
  const mended = parts.flatMap((part) => part.mended ?? []);
  const faulty = parts.filter(({ matters }) => matters.length > 0);
  const allClear = parts.some(({ isPartlyChecked }) => isPartlyChecked)
    ? "Not all of it is checked yet. So far there is nothing to correct."
    : "There is nothing to correct.";
  let number = 0;
  const paragraphs = [
    "Hello,",
    `Thank you for ${quote(subject)}. ${faulty.length > 0 ? "Could you correct the following and send it again?" : allClear}`,
    ...faulty.flatMap(({ heading, matters, unlisted = 0 }) => [
      heading,
      ...matters.map(({ what, places = [] }) => [`${++number}. ${what}`, ...places].join("\n   - ")),
      unlisted > 0 && `There ${plural(unlisted, "is", "are")} ${count(unlisted, "smaller matter")} besides.`,
    ]),
    parts.some(({ hasRows }) => hasRows) &&
      "The attached workbook has all the rows concerned. Lines are as a spreadsheet shows them.",
    mended.length > 0 && ["Mended since last time, thank you:", ...mended].join("\n- "),
    "Kind regards",
  ];
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}

function partOf(exported: Exported, table?: string): Part {
  const { report, cells, hidesValues } = exported;
  const findings = toCorrect(report);
  const lines = cells && findings.length > 0 ? sheetLines(cells.table) : undefined;
  const matters = findings.slice(0, LISTED_FINDINGS).map((finding) => {
    const since = finding.since ? ` This has come up in every file since ${displayDate(finding.since)}.` : "";
    const demand = report.rules.find(({ name }) => name === finding.rule)?.sentence;
    const what =
      finding.rows === 0 ? finding.message : [`${finding.headline}.`, demand].filter(Boolean).join(" ");
    return { what: what + since, places: placesOf(exported, finding, lines) };
  });
  const heading = table === undefined ? undefined : `In ${quote(table)}:`;
  return {
    heading,
    matters,
    unlisted: findings.length - matters.length,
    mended: report.previous?.gone
      .filter(({ layer, wasFree }) => layer !== "adaptive" && !wasFree)
      .map(({ headline }) => (heading ? `${heading} ${headline}.` : `${headline}.`)),
    isPartlyChecked: [...report.layers, ...report.rules].some(({ status }) => status === "error"),
    hasRows: cells && !hidesValues && hasRowsToCorrect(report),
  };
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
    const value = held ? `: ${suggestion ? withSuggestion(held, suggestion) : quote(held)}` : "";
    return [...key, `line ${line}`].join(", ") + value;
  });
  return finding.rows > rows.length && rows.length > 0
    ? [...rows, `and ${formatNumber(finding.rows - rows.length)} more`]
    : rows;
}

/** Long texts are quoted from shortly before they differ, or both would read the same. */
function withSuggestion(held: string, suggestion: string): string {
  const [old, mended] = [[...held], [...suggestion]];
  const differing = old.findIndex((character, at) => character !== mended[at]);
  const start = (differing < 0 ? old.length : differing) - LEAD_IN;
  const excerpt = (text: string[]) =>
    quote(start > LEAD_IN ? `…${text.slice(start).join("")}` : text.join(""));
  return `${excerpt(old)}, perhaps ${excerpt(mended)}`;
}

/**
 * The rows that the letter is about, each with what to correct, on a sheet for each table. Undefined where there are
 * none, or they are not at hand.
 */
export async function letterWorkbook(exported: Exported | ExportedDelivery): Promise<Blob | undefined> {
  const sheets =
    "tables" in exported
      ? exported.tables.flatMap((table) => rowsSheet(table, `Rows of ${table.name}`))
      : rowsSheet(exported, "Rows");
  if (exported.hidesValues || sheets.length === 0) return undefined;
  const book = new (await import("./excel/workbook.ts")).Workbook();
  return book.finish(sheets.flatMap((sheet) => book.add(sheet)));
}

function rowsSheet({ report, cells }: Exported, name: string): Sheet[] {
  const flagged = toCorrect(report).flatMap((finding) => {
    const flags = cells?.flags.get(finding.id);
    return Array.from(flags?.rows ?? [], (row) => ({ row, finding, columns: flags?.columns ?? [] }));
  });
  if (!cells || flagged.length === 0) return [];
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
  const head = ["Line", "To correct", ...table.columns.map((column) => column.name)];
  return [{ name, head, widths: head.map((_, at) => (at === 1 ? 60 : 16)), pinnedColumns: 1, rows: rows() }];
}
