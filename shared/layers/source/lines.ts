import { count, formatNumber, list, plural, quote, shorten } from "../../basics/wording.ts";
import type { Detection } from "../../findings/detection.ts";
import type { EvidenceOf } from "../../findings/evidence.ts";
import { reachOfShare } from "../../findings/finalize.ts";
import type { FindingKinds } from "../../findings/vocabulary.ts";
import { rowsIn } from "../../profile/basic.ts";
import { codesByOutline } from "../../profile/outlines.ts";
import type { Profile } from "../../profile/profile.ts";
import { isCaptionLine } from "../../read/table.ts";
import { cellAt } from "../../table/column.ts";
import { contentOf } from "../content.ts";
import { bar, suchAs } from "../explain.ts";
import type { Context } from "../layer.ts";
import { noteOfSource, ofSource } from "./detection.ts";

const SHOWN_ROWS = 2;
const SHOWN_COLUMNS = 12;
const LONGEST_CELL = 40;

// Findings about lines that are not the records that they should be.

export function fieldCount(table: Profile): Detection | undefined {
  const { shortRows, longRows } = table.flaws;
  if (shortRows.length + longRows.length === 0) return undefined;
  const long = new Set(longRows);
  return {
    ...onRows("fieldCount", table, [...shortRows, ...longRows]),
    isFatal: table.read.strict,
    // Some programs leave out the empty fields at the end of every row.
    standing:
      !table.read.strict && longRows.length === 0 && shortRows.length > table.rows / 2 ? "note" : undefined,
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

export function unclosedQuote(table: Profile): Detection | undefined {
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
        cells: columns
          .map((column) => cellAt(column, row))
          .map((cell) => cell && shorten(cell, LONGEST_CELL)),
        isFlagged: rows.includes(row),
      })),
  };
}

export function badLines({ table, fingerprint }: Context): Detection | undefined {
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

export function wrongTotal(table: Profile): Detection | undefined {
  if (!table.flaws.wrongTotal) return undefined;
  const { row, column, stated, sum } = table.flaws.wrongTotal;
  return {
    ...onRows("total", table, [row]),
    reach: 1,
    explain: (rows) => ({
      headline: `${row === table.rows - 1 ? "The last row" : `Line ${formatNumber(table.lines[row])}`} looks like a total but does not add up`,
      example: `: it gives ${formatNumber(stated)} for ${quote(column)}, where the rows above sum to ${formatNumber(sum)}. It was kept as data.`,
      evidence: linesAround(table, rows),
    }),
  };
}

export function leftOut({ table }: Context): Detection | undefined {
  const lines = table.flaws.leftOut;
  if (lines.length === 0) return undefined;
  const labels = table.skipped.filter(({ line }) => lines.includes(line)).map(({ label }) => label);
  return {
    ...ofSource("leftOut"),
    reach: reachOfShare(lines.length / (lines.length + table.rows)),
    seen: labels.join("\n"),
    explain: () => ({
      headline: `${count(lines.length, "line above the table looks like a record and was", "lines above the table look like records and were")} not checked`,
      example: `: ${plural(lines.length, "line", "lines")} ${list(lines.map(formatNumber))}. If the file holds two tables, save each as a file of its own, or choose the other's header row.`,
    }),
  };
}

export function doubtfulHeader({ flaws: { doubtfulHeader: line } }: Profile): Detection | undefined {
  if (line === undefined) return undefined;
  return {
    ...noteOfSource("leftOut"),
    subject: "header",
    seen: "",
    explain: () => ({
      headline: `Line ${formatNumber(line)} was taken for the header, and could be a record`,
      example: ". If the file has no header, say so under “Read as”, or with read.headerRow: 0 in a plan.",
    }),
  };
}

export function doubtfulTotal({ flaws: { doubtfulTotal: line }, skipped }: Profile): Detection | undefined {
  if (line === undefined) return undefined;
  return {
    ...noteOfSource("leftOut"),
    subject: "total",
    seen: skipped.find((skip) => skip.line === line)?.label ?? "",
    explain: () => ({
      headline: `Line ${formatNumber(line)} was taken for a total and not checked`,
      example:
        ", since it is the sum of the rows above. If it is a record, say so under “Read as”, or with read.dataLines in a plan.",
    }),
  };
}

export function captions({ skipped }: Profile): Detection | undefined {
  const lines = skipped.filter(isCaptionLine);
  if (lines.length === 0) return undefined;
  const numbers = list(lines.map(({ line }) => formatNumber(line)));
  return {
    ...noteOfSource("leftOut"),
    subject: "caption",
    seen: lines.map(({ label }) => label).join("\n"),
    explain: () => ({
      headline: `${plural(lines.length, `Line ${numbers} seems`, `Lines ${numbers} seem`)} to describe the columns, and ${plural(lines.length, "was", "were")} not checked`,
      example:
        ". To have a line checked as a record, say so under “Read as”, or with read.dataLines in a plan.",
    }),
  };
}

export function secondTable(table: Profile): Detection | undefined {
  const row = table.flaws.secondHeader;
  if (row === undefined) return undefined;
  return {
    ...onRows("secondTable", table, [row]),
    reach: 3,
    explain: (rows) => ({
      headline: `Another table seems to start on line ${formatNumber(table.lines[row])}`,
      example: ". Its lines were read as rows of the first. Save each table as a file of its own.",
      evidence: linesAround(table, rows),
    }),
  };
}

export function strayCells({ flaws }: Profile): Detection | undefined {
  if (!flaws.strayCells) return undefined;
  const { count: cells, first } = flaws.strayCells;
  return {
    ...ofSource("strayCells"),
    importance: "low",
    reach: 1,
    seen: first,
    explain: () => ({
      headline: `${count(cells, "cell lies", "cells lie")} far to the side of the table`,
      example: `${cells === 1 ? ": " : ", such as "}${first}. The empty columns between were left out. Clear what does not belong to the table.`,
    }),
  };
}

/** What could divide the fields of a line that was read as one value. */
const SEPARATORS = {
  commas: /,(?! )/,
  semicolons: /;/,
  tabs: /\t/,
  bars: /[|¦]/,
  "runs of spaces": / {2,}/,
  signs: /[~^§¤·]/,
};

export function oneColumn({ columns, rows }: Profile): Detection | undefined {
  if (columns.length !== 1 || rows === 0) return undefined;
  const [column] = columns;
  const [found] = Object.entries(SEPARATORS).filter(([, separator]) => {
    const parts = column.name.split(separator).length;
    const alike = codesByOutline(
      column.outlines,
      (outline) => outline.trim().split(separator).length >= parts,
    );
    return parts > 1 && rowsIn(column, alike) >= 0.8 * rows;
  });
  if (!found) return undefined;
  return {
    ...ofSource("oneColumn"),
    reach: 5,
    seen: column.name,
    explain: () => ({
      headline: `The file was read as one column, although its lines are divided by ${found[0]}`,
      example: ". Choose its delimiter and quote under “Read as”, or export it again.",
    }),
  };
}

/** A lone record seldom has so many fields. */
const WIDE_ROW = 30;

export function oneRow({ columns, rows, read }: Profile): Detection | undefined {
  if (read.format !== "json" || rows !== 1 || columns.length < WIDE_ROW) return undefined;
  return {
    ...ofSource("oneRow"),
    reach: 5,
    seen: "",
    explain: () => ({
      headline: `The file was read as one row of ${count(columns.length, "column")}`,
      example: '. If it holds a table, save that as a list of objects, such as [{"id": 1}, {"id": 2}].',
    }),
  };
}
