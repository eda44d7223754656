import { countBy, maxBy, median } from "../basics/lists.ts";
import { DAY } from "../parse/calendar.ts";
import { namesDate } from "../parse/languages.ts";
import { type ColumnType, isDated, isNumeric } from "../parse/types.ts";
import type { Reading, ReadSettings } from "../read/settings.ts";
import type { Table } from "../read/table.ts";
import { Cache } from "../table/cache.ts";
import { type Column, codesWhere } from "../table/column.ts";
import type { OutlinedTexts } from "./basic.ts";
import { type BasicColumn, rowsIn } from "./basic.ts";
import { holdsCodes } from "./codes.ts";
import { namesCode } from "./names.ts";
import { codesByOutline } from "./outlines.ts";
import { type ColumnParse, type Conventions, type ParseOptions, parseColumn } from "./parse-column.ts";
import type { Statistics } from "./statistics.ts";

/** A column gets a type if this many of its values have it. The rest are then invalid. */
export const TYPED_PERCENT = 90;
/** With this share of values of one type, that is the column's majority type, though it may stay text. */
export const MAJORITY_SHARE = 0.6;
const [MIN_COMPACT_DATES, COMPACT_SHARE] = [5, 0.95];
/** So many whole numbers, of this size and so many times the fractions, show that dots group thousands. */
const GROUPED = { wholes: 3, size: 100, times: 4 };
const SAMPLED_DATES = 1000;
const CENTURY = 36_525 * DAY;
const WIDEST_TYPES = ["decimal", "timestamp", "time", "boolean"] as const;

export interface Typing extends Partial<Conventions> {
  type: ColumnType;
  /** What most values read as. It differs from `type` in a column that has too many bad values to get its type. */
  majorityType: ColumnType;
  /** By code, read as `majorityType`; NaN where that fails. Empty for plain text. */
  values: Float64Array;
  /** The rows that read as `majorityType`. */
  valid: number;
  hasZone: boolean;
  /** Its table has times past midnight, such as `24:04:00`. */
  isInTimetable?: boolean;
  /** The plan gave the type, so it is no guess. */
  isTypeChosen?: boolean;
  /** Over the values that read as `majorityType`. */
  statistics?: Statistics;
  /** The other way to read the column, where its values don't say which is right. */
  alternativeParse?: ColumnParse;
}

export interface TypedColumn extends BasicColumn, Typing {}

/** What it takes to show or write a table. One that is only read so far has every column as text. */
export interface PlainTable extends Pick<Table, "rows" | "lines"> {
  columns: PlainColumn[];
  read?: Pick<Reading, "delimiter">;
  cache: Cache;
}

export type PlainColumn = Column & Pick<Typing, "type" | "values">;

export const asPlainText = ({ rows, lines, columns, read }: Table): PlainTable => ({
  read,
  rows,
  lines,
  columns: columns.map((column) => ({ ...column, ...PLAIN_TEXT })),
  cache: new Cache(),
});

const PLAIN_TEXT: Typing = {
  type: "text",
  majorityType: "text",
  values: new Float64Array(0),
  valid: 0,
  hasZone: false,
};

/** A parse of the column that fits as many values as any other. */
export interface CandidateParse extends ColumnParse, Pick<Typing, "statistics"> {}

interface Untyped {
  column: BasicColumn;
  chosen?: ColumnType;
  parses: CandidateParse[];
}

export const passesMidnight = ({ type, values }: Pick<ColumnParse, "type" | "values">): boolean =>
  type === "time" && values.some((value) => value >= DAY);

/** Types all columns together, since a column that could be read in two ways follows the others. */
export function typeColumns(columns: readonly Untyped[], { delimiter }: Reading): TypedColumn[] {
  const certain = columns.flatMap(({ column, parses }) =>
    parses.length === 1 && !column.hasStoredNumbers ? parses : [],
  );
  const usual = <Key extends keyof Conventions>(key: Key) =>
    countBy(
      certain.flatMap((parse) => parse[key] ?? []),
      (value) => value,
    ).at(0)?.[0];
  const isContinental = delimiter === ";";
  const shownMark = usual("decimal");
  const likeliest = {
    decimal: shownMark ?? (isContinental ? "," : "."),
    dateOrder: usual("dateOrder") ?? (isContinental ? "dmy" : "mdy"),
  };

  const groupsWithDots = columns.some(
    ({ column, parses }) =>
      parses.length === 1 &&
      parses[0].decimal === "," &&
      codesByOutline(column.outlines, (outline) => /0\.000[.,]0/.test(outline)).length > 0,
  );
  const isInTimetable = columns.some(({ parses }) => parses.some(passesMidnight));

  return columns.map(({ column, chosen, parses }) => {
    const isLikeliest = ({ decimal, dateOrder }: ColumnParse) =>
      decimal === likeliest.decimal || dateOrder === likeliest.dateOrder;
    const grouped = groupedByDots(parses);
    const parse = grouped ?? parses.find(isLikeliest) ?? parses.at(0);
    if (!parse) return { ...column, ...PLAIN_TEXT, isTypeChosen: chosen === "text" };
    // Where another column shows a decimal point, `1,369` is a whole number, and so is `1.369` beside `1.250.000`.
    const isSettled = () =>
      parse.decimal === "."
        ? shownMark === "." && !isContinental
        : parse.decimal === ","
          ? groupsWithDots
          : isMonthly(parse);
    const alternativeParse = parses.find(
      (other) => other !== parse && !isSettled() && isRealDoubt(column, parse, other),
    );
    return {
      ...column,
      ...chooseType(column, parse, chosen ?? column.declaredType),
      alternativeParse,
      isInTimetable,
    };
  });
}

/** Beside whole numbers in the hundreds or more, `79.409` is no fraction, if every dot has three digits behind it. */
function groupedByDots([withPoint, withComma]: readonly CandidateParse[]): CandidateParse | undefined {
  if (withPoint?.type !== "decimal" || withComma?.type !== "integer") return undefined;
  const [wholes, dotted] = [true, false].map((isWhole) =>
    withPoint.values.filter((value, code) => value > 0 && (value === withComma.values[code]) === isWhole),
  );
  const isGrouped =
    wholes.length >= GROUPED.wholes &&
    median(wholes) >= Math.max(GROUPED.size, GROUPED.times * median(dotted));
  return isGrouped ? withComma : undefined;
}

/** The first days of months, over several years, are not the first twelve days of each January. */
function isMonthly({ dateOrder, values }: ColumnParse): boolean {
  if (!dateOrder) return false;
  const dates = Array.from(
    values.filter((value) => !Number.isNaN(value)).subarray(0, SAMPLED_DATES),
    (value) => new Date(value),
  );
  return (
    dates.every((date) => date.getUTCDate() === 1) &&
    new Set(dates.map((date) => date.getUTCFullYear())).size > 2
  );
}

/** The readings that fit most values; two where both decimal marks or both date orders do. */
export function bestParses(
  column: OutlinedTexts,
  chosen: ColumnType | undefined,
  settings: ReadSettings,
): ColumnParse[] {
  if (chosen === "text") return [];
  const given = chosen ?? (column.declaredType === "text" ? undefined : column.declaredType);
  const compact = given ? undefined : compactDates(column);
  if (compact) return [compact];
  const minValid = given ? 0 : Math.max(1, MAJORITY_SHARE * column.present);
  const byType = (given ? [given] : WIDEST_TYPES).map((type) =>
    parsesAs(column, type, settings, { minValid, isKnown: given !== undefined }),
  );
  const most = Math.max(minValid, ...byType.flat().map(({ valid }) => valid));
  const winners = byType.map((parses) => parses.filter(({ valid }) => valid === most));
  return maxBy(winners, (parses) => Math.min(1, parses.length)) ?? [];
}

/** Eight digits are dates where nearly all are real days of our times. Running numbers would pass the ends of months. */
function compactDates(column: OutlinedTexts): ColumnParse | undefined {
  const minValid = Math.max(MIN_COMPACT_DATES, COMPACT_SHARE * column.present);
  const { texts } = column.outlines;
  const isCompact = (outline: number) => texts.lengthAt(outline) === 8 && texts.at(outline) === "00000000";
  const eightDigits = rowsIn(column.outlines, codesWhere(column.outlines, isCompact));
  if (eightDigits < minValid || mayBeRunningNumbers(column)) return undefined;
  const parse = parseColumn(column, "date", { decimal: ".", dateOrder: "ymd" }, { isKnown: true });
  const recent = codesWhere(
    column,
    (code) => Math.abs((parse?.values[code] ?? Number.NaN) - Date.UTC(2000, 0)) < CENTURY,
  );
  return rowsIn(column, recent) >= minValid ? parse : undefined;
}

/** A few invoice numbers all fit into one month, so there the name decides. */
const mayBeRunningNumbers = ({ name, texts }: OutlinedTexts) =>
  namesCode(name) &&
  !namesDate(name) &&
  new Set(
    texts
      .all()
      .slice(1)
      .map((text) => text.slice(0, 6)),
  ).size === 1;

/** The column as a type, under each convention that is still open and would make a difference. */
export function parsesAs(
  column: OutlinedTexts,
  type: ColumnType,
  settings: ReadSettings,
  options: ParseOptions = {},
): ColumnParse[] {
  const decimal = column.hasStoredNumbers ? "." : settings.decimal;
  const usual = { decimal: decimal ?? ".", dateOrder: settings.dateOrder ?? "mdy" };
  const first = parseColumn(column, type, usual, options);
  const readsAll = first?.valid === column.present && !first.decimal && !first.dateOrder;
  const other: Partial<Conventions> | false =
    (isNumeric(type) && !decimal && { decimal: "," }) ||
    (isDated(type) && !settings.dateOrder && { dateOrder: "dmy" });
  const second =
    other && !readsAll && hasPunctuation(column, type)
      ? parseColumn(column, type, { ...usual, ...other }, options)
      : undefined;
  return [first, (second?.decimal ?? second?.dateOrder) ? second : undefined].filter(
    (parse) => parse !== undefined,
  );
}

function hasPunctuation({ outlines }: OutlinedTexts, type: ColumnType): boolean {
  const telling = isNumeric(type) ? /0[.,]0/ : /(?:^|\s)00?[-/.]00?[-/.]00/;
  for (let outline = 1; outline < outlines.texts.size; outline++)
    if (telling.test(outlines.texts.at(outline))) return true;
  return false;
}

/** Without any sign of decimal commas, `1.234` is simply a decimal. Dollars and pounds have no such commas. */
function isRealDoubt({ texts }: BasicColumn, parse: ColumnParse, other: ColumnParse): boolean {
  return parse.values.some(
    (value, code) =>
      Math.abs(value - other.values[code]) > 0 && (parse.decimal !== "." || /^[^$£]*,/.test(texts.at(code))),
  );
}

function chooseType(column: BasicColumn, parse: CandidateParse, given: ColumnType | undefined): Typing {
  const { codeLike, type, ...rest } = parse;
  if (given && given !== "text") return { ...rest, type: given, majorityType: given };
  if (holdsCodes(column, parse)) return PLAIN_TEXT;
  const isTyped = !given && codeLike === 0 && parse.valid * 100 >= TYPED_PERCENT * column.present;
  return { ...rest, type: isTyped ? type : "text", majorityType: type };
}
