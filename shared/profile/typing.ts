import { best, tally } from "../basics/lists.ts";
import { type ColumnType, isDated, isNumeric } from "../parse/types.ts";
import type { Reading, ReadSettings } from "../read/settings.ts";
import { type Conventions, type Interpretation, interpret } from "./interpret.ts";
import type { Statistics } from "./statistics.ts";
import type { SurveyedColumn } from "./survey.ts";

const TYPED_PERCENT = 90;
/** Enough to say what a column was meant to hold, though not to give it the type. */
const LEANING_SHARE = 0.6;
/** With this many values such as `007`, digits are a code rather than numbers with a slip among them. */
const CODE_SHARE = 0.05;
const WIDEST_TYPES = ["decimal", "timestamp", "time", "boolean"] as const;

export interface Typing extends Partial<Conventions> {
  type: ColumnType;
  /** What most values read as. It differs from `type` in a column that has too many bad values to get its type. */
  leaning: ColumnType;
  /** By code, read as `leaning`; NaN where that fails. Empty for plain text. */
  values: Float64Array;
  /** The rows that read as `leaning`. */
  valid: number;
  hasZone: boolean;
  /** Over the values that read as `leaning`. */
  statistics?: Statistics;
  /** The other way to read the column, where its values don't say which is right. */
  rival?: Interpretation;
}

export interface TypedColumn extends SurveyedColumn, Typing {}

const PLAIN_TEXT: Typing = {
  type: "text",
  leaning: "text",
  values: new Float64Array(0),
  valid: 0,
  hasZone: false,
};

/** A way to read a column that none fits better. */
export interface Contender extends Interpretation, Pick<Typing, "statistics"> {}

interface Untyped {
  column: SurveyedColumn;
  chosen?: ColumnType;
  readings: Contender[];
}

/** Types all columns together, since a column that could be read in two ways follows the others. */
export function typeColumns(columns: readonly Untyped[], { delimiter }: Reading): TypedColumn[] {
  const certain = columns.flatMap(({ column, readings }) =>
    readings.length === 1 && !column.hasStoredNumbers ? readings : [],
  );
  const usual = <Key extends keyof Conventions>(key: Key) =>
    tally(
      certain.flatMap((reading) => reading[key] ?? []),
      (value) => value,
    ).at(0)?.[0];
  const isContinental = delimiter === ";";
  const likeliest = {
    decimal: usual("decimal") ?? (isContinental ? "," : "."),
    dateOrder: usual("dateOrder") ?? (isContinental ? "dmy" : "mdy"),
  };

  return columns.map(({ column, chosen, readings }) => {
    const isLikeliest = ({ decimal, dateOrder }: Interpretation) =>
      decimal === likeliest.decimal || dateOrder === likeliest.dateOrder;
    const reading = readings.find(isLikeliest) ?? readings.at(0);
    if (!reading) return { ...column, ...PLAIN_TEXT };
    const rival = readings.find((other) => other !== reading && isRealDoubt(column, reading, other));
    return { ...column, ...settle(column, reading, chosen ?? column.declaredType), rival };
  });
}

/** The readings that fit most values; two where both decimal marks or both date orders do. */
export function bestReadings(
  column: SurveyedColumn,
  chosen: ColumnType | undefined,
  settings: ReadSettings,
): Interpretation[] {
  if (chosen === "text") return [];
  const given = chosen ?? (column.declaredType === "text" ? undefined : column.declaredType);
  const leastValid = given ? 0 : Math.max(1, LEANING_SHARE * column.present);
  const byType = (given ? [given] : WIDEST_TYPES).map((type) =>
    readingsAs(column, type, settings, leastValid),
  );
  const most = Math.max(leastValid, ...byType.flat().map(({ valid }) => valid));
  const winners = byType.map((readings) => readings.filter(({ valid }) => valid === most));
  return best(winners, (readings) => Math.min(1, readings.length)) ?? [];
}

/** The column as a type, under each convention that is still open and would make a difference. */
export function readingsAs(
  column: SurveyedColumn,
  type: ColumnType,
  settings: ReadSettings,
  leastValid = 0,
): Interpretation[] {
  const decimal = column.hasStoredNumbers ? "." : settings.decimal;
  const usual = { decimal: decimal ?? ".", dateOrder: settings.dateOrder ?? "mdy" };
  const first = interpret(column, type, usual, leastValid);
  const readsAll = first?.valid === column.present && !first.decimal && !first.dateOrder;
  const other: Partial<Conventions> | false =
    (isNumeric(type) && !decimal && { decimal: "," }) ||
    (isDated(type) && !settings.dateOrder && { dateOrder: "dmy" });
  const second =
    other && !readsAll && hasPunctuation(column, type)
      ? interpret(column, type, { ...usual, ...other }, leastValid)
      : undefined;
  return [first, (second?.decimal ?? second?.dateOrder) ? second : undefined].filter(
    (reading) => reading !== undefined,
  );
}

function hasPunctuation({ outlines }: SurveyedColumn, type: ColumnType): boolean {
  const telling = isNumeric(type) ? /0[.,]0/ : /(?:^|\s)00?[-/.]00?[-/.]00/;
  for (let outline = 1; outline < outlines.texts.size; outline++)
    if (telling.test(outlines.texts.at(outline))) return true;
  return false;
}

/** Without any sign of decimal commas, `1.234` is simply a decimal. */
function isRealDoubt({ texts }: SurveyedColumn, reading: Interpretation, other: Interpretation): boolean {
  return reading.values.some(
    (value, code) =>
      Math.abs(value - other.values[code]) > 0 && (reading.decimal !== "." || texts.at(code).includes(",")),
  );
}

function settle(column: SurveyedColumn, reading: Contender, given: ColumnType | undefined): Typing {
  const { codeLike, type, ...rest } = reading;
  if (given && given !== "text") return { ...rest, type: given, leaning: given };
  if (codeLike >= CODE_SHARE * reading.valid) return PLAIN_TEXT;
  const isTyped = !given && codeLike === 0 && reading.valid * 100 >= TYPED_PERCENT * column.present;
  return { ...rest, type: isTyped ? type : "text", leaning: type };
}
