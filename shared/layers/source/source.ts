import { count, formatNumber, list, plural, quote } from "../../basics/wording.ts";
import { type Detection, NO_FLAGS } from "../../findings/detection.ts";
import type { EvidenceOf } from "../../findings/evidence.ts";
import { reachOfShare } from "../../findings/finalize.ts";
import type { FindingKinds } from "../../findings/vocabulary.ts";
import { displayDate } from "../../history/naming.ts";
import type { PastRun } from "../../history/past.ts";
import { displayValue } from "../../profile/display.ts";
import { codesByOutline } from "../../profile/outlines.ts";
import type { ColumnProfile, Profile } from "../../profile/profile.ts";
import { cellAt, rowsWith } from "../../table/column.ts";
import { contentOf } from "../content.ts";
import { bar, quoteCell, rowNumber, suchAs, valueBars, valuesIn } from "../explain.ts";
import type { Context } from "../layer.ts";

/** It takes this many deliveries to say that they always differ. */
const MIN_DELIVERIES = 3;
const SHOWN_ROWS = 2;
const SHOWN_COLUMNS = 12;
const LONGEST_CELL = 40;

const ofSource = (kind: FindingKinds["source"]) =>
  ({ layer: "source", kind, columns: [], importance: "high", flags: NO_FLAGS }) as const;

/** What is wrong with the file as a file. It cannot be turned off. */
export function sourceDetections(context: Context): Detection[] {
  const { table } = context;
  return [
    noRows(context),
    fieldCount(table),
    unclosedQuote(table),
    badLines(context),
    wrongTotal(table),
    repeated(context),
    ...table.columns.flatMap((column) => [undecodable(column, table), ambiguous(column)]),
  ].filter((detection) => detection !== undefined);
}

function noRows({ table, date }: Context): Detection | undefined {
  if (table.rows > 0) return undefined;
  const explanation = {
    headline: "The file has no rows",
    example: `, only the names of ${count(table.columns.length, "column")}.`,
  };
  return { ...ofSource("noRows"), reach: 5, seen: date, explain: () => explanation };
}

function fieldCount(table: Profile): Detection | undefined {
  const { shortRows, longRows } = table.flaws;
  if (shortRows.length + longRows.length === 0) return undefined;
  const long = new Set(longRows);
  return {
    ...onRows("fieldCount", table, [...shortRows, ...longRows]),
    explain(rows) {
      const amounts = new Set(Array.from(rows, (row) => (long.has(row) ? "too many" : "too few")));
      const outcome = long.has(rows[0])
        ? "Its surplus is kept in the last column"
        : "Its last columns are left empty";
      return {
        headline: `${count(rows.length, "row has", "rows have")} ${list([...amounts].sort(), "or")} fields`,
        example: `${suchAs(rows)}line ${formatNumber(table.lines[rows[0]])}. ${outcome}.`,
        evidence: linesAround(table, rows),
      };
    },
  };
}

function unclosedQuote(table: Profile): Detection | undefined {
  if (table.flaws.unclosedQuotes.length === 0) return undefined;
  return {
    ...onRows("unclosedQuote", table, table.flaws.unclosedQuotes),
    explain: (rows) => ({
      headline: `${count(rows.length, "row opens", "rows open")} a quote that never closes`,
      example: `${suchAs(rows)}line ${formatNumber(table.lines[rows[0]])}. The quote was read as text.`,
      evidence: linesAround(table, rows),
    }),
  };
}

const onRows = (kind: FindingKinds["source"], table: Profile, rows: number[]) => ({
  ...ofSource(kind),
  flags: { rows: Int32Array.from(rows).sort(), columns: [] },
  seen: contentOf(table.columns),
});

function linesAround(table: Profile, rows: Int32Array): EvidenceOf<"lines"> {
  const near = new Set([...rows.subarray(0, SHOWN_ROWS)].flatMap((row) => [row - 1, row, row + 1]));
  const columns = table.columns.slice(0, SHOWN_COLUMNS);
  return {
    kind: "lines",
    lines: [...near]
      .filter((row) => row >= 0 && row < table.rows)
      .map((row) => ({
        line: table.lines[row],
        cells: columns.map((column) => cellAt(column, row)?.slice(0, LONGEST_CELL) ?? null),
        isFlagged: rows.includes(row),
      })),
  };
}

function badLines({ table, fingerprint }: Context): Detection | undefined {
  const lines = table.flaws.badLines;
  if (lines.length === 0) return undefined;
  return {
    ...ofSource("badLine"),
    reach: reachOfShare(lines.length / (lines.length + table.rows)),
    seen: fingerprint,
    explain: () => ({
      headline: `${count(lines.length, "line is no JSON record and was", "lines are no JSON records and were")} skipped`,
      example: `: ${plural(lines.length, "line", "lines")} ${list(lines.map(formatNumber))}.`,
      evidence: {
        kind: "bars",
        of: "rows",
        bars: [bar("Read", table.rows, false), bar("Skipped", lines.length, true)],
      },
    }),
  };
}

function wrongTotal(table: Profile): Detection | undefined {
  if (!table.flaws.wrongTotal) return undefined;
  const { column, stated, sum } = table.flaws.wrongTotal;
  return {
    ...onRows("total", table, [table.rows - 1]),
    reach: 1,
    explain: (rows) => ({
      headline: "The last row looks like a total but does not add up",
      example: `: it gives ${formatNumber(stated)} for ${quote(column)}, where the rows above sum to ${formatNumber(sum)}. It was kept as data.`,
      evidence: linesAround(table, rows),
    }),
  };
}

function repeated({ past, fingerprint, date, table }: Context): Detection | undefined {
  const firstCopy = past.runs.findLastIndex((run) => run.fingerprint !== fingerprint) + 1;
  const before = past.runs.slice(0, firstCopy + 1).map((run) => run.fingerprint);
  const alwaysDiffered =
    before.length >= MIN_DELIVERIES &&
    before.every((print, at) => print !== before[at - 1] || wasFlagged(past.runs[at]));
  if (firstCopy === past.runs.length || !alwaysDiffered || table.rows === 0) return undefined;
  const explanation = {
    headline: "This file holds exactly the same data as the one before",
    example: `, of ${displayDate(past.runs[firstCopy].date)}. Earlier deliveries always differed, so it may have been sent twice.`,
  };
  return { ...ofSource("repeated"), reach: 3, seen: date, explain: () => explanation };
}

const wasFlagged = ({ findings, accepted }: PastRun) =>
  findings.some((finding) => finding.kind === "repeated" && !accepted.includes(finding));

function undecodable(column: ColumnProfile, { read }: Profile): Detection | undefined {
  const encoder = new TextEncoder();
  // UTF-8 is kept as the file had it, so there a replacement character that the file itself holds can be told apart.
  const isFromFile = (code: number) =>
    read.encoding === "utf-8" &&
    encoder.encode(column.texts.at(code)).join() === column.texts.bytesAt(code).join();
  const codes = codesByOutline(column.outlines, (outline) => outline.includes("\uFFFD")).filter(
    (code) => !isFromFile(code),
  );
  if (codes.length === 0 || !read.encoding) return undefined;
  return {
    ...ofSource("encoding"),
    columns: [column.name],
    flags: { rows: rowsWith(column, codes), columns: [column] },
    seen: contentOf([column]),
    explain: (rows) => ({
      headline: `${valuesIn(rows, column)} ${plural(rows.length, "holds", "hold")} bytes that are not ${read.encoding}`,
      example: `${suchAs(rows)}${quoteCell(column, rows[0])} in ${rowNumber(rows[0])}. Choose the file's encoding under “Read as”, or with read.encoding in a plan.`,
      evidence: valueBars(column, rows),
    }),
  };
}

export const DATE_ORDER_NAMES = { mdy: "month first", dmy: "day first", ymd: "year first" };
const MARK_NAMES = { ".": "with a decimal point", ",": "with a decimal comma" };

function ambiguous(column: ColumnProfile): Detection | undefined {
  const { alternativeParse, values, texts, dateOrder, decimal = "." } = column;
  if (!alternativeParse || column.type === "text") return undefined;
  const code = values.findIndex((value, at) => Math.abs(value - alternativeParse.values[at]) > 0);
  const parses = `${quote(texts.at(code))} could be ${displayValue(column, values[code])} or ${displayValue(column, alternativeParse.values[code])}`;
  const [what, taken, setting] = dateOrder
    ? ["dates", DATE_ORDER_NAMES[dateOrder], "date order under “Read as”, or with read.dateOrder in a plan"]
    : ["numbers", MARK_NAMES[decimal], "decimal mark under “Read as”, or with read.decimal in a plan"];
  return {
    ...ofSource("ambiguous"),
    columns: [column.name],
    importance: "low",
    reach: 1,
    seen: taken,
    explain: () => ({
      headline: `The ${what} in ${quote(column.name)} can be read in two ways`,
      example: `: ${parses}. They were read ${taken}; setting the ${setting} ends the doubt.`,
    }),
  };
}
