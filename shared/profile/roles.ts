import { lowerBound } from "../basics/indices.ts";
import { countBy, sum } from "../basics/lists.ts";
import { sortedNumbers } from "../basics/sort.ts";
import { namesDate } from "../parse/languages.ts";
import { shapeOf } from "../parse/shape.ts";
import { isDated, isNumeric } from "../parse/types.ts";
import { codesWhere } from "../table/column.ts";
import { commonestCodes } from "../table/commonest.ts";
import { rowsIn } from "./basic.ts";
import { isCoordinate, type KindName } from "./kinds.ts";
import { namesCode, namesId } from "./names.ts";
import { usualOutline } from "./outlines.ts";
import type { TypedColumn } from "./typing.ts";

export const ROLES = [
  "identifier",
  "code",
  "category",
  "measurement",
  "date",
  "year",
  "name",
  "prose",
  "empty",
] as const;
/** What a column is for, told from its values alone. Layers in auto choose their columns by it. */
export type Role = (typeof ROLES)[number];

/**
 * A trait must hold for this share of the rows, so that a column keeps its role when a quarter of its values are
 * bad.
 */
const MOST = 0.7;
/** Fewer values are all different by chance. */
const MIN_FOR_IDENTIFIER = 10;
/** The share of an identifier's distinct values that occur once. */
const SINGLE_SHARE = 0.85;
const MAX_CATEGORIES = 100;
const ROWS_PER_CATEGORY = 4;
const [ROWS_PER_CODE, ONE_FORM] = [20, 0.9];
const WORDS_IN_PROSE = 6;
const [FIRST_YEAR, LAST_YEAR] = [1800, 2100];
/** The highest whole number of each width. */
const WIDEST_VALUES = Float64Array.from({ length: 19 }, (_, digits) => 10 ** digits - 1).fill(-1, 0, 1);
/** Enough outlines to tell a column's character. */
const SAMPLED_OUTLINES = 2000;
/** A list or a record in one cell, which is as free in its form as prose is. */
const NESTED = /^(?:\[.*\]|\{".*\})$/s;

export function roleOf(column: TypedColumn, kind?: KindName): Role {
  if (column.present === 0) return "empty";
  if (isDated(column.majorityType) || column.majorityType === "time") return "date";
  if (column.majorityType === "boolean") return "category";
  if (isCoordinate(kind)) return "measurement";
  if (kind === "postcode") return "code";
  if (kind === "phone" || kind === "gtin" || kind === "isbn")
    return isNearlyUnique(column) ? "identifier" : "code";
  return isNumeric(column.majorityType) ? numberRole(column) : textRole(column);
}

function textRole(column: TypedColumn): Role {
  const { texts, counts } = column.outlines;
  const step = Math.ceil(texts.size / SAMPLED_OUTLINES);
  const common = Math.max(2, column.present / SAMPLED_OUTLINES);
  const sampled = [
    ...codesWhere(column.outlines, (outline) => outline % step === 0 || counts[outline] >= common),
  ];
  const weightOf = (outline: number) => counts[outline] * (counts[outline] >= common ? 1 : step);
  const filled = column.codes.length - column.nulls;

  const formats = countBy(sampled, (outline) => formatOf(texts.at(outline)), weightOf).filter(
    ([format]) => format,
  );
  if (sum(formats.slice(0, 3).map(([, rows]) => rows)) >= MOST * column.present) {
    return isNearlyUnique(column) ? "identifier" : "code";
  }
  if (hasFewValues(column)) return "category";
  const nested = sampled.filter((outline) => NESTED.test(texts.at(outline)));
  if (sum(nested.map(weightOf)) >= MOST * column.present) return "prose";
  const words = sum(
    sampled.map((outline) => weightOf(outline) * texts.at(outline).trim().split(/\s+/).length),
  );
  return words >= WORDS_IN_PROSE * filled ? "prose" : "name";
}

/** The shape of a value that is built to a format, as codes, phones and addresses of mail are. Words have none. */
function formatOf(outline: string): string {
  if (outline.includes("://") || NESTED.test(outline)) return "";
  if (/^[^\s@]+@[^\s@]+$/.test(outline)) return "@";
  const isWords = /[Xx]{3}[.,]? [Xx]{2}|[Xx]{2} [Xx]{3}/.test(outline);
  return outline.includes("0") && !isWords ? shapeOf(outline.trim(), false) : "";
}

function numberRole(column: TypedColumn): Role {
  const { values, counts, valid } = column;
  const rowsByWidth = new Float64Array(WIDEST_VALUES.length + 1);
  const [whole, rounded, years, least, most, distinct] = wholeNumbersIn(values, counts, rowsByWidth);
  if (whole < 0.98 * valid || hasAffixes(column)) return "measurement";

  if (namesCode(column.name) && !isSkewed(column))
    return isNearlyUnique(column) ? "identifier" : years >= MOST * whole ? "year" : "code";
  if (isSkewed(column) && years < MOST * whole && !namesId(column.name)) return "measurement";

  const steadyRows = Math.max(...rowsByWidth);
  const width = steadyRows >= 0.9 * whole ? rowsByWidth.indexOf(steadyRows) : 0;
  const isRounded = rounded > whole / 2;
  const isSerial = distinct >= 0.5 * (most - least + 1) && distinct >= 0.9 * whole;
  if (isNearlyUnique(column) && (isSerial || (!isRounded && (width >= 7 || avoidsRepeats(column, distinct)))))
    return "identifier";
  if (years >= MOST * whole) return "year";
  const repeats = whole / distinct;
  return (width >= 7 && !isRounded) || (width >= 4 && !isRounded && (repeats >= 2 || distinct === 1))
    ? "code"
    : "measurement";
}

/** Their rows, those of round numbers and of years, the range, and how many there are. It fills in the rows by width. */
function wholeNumbersIn(values: Float64Array, counts: Int32Array, rowsByWidth: Float64Array): number[] {
  let [whole, rounded, years, least, most, distinct, width] = [0, 0, 0, Infinity, -Infinity, 0, 1];
  for (let code = 1; code < values.length; code++) {
    const value = values[code];
    if (!Number.isInteger(value) || value < 0) continue;
    const rows = counts[code];
    whole += rows;
    distinct++;
    // The remainder of a double is slow.
    rounded += (value < 2 ** 31 ? (value | 0) % 10 : value % 10) === 0 ? rows : 0;
    years += value >= FIRST_YEAR && value <= LAST_YEAR ? rows : 0;
    if (!(value > WIDEST_VALUES[width - 1] && value <= WIDEST_VALUES[width]))
      width = lowerBound(WIDEST_VALUES, value);
    rowsByWidth[width] += rows;
    least = Math.min(least, value);
    most = Math.max(most, value);
  }
  return [whole, rounded, years, least, most, distinct];
}

/** Amounts thin out towards the top, where assigned numbers are spread evenly or in blocks. */
function isSkewed({ statistics }: TypedColumn): boolean {
  if (!statistics) return false;
  const { min, q1, median, q3, max } = statistics;
  return q3 - median > 1.2 * (median - q1) && q3 > 1.5 * q1 && max > 3 * q3 && min < q1 / 2;
}

/** Currency signs, percent signs and thousands separators are for amounts. */
function hasAffixes({ outlines, valid }: TypedColumn): boolean {
  const withAffixes = codesWhere(outlines, (outline) =>
    /[%\p{Sc}]|0[, '’]000/u.test(outlines.texts.at(outline)),
  );
  return sum(withAffixes.map((outline) => outlines.counts[outline])) > valid / 2;
}

/** Measurements this dense would often coincide. Assigned numbers never do. */
function avoidsRepeats({ values, counts }: TypedColumn, distinct: number): boolean {
  const sorted = sortedNumbers(values.filter((value) => !Number.isNaN(value)));
  const neighbours = sorted.filter((value, at) => value - sorted[at - 1] <= 2).length;
  const repeated = counts.filter((count, code) => code > 0 && count === 2).length;
  return neighbours >= Math.max(40, distinct / 50) && repeated < neighbours / 15;
}

function isNearlyUnique({ counts, distinct, present }: TypedColumn): boolean {
  let singles = 0;
  for (let code = 1; code < counts.length; code++) if (counts[code] === 1) singles++;
  return distinct >= MIN_FOR_IDENTIFIER && singles >= SINGLE_SHARE * distinct && singles >= 0.4 * present;
}

function hasFewValues(column: TypedColumn): boolean {
  const filled = column.codes.length - column.nulls;
  const common = commonestCodes(column.counts, MAX_CATEGORIES).filter(
    (code) => column.counts[code] >= Math.min(ROWS_PER_CATEGORY, filled / 3),
  );
  return rowsIn(column, common) >= MOST * filled;
}

/** Numbers that have one very form and keep recurring, and those that are called codes, may be assigned rather than measured. */
export const mayBeCodes = ({ name, outlines, valid, distinct }: TypedColumn): boolean =>
  namesCode(name) ||
  (valid >= ROWS_PER_CODE * distinct &&
    outlines.counts[usualOutline(outlines)] >= ONE_FORM * valid &&
    outlines.texts.at(usualOutline(outlines)).includes("00"));

/** The serial numbers of 1 January 1990 and 2050. */
const [FIRST_SERIAL, LAST_SERIAL] = [32_874, 54_789];

/** Nothing in the numbers tells a spreadsheet's dates from amounts, so the column's name has to. */
export const areSerialDates = ({ type, statistics, name }: TypedColumn): boolean =>
  isNumeric(type) &&
  statistics !== undefined &&
  statistics.min >= FIRST_SERIAL &&
  statistics.max <= LAST_SERIAL &&
  namesDate(name);
