import { sum } from "../../basics/lists.ts";
import { isPlaceholder } from "../../parse/words.ts";
import type { Column } from "../../table/column.ts";
import type { Flaws } from "../table.ts";
import type { Figures, Tally } from "./figures.ts";
import { filled, kindOf, matchOf } from "./kinds.ts";
import type { Lines } from "./lines.ts";

// A row may equal the sum of those above it by chance, so each match is weighed by its odds, as a power of ten.

/** What each sign that a row is no record adds. */
export const SIGN_ODDS = 2;
const MAX_TERM_ODDS = 4;
/** A wrong total is within this share of the sum, unless it calls itself a total. */
const NEAR_SHARE = 0.25;
/** A row with more words of its own, such as a name and an address, is a record. */
const MAX_LABELS = 3;
/** Even with a subtotal for each record, fewer rows than this are totals. */
const USUAL_SHARE = 0.7;
/** Tips a table that is too small for arithmetic to decide. */
const TOTAL_WORD = /\b(?:sub-?)?(?:totals?|sum|summe|gesamt(?:summe)?|totaal|totale|totalt)\b/i;

/** A row's number in one column, beside the tally of a group of rows above it. */
export interface Claim {
  column: Figures;
  row: number;
  stated: number;
  tally: Tally;
}

export const claimsOf = (columns: readonly Figures[], row: number, tallies: readonly Tally[]): Claim[] =>
  columns
    .map((column, at) => ({ column, row, stated: column.valueAt(row), tally: tallies[at] }))
    .filter(({ stated, tally }) => !Number.isNaN(stated) && tally.count > 0);

function states({ column, row, stated }: Claim, value: number): boolean {
  const error = Math.abs(stated - value) - Math.abs(stated) * 1e-12;
  return error <= 0.5 && error <= column.unitAt(row) / 2;
}

export const addsUp = (claim: Claim): boolean => states(claim, claim.tally.sum);

const isLarge = ({ stated, tally }: Claim) => tally.terms > 1 && Math.abs(stated) > tally.largest;

/** A margin or an average lies among the values, and a count is that of the rows. */
const isExplained = ({ stated, tally }: Claim) =>
  (stated >= tally.min && stated <= tally.max) || stated === tally.count || stated === tally.count + 1;

/** The odds that a row is the total of a group, where it is wrong if it does not add up, and whether it may well add up by chance. */
export function oddsOfTotal(
  lines: Lines,
  claims: readonly Claim[],
): { odds: number; wrong?: Flaws["wrongTotal"]; mayBeChance?: boolean } {
  // Zeros add up in any rows.
  const right = claims.filter((claim) => claim.tally.terms > 0 && addsUp(claim));
  const unexplained = claims.filter((claim) => !right.includes(claim) && !isExplained(claim));
  const large = unexplained.filter(isLarge);
  if (right.length + large.length === 0 || unexplained.length - large.length > right.length)
    return { odds: 0 };
  // The total of one row repeats it. Any two rows agree in a column that never changes.
  if (unexplained.length > 0 && claims.every(({ tally }) => tally.count === 1)) return { odds: 0 };

  const near = large.filter(
    ({ stated, tally }) => Math.abs(stated - tally.sum) <= NEAR_SHARE * Math.abs(tally.sum),
  );
  const { row } = claims[0];
  if (describesThing(lines, row)) return { odds: 0 };
  const labels = totalWordsIn(lines, row);
  const isNamed = labels.length > 0;
  if (right.length + near.length === 0 && !isNamed) return { odds: 0 };
  const signs = oddness(lines, row);
  const isOdd = signs > 0;
  if (!isOdd && isCategory(lines, row)) return { odds: 0 };

  const digits = right
    .filter(({ tally }) => tally.terms > 1)
    .map(({ column, stated }) => Math.log10(1 + Math.abs(stated) / column.unitAt(row)));
  const terms = Math.max(2, ...[...right, ...near].filter(isLarge).map(({ tally }) => tally.terms));
  const odds = sum(digits) + Math.min(MAX_TERM_ODDS, (terms - 2) / 2) + SIGN_ODDS * (signs + Number(isNamed));
  const [off] = [...near, ...large];
  // “Total Recall” may be a title, but the word alone is a label.
  if (!off)
    return {
      odds: odds + Number(labels.some((label) => !/\s/.test(label))),
      // Columns often go together, as hours and pay do, so a sum of two rows may well hold in several.
      mayBeChance: !isNamed && (right.length === 1 || terms === 2),
    };
  // Many an outlier is about as large as the rest together, so there must be another sign.
  const isTotal = isOdd || isNamed || right.length + near.length > 1;
  const wrong = { row, column: off.column.name, stated: off.stated, sum: off.tally.sum };
  return { odds: isTotal ? odds + Number(isNamed) : 0, wrong };
}

/** A total has a label or two, and otherwise the words of its group. A row with more words of its own is a record. */
function describesThing({ at, table }: Lines, row: number): boolean {
  const ownWords = at(row).cells.filter(
    (cell, column) =>
      table.columns[column].codes[row] !== table.columns[column].codes[row - 1] &&
      /\p{L}/u.test(cell ?? "") &&
      !isPlaceholder(cell ?? ""),
  );
  return new Set(ownWords).size > MAX_LABELS;
}

/** The cells of a row that call it a total, and are not what most of their column says. */
function totalWordsIn({ table, at }: Lines, row: number): string[] {
  const isUsual = ({ counts, codes }: Column) => counts[codes[row]] > Math.max(1, USUAL_SHARE * table.rows);
  return filled(
    at(row).cells.filter((cell, column) => TOTAL_WORD.test(cell ?? "") && !isUsual(table.columns[column])),
  );
}

const MEASURES: ((tally: Tally) => number)[] = [
  (tally) => tally.sum / tally.count,
  (tally) => tally.min,
  (tally) => tally.max,
  (tally) => tally.count,
];

/** Whether a row gives the average, least, most or count of a group, under a label of its own. */
export function isMeasure(lines: Lines, claims: readonly Claim[]): boolean {
  const { at, body } = lines;
  const measures = (measure: (tally: Tally) => number) =>
    claims.every((claim) => states(claim, measure(claim.tally)));
  return (
    claims.length > 0 &&
    MEASURES.some(measures) &&
    !describesThing(lines, claims[0].row) &&
    at(claims[0].row).cells.some((cell, column) => kindOf(cell) === "word" && !body.fits(column, cell))
  );
}

/** 1 if it leaves out what records have, or has words where they have numbers or dates. Records follow gaps too, so that is half a sign. */
export function oddness({ at, body, followsGap }: Lines, row: number): number {
  const isMissing = (cell: string | null, column: number) =>
    body.kinds[column] !== "number" &&
    kindOf(cell) === "blank" &&
    body.valuesOf(column).length >= 0.7 * body.rows.length;
  if (at(row).cells.some(isMissing) || matchOf(at(row), body.kinds).unlike > 0) return 1;
  return followsGap(row) ? 0.5 : 0;
}

/** In a table of statistics “both sexes” is a category like any other, and all its labels recur. */
function isCategory({ table, body }: Lines, row: number): boolean {
  const labels = table.columns.filter((_, at) => body.kinds[at] !== "number");
  return labels.length > 1 && labels.every(({ counts, codes }) => counts[codes[row]] > 1);
}
