import Big from "big.js";
import * as z from "zod";
import { identifier, sql } from "../../engine/sql.ts";
import { elapsedTime, isoDate, isoTimestamp } from "../../parse/calendar.ts";
import { type DecimalMark, readNumber } from "../../parse/number.ts";
import { outlineOf } from "../../parse/shape.ts";
import { type DateOrder, readTimestamp, timeReader } from "../../parse/timestamp.ts";
import type { ColumnType } from "../../parse/types.ts";

export const Scalar = z.union([z.string(), z.number(), z.boolean()]);
export type Scalar = z.infer<typeof Scalar>;

/** A value in a list, bare or with a label beside it. */
export const Labelled = z.union([
  ...Scalar.options,
  z.object({ value: Scalar }).transform(({ value }) => value),
]);

/** A single name may be written without its list. */
export const Names = z
  .union([z.string(), z.array(z.string())])
  .transform((names) => [names].flat())
  .refine((names) => names.length > 0, "must name at least one column");

/** How a contract says that a column's values are written. */
export interface Notation {
  /** What each value is, such as “a whole number”. */
  noun: string;
  /** The type to read the column as. Without one, its values decide. */
  type?: ColumnType;
  /** A pattern that each value matches. */
  shape?: string;
  /** The shape alone does not show that a value is of the type. */
  mustRead?: boolean;
  /** For dates that only DuckDB can read. Their column stays text. */
  strptime?: string;
  /** The column stays text, though its values are not: they cannot be compared. */
  isOpaque?: boolean;
  /** In JSON it is no column, but has one for each of its fields. */
  isObject?: boolean;
  /** The spellings of each value, in a column that stays text. */
  synonyms?: string[][];
  decimal?: DecimalMark;
  dateOrder?: DateOrder;
}

export interface Field extends Notation {
  name: string;
  /** Texts that mean no value in this column, but not in the whole table. */
  missing: string[];
}

export const nameSql = (name: string): string => identifier(name).parts.join("");
export const textSql = (text: string): string => sql`${text}`.parts.join("");

export const asText = ({ name, type }: Field): string => nameSql(name) + (type === "text" ? "" : "::VARCHAR");

/** The field's value in an expression. */
export function valueSql(field: Field): string {
  if (field.strptime) return `try_strptime(${nameSql(field.name)}, ${textSql(field.strptime)})`;
  return field.type ? nameSql(field.name) : asText(field);
}

const PLAIN_NUMBER = /^-?\d+(?:\.\d+)?(?:e[-+]?\d{1,3})?$/i;

/** A contract's number in plain notation, with all its digits. */
export function numberOf(value: Scalar, decimal: DecimalMark = "."): string | undefined {
  const text = String(value);
  if (PLAIN_NUMBER.test(text)) return Big(text).toFixed();
  const read = readNumber(text, decimal);
  return Number.isNaN(read) ? undefined : Big(read).toFixed();
}

/** A contract's value as SQL of the field's type, if it is of that type. */
export function literalOf(field: Field, value: Scalar): string | undefined {
  const text = String(value);
  const instant = readTimestamp(text, field.dateOrder);
  const timestamp = Number.isNaN(instant) ? undefined : `TIMESTAMP ${textSql(isoTimestamp(instant))}`;
  if (field.strptime) {
    const isInFormat = new RegExp(`^(?:${field.shape})$`).test(text);
    return isInFormat ? `strptime(${textSql(text)}, ${textSql(field.strptime)})` : timestamp;
  }
  switch (field.type) {
    case "integer":
    case "decimal":
      return numberOf(value, field.decimal);
    case "boolean":
      return /^(?:true|false)$/i.exec(text)?.[0];
    case "date":
      return timestamp && !text.includes(":") ? `DATE ${textSql(isoDate(instant))}` : timestamp;
    case "timestamp":
      return timestamp;
    case "time": {
      const time = timeReader(outlineOf(text))?.(text) ?? Number.NaN;
      // Left as text, it takes the type of the column, which in a timetable is INTERVAL.
      return Number.isNaN(time) ? undefined : textSql(elapsedTime(time));
    }
    default:
      return textSql(text);
  }
}

/** TRUE where the field holds one of the values, and NULL where it holds nothing. */
export function amongSql(field: Field, values: readonly Scalar[]): string {
  const [cell, literals] = [valueSql(field), values.flatMap((value) => literalOf(field, value) ?? [])];
  return literals.length > 0 ? `${cell} IN (${literals.join(", ")})` : `${cell} <> ${cell}`;
}
