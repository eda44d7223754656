import { maxBy } from "../basics/lists.ts";
import type { ColumnType } from "../parse/types.ts";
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

/** An expression sees such times in UTC, which may be another day than they show. */
export const hasOffsets = ({
  type,
  hasZone,
  outlines,
}: Pick<ParsedColumn, "type" | "hasZone" | "outlines">): boolean =>
  type === "timestamp" &&
  Boolean(hasZone) &&
  outlines.texts.all().some((outline) => /:00\S*\s?[-+]00/.test(outline));
