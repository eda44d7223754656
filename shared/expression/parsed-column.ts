import Big from "big.js";
import { maxBy } from "../basics/lists.ts";
import { EXACT_DIGITS, quantityForm } from "../parse/number.ts";
import { type ColumnType, isNumeric } from "../parse/types.ts";
import type { BasicColumn } from "../profile/basic.ts";
import type { Conventions } from "../profile/parse-column.ts";
import { parsesAs, type Typing } from "../profile/typing.ts";
import { NULL } from "../table/string-dictionary.ts";

/** A column parsed as the type that a rule or an expression needs. */
export interface ParsedColumn extends BasicColumn, Partial<Conventions> {
  type: ColumnType;
  /** By code; NaN where the text does not read as the type. Empty for text. */
  values: Float64Array;
  /** The rows that hold something else than the type, empty text included. */
  unparsed: number;
  hasZone?: boolean;
  isInTimetable?: boolean;
}

export type Readable = BasicColumn & Partial<Typing>;

export function parsedAs(column: Readable, type: ColumnType, usual: Partial<Conventions> = {}): ParsedColumn {
  if (type === "text") return { ...column, type, values: new Float64Array(0), unparsed: 0 };
  const filled = column.codes.length - column.nulls;
  const { majorityType, values, valid = 0, decimal, dateOrder } = column;
  const isReadAlready =
    majorityType === type || (majorityType && fits(majorityType, type) && valid === filled);
  if (values && isReadAlready) return { ...column, type, values, unparsed: filled - valid };

  const isUsual = (other: Partial<Conventions>) =>
    other.decimal ? other.decimal === usual.decimal : other.dateOrder === usual.dateOrder;
  const parses = parsesAs(column, type, { decimal, dateOrder });
  const parse = maxBy(parses, (parse) => parse.valid + (isUsual(parse) ? 0.5 : 0)) ?? parses[0];
  return { ...column, ...parse, type, unparsed: filled - parse.valid };
}

/** Whether every value of the one type is also a value of the other. */
export const fits = (type: ColumnType, wanted: ColumnType): boolean =>
  type === wanted ||
  (type === "integer" && wanted === "decimal") ||
  (type === "date" && wanted === "timestamp");

export const isUnparsed = ({ unparsed, values }: ParsedColumn, code: number): boolean =>
  unparsed > 0 && code !== NULL && Number.isNaN(values[code]);

type Values = Omit<ParsedColumn, "unparsed">;

/** The length of `2026-03-01T09:30:00.000001`. A double keeps a timestamp's microseconds, but no more. */
const EXACT_TIMESTAMP_LENGTH = 26;
const FINE_FRACTION = /:\d\d[.,](\d{7,})/;

/** Whether a value may have more digits than its double. */
export const isLong = ({ type, texts }: Values, code: number): boolean =>
  type === "timestamp"
    ? texts.lengthAt(code) > EXACT_TIMESTAMP_LENGTH && FINE_FRACTION.test(texts.at(code))
    : isNumeric(type) && texts.lengthAt(code) > EXACT_DIGITS;

/** A number or a timestamp with every digit that the file gave it. */
export function exactAt({ type, texts, values, outlines, decimal = "." }: Values, code: number): Big {
  if (type === "timestamp") {
    const digits = FINE_FRACTION.exec(texts.at(code))?.[1];
    const fraction = Big(`0.${digits ?? 0}`).times(1000);
    return digits ? fraction.plus(Math.round(values[code] - fraction.toNumber())) : Big(values[code]);
  }
  if (texts.lengthAt(code) <= EXACT_DIGITS) return Big(values[code]);
  const form = quantityForm(outlines.texts.at(outlines.ofCode[code]), decimal);
  return Big(form?.plain(texts.at(code)) ?? values[code]);
}
