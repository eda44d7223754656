import Big from "big.js";
import { best, memoize } from "../basics/lists.ts";
import { EXACT_DIGITS, numberForm } from "../parse/number.ts";
import type { ColumnType } from "../parse/types.ts";
import { type Conventions, interpret } from "../profile/interpret.ts";
import { type SurveyedColumn, survey } from "../profile/survey.ts";
import { readingsAs, type Typing } from "../profile/typing.ts";
import { cellsOf } from "../table/builder.ts";
import { NULL } from "../table/texts.ts";

/** A column read as the type that a rule or an expression needs. */
export interface Operand extends SurveyedColumn, Partial<Conventions> {
  type: ColumnType;
  /** By code; NaN where the text does not read as the type. Empty for text. */
  values: Float64Array;
  /** The rows that hold something else than the type, empty text included. */
  unread: number;
}

type Readable = SurveyedColumn & Partial<Typing>;

const knownReadings = memoize((_: Readable) => new Map<ColumnType, Operand>());

/** Where the values allow both decimal marks or both date orders, the column's own choice holds, else the table's. */
export function operandOf(column: Readable, type: ColumnType, usual: Partial<Conventions> = {}): Operand {
  const known = knownReadings(column);
  const operand = known.get(type) ?? read(column, type, usual);
  known.set(type, operand);
  return operand;
}

function read(column: Readable, type: ColumnType, usual: Partial<Conventions>): Operand {
  if (type === "text") return { ...column, type, values: new Float64Array(0), unread: 0 };
  const filled = column.codes.length - column.nulls;
  const { leaning, values, valid = 0, decimal, dateOrder } = column;
  const isReadAlready = leaning === type || (leaning && fits(leaning, type) && valid === filled);
  if (values && isReadAlready) return { ...column, type, values, unread: filled - valid };

  const isUsual = (other: Partial<Conventions>) =>
    other.decimal ? other.decimal === usual.decimal : other.dateOrder === usual.dateOrder;
  const readings = readingsAs(column, type, { decimal, dateOrder });
  const reading = best(readings, (each) => each.valid + (isUsual(each) ? 0.5 : 0)) ?? readings[0];
  return { ...column, ...reading, type, unread: filled - reading.valid };
}

/** Whether every value of the one type is also a value of the other. */
export const fits = (type: ColumnType, wanted: ColumnType): boolean =>
  type === wanted ||
  (type === "integer" && wanted === "decimal") ||
  (type === "date" && wanted === "timestamp");

/** Texts from a plan or a program, as a column of a type. */
export function operandFrom(
  texts: readonly (string | null)[],
  { name, type, dateOrder = "ymd" }: Pick<Operand, "name" | "type" | "dateOrder">,
): Operand {
  const column = survey({ name, ...cellsOf(texts) });
  const reading = type === "text" ? undefined : interpret(column, type, { decimal: ".", dateOrder });
  return operandOf({ ...column, ...reading, leaning: type }, type);
}

export const isUnread = ({ unread, values }: Operand, code: number): boolean =>
  unread > 0 && code !== NULL && Number.isNaN(values[code]);

/** A number with every digit that the file gave it. */
export function exactAt({ texts, values, outlines, decimal = "." }: Operand, code: number): Big {
  if (texts.lengthAt(code) <= EXACT_DIGITS) return Big(values[code]);
  const form = numberForm(outlines.texts.at(outlines.ofCode[code]), decimal);
  return Big(form?.plain(texts.at(code)) ?? values[code]);
}
