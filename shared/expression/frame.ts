import { indices } from "../basics/lists.ts";
import { type ColumnData, identifier, joined, relation, Sql, sql } from "../engine/sql.ts";
import { EXACT_DIGITS, numberForm } from "../parse/number.ts";
import { isNumeric } from "../parse/types.ts";
import { codesWhere, take } from "../table/column.ts";
import { NULL, type PackedStrings, pack } from "../table/string-dictionary.ts";
import { positionalName } from "./compile.ts";
import { exactAt, isUnparsed, type Operand } from "./operand.ts";

/** Past these a column holds floating-point numbers, and products of its decimals would overflow. */
const MAX_DECIMALS = 12;
const MAX_WHOLE_DIGITS = 24;
const BIGINT_DIGITS = 18;

/** Some rows of the operands as a table for SQL: typed, NULL where invalid, and numbered by `position`. */
export function frameOf(operands: readonly Operand[], rows: Int32Array): Sql {
  const data: Record<string, ColumnData> = operands.length > 0 ? {} : { nothing: rows };
  const joins: Sql[] = [];
  const columns = operands.map((operand, at) => {
    const key = `c${at}`;
    const { type, textsOf } = storageOf(operand);
    if (!textsOf) {
      data[key] = valuesAt(rows, operand);
      return sql`${fromDouble(sql`nullif(${identifier(key)}, 'NaN')`, operand)}::${type}`;
    }
    const codes = take(rows, operand.codes);
    const used = usedCodes(operand, codes);
    if (used.length === codes.length) {
      data[key] = textsOf(codes);
      return sql`${identifier(key)}::${type}`;
    }
    // Each text travels once, however many rows have it.
    const dictionary = identifier(`d${at}`);
    data[key] = codes;
    joins.push(sql`
      LEFT JOIN ${relation({ code: used, text: textsOf(used) })} ${dictionary}
      ON ${dictionary}.code = ${identifier(key)}`);
    return sql`${dictionary}.text::${type}`;
  });
  const named = columns.map((column, at) => sql`${column} AS ${positionalName(at)}`);
  return sql`(SELECT ${[sql`own.rowid AS position`, ...named]} FROM ${relation(data)} own ${joined(joins, sql` `)})`;
}

function valuesAt(rows: Int32Array, { codes, values }: Operand): Float64Array {
  const found = new Float64Array(rows.length);
  for (let at = 0; at < rows.length; at++) found[at] = values[codes[rows[at]]];
  return found;
}

function usedCodes(operand: Operand, codes: Int32Array): Int32Array {
  const isUsed = new Uint8Array(operand.counts.length);
  for (let at = 0; at < codes.length; at++) isUsed[codes[at]] = 1;
  return indices(isUsed.length, (code) => code !== NULL && isUsed[code] === 1 && !isUnparsed(operand, code));
}

const fromDouble = (value: Sql, { type }: Operand): Sql =>
  isNumeric(type) || type === "boolean" ? value : sql`make_timestamp((${value} * 1000)::BIGINT)`;

/** A column's type in SQL. With `textsOf`, it travels as text because a double would not keep it. */
function storageOf(operand: Operand): { type: Sql; textsOf?(codes: Int32Array): PackedStrings } {
  if (operand.type === "text") return { type: sql`VARCHAR`, textsOf: (codes) => operand.texts.pick(codes) };
  if (!isNumeric(operand.type)) return { type: new Sql([operand.type]) };
  const { whole, decimals } = digitsOf(operand);
  if (whole > MAX_WHOLE_DIGITS || decimals > MAX_DECIMALS) return { type: sql`DOUBLE` };
  const isInteger = operand.type === "integer" && whole <= BIGINT_DIGITS;
  return {
    type: isInteger ? sql`BIGINT` : new Sql([`DECIMAL(38, ${decimals})`]),
    textsOf:
      whole + decimals > EXACT_DIGITS
        ? (codes) => pack(Array.from(codes, (code) => exactAt(operand, code).toFixed()))
        : undefined,
  };
}

function digitsOf({ outlines, decimal = "." }: Operand): { whole: number; decimals: number } {
  const most = { whole: 0, decimals: 0 };
  for (const at of codesWhere(outlines)) {
    const outline = outlines.texts.at(at);
    const form = numberForm(outline, decimal);
    if (!form) continue;
    const hasExponent = /x/i.test(outline);
    most.decimals = Math.max(most.decimals, hasExponent ? Infinity : form.decimals);
    most.whole = Math.max(most.whole, outline.replace(/[^0]/g, "").length - form.decimals);
  }
  return most;
}
