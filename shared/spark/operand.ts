import type Big from "big.js";
import { formatNumber, quote } from "../basics/wording.ts";
import { fits } from "../expression/parsed-column.ts";
import { type ColumnType, isDated, isNumeric } from "../parse/types.ts";
import { mayRead, millisecondsOf, plainValue, withoutZone } from "./plain.ts";
import { and, double, noSql, when } from "./sql.ts";
import { declaredType, isFloating, type SparkColumn, type SparkTable, textOf } from "./table.ts";

/** A condition under which Spark's answer could differ from the local one. One such row puts the rule in error. */
export interface Doubt {
  where: string;
  /** The text to quote from such a row. */
  example: string;
  explain(example: string): string;
}

/** A column read as a type, in SQL over its table's relation. */
export interface SparkOperand {
  column: SparkColumn;
  type: ColumnType;
  text: string;
  /** A double, with times in milliseconds. NULL where the cell does not read as the type. */
  value: string;
  isInvalid: string;
  /** The time on the value's own clock, and whether it is a bare date. */
  shown: string;
  isDate: string;
  /** A number with all its digits, and how many may follow the point. */
  exact: string;
  scale: number;
  /** On reading it at all, and on its exact digits. */
  doubt?: Doubt;
  exactDoubt?: Doubt;
}

/** Numbers that are not stored as decimals get this many places, which leaves 20 before the point. */
export const SCALE = 18;
export const DECIMAL = `DECIMAL(38, ${SCALE})`;

export function exactNumber(value: Big): string {
  if (value.e >= 38 - SCALE || !value.round(SCALE).eq(value))
    throw noSql(`The number ${formatNumber(value.toNumber())}`);
  return `(${value.toFixed()}BD)`;
}

export function operandIn(table: SparkTable, column: SparkColumn, type: ColumnType): SparkOperand {
  const { sql, stored, name } = column;
  const text = table.derive(textOf(column));
  const nothing = "cast(NULL AS DOUBLE)";
  const asText = {
    column,
    type,
    text,
    value: nothing,
    isInvalid: "false",
    shown: nothing,
    isDate: "false",
    exact: nothing,
    scale: 0,
  };
  if (type === "text") return asText;

  const isStored = fits(declaredType(stored), type);
  const value = table.derive(isStored ? storedValue(column) : plainValue(textOf(column), type));
  const isInvalid = isStored && !isFloating(column) ? "false" : `(${sql} IS NOT NULL AND ${value} IS NULL)`;
  const operand: SparkOperand = {
    ...asText,
    value,
    isInvalid,
    shown: value,
    isDate: String(stored === "date"),
  };
  if (!isStored)
    operand.doubt = {
      where: and(isInvalid, mayRead(text, type)),
      example: text,
      explain: (example) =>
        `${quote(name)} holds ${quote(example)}, and Spark reads only plain numbers and ISO dates.`,
    };
  if (isDated(type) && !isStored)
    return {
      ...operand,
      shown: table.derive(plainValue(withoutZone(textOf(column)), type)),
      isDate: `NOT contains(${text}, ':')`,
    };
  if (!isNumeric(type)) return operand;
  if (isStored && !isFloating(column))
    return { ...operand, exact: sql, scale: Number(/,(\d+)/.exec(stored)?.[1] ?? 0) };

  const digits = table.derive(`try_cast(cast(${sql} AS STRING) AS ${DECIMAL})`);
  const exactDoubt: Doubt = {
    where: `(${value} IS NOT NULL AND (${digits} IS NULL OR ${digits} = 0 AND ${value} <> 0))`,
    example: text,
    explain: (example) => `${quote(name)} holds ${quote(example)}, which Spark's decimals cannot hold.`,
  };
  return {
    ...operand,
    exact: when(`${value} IS NOT NULL`, digits),
    scale: type === "integer" ? 0 : SCALE,
    exactDoubt,
  };
}

function storedValue(column: SparkColumn): string {
  const { sql, stored } = column;
  if (isDated(declaredType(stored))) return millisecondsOf(`cast(${sql} AS TIMESTAMP)`);
  // A float counts as the digits that it is written with. Spark's NaN is above infinity.
  const number = `cast(${stored === "float" ? `cast(${sql} AS STRING)` : sql} AS DOUBLE)`;
  return isFloating(column) ? when(`abs(${sql}) <= ${double(Number.MAX_VALUE)}`, number) : number;
}

/** A text that equal values share, whatever their spelling and table. An invalid value counts as its text. */
export function keyOf({
  type,
  text,
  value,
  exact,
}: Pick<SparkOperand, "type" | "text" | "value" | "exact">): string {
  if (type === "text") return text;
  const digits = isNumeric(type)
    ? `, ' ', coalesce(cast(try_cast(${exact} AS ${DECIMAL}) AS STRING), ${text})`
    : "";
  return `coalesce(concat('=', cast(${value} + 0D AS STRING)${digits}), concat('?', ${text}))`;
}
