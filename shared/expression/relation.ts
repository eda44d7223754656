import { indices } from "../basics/indices.ts";
import { Relation, relation, Sql, sql } from "../engine/sql.ts";
import { EXACT_DIGITS, quantityForm } from "../parse/number.ts";
import { isNumeric } from "../parse/types.ts";
import { exactAt } from "../profile/exact.ts";
import { passesMidnight } from "../profile/typing.ts";
import { codesWhere, take } from "../table/column.ts";
import { NULL, type PackedStrings, pack } from "../table/string-dictionary.ts";
import { isUnparsed, type ParsedColumn } from "./parsed-column.ts";

/** Past these a column holds floating-point numbers, and products of its decimals would overflow. */
const MAX_DECIMALS = 12;
const MAX_WHOLE_DIGITS = 24;
const BIGINT_DIGITS = 18;

/** About what DuckDB takes for a value, besides the bytes of a long text. */
const BYTES_PER_VALUE = 16;

/** A column as a table in DuckDB: one `value` for each row, typed, and NULL where it is invalid. */
export function relationOf(column: ParsedColumn, isResident: boolean): Relation {
  const cells = column.codes.length;
  const averageLength = column.texts.bytes.length / column.texts.size;
  const bytes = cells * (BYTES_PER_VALUE + (column.type === "text" ? averageLength : 0));
  return new Relation(() => typedValues(column), { cells, bytes }, isResident);
}

function typedValues(column: ParsedColumn): Sql {
  const { type, textsOf } = storageOf(column);
  if (!textsOf) {
    const value = fromDouble(sql`nullif(number, 'NaN')`, column);
    return sql`SELECT ${value}::${type} AS value FROM ${relation({ number: valuesByRow(column) })}`;
  }
  const validCodes = indices(column.texts.size);
  for (let code = 1; code < validCodes.length; code++) if (isUnparsed(column, code)) validCodes[code] = NULL;
  const code = take(column.codes, validCodes);
  const value = sql`(CASE WHEN code <> ${NULL} THEN text END)::${type} AS value`;
  if (!hasRepeats(column)) return sql`SELECT ${value} FROM ${relation({ code, text: textsOf(code) })}`;
  return sql`
    SELECT ${value} FROM ${relation({ code })} AS cell
    LEFT JOIN ${relation({ text: textsOf(validCodes) })} AS dictionary ON dictionary.rowid = code
    ORDER BY cell.rowid`;
}

/** Whether it saves much to send each distinct text once. */
export const hasRepeats = ({ distinct, codes }: ParsedColumn): boolean => distinct < codes.length / 2;

export const sqlTypeOf = (column: ParsedColumn): Sql => storageOf(column).type;

function valuesByRow({ codes, values }: ParsedColumn): Float64Array {
  const found = new Float64Array(codes.length);
  for (let row = 0; row < codes.length; row++) found[row] = values[codes[row]];
  return found;
}

function fromDouble(value: Sql, column: ParsedColumn): Sql {
  if (isNumeric(column.type) || column.type === "boolean") return value;
  const micros = sql`(${value} * 1000)::BIGINT`;
  return isElapsed(column) ? sql`to_microseconds(${micros})` : sql`make_timestamp(${micros})`;
}

/** DuckDB's TIME ends at midnight. All of a timetable's times are intervals, so that they can be compared. */
const isElapsed = (column: ParsedColumn) =>
  column.type === "time" && (column.isInTimetable || passesMidnight(column));

/** A column's type in SQL. With `textsOf`, it travels as text because a double would not keep it. */
function storageOf(column: ParsedColumn): { type: Sql; textsOf?(codes: Int32Array): PackedStrings } {
  if (column.type === "text") return { type: sql`VARCHAR`, textsOf: (codes) => column.texts.pick(codes) };
  if (isElapsed(column)) return { type: sql`INTERVAL` };
  if (!isNumeric(column.type)) return { type: new Sql([column.type]) };
  const { whole, decimals } = digitsOf(column);
  if (whole > MAX_WHOLE_DIGITS || decimals > MAX_DECIMALS) return { type: sql`DOUBLE` };
  const isInteger = column.type === "integer" && whole <= BIGINT_DIGITS;
  return {
    type: isInteger ? sql`BIGINT` : new Sql([`DECIMAL(38, ${decimals})`]),
    textsOf:
      whole + decimals > EXACT_DIGITS
        ? (codes) => pack(Array.from(codes, (code) => (code === NULL ? "" : exactAt(column, code).toFixed())))
        : undefined,
  };
}

function digitsOf({ outlines, values, decimal = "." }: ParsedColumn): { whole: number; decimals: number } {
  // An outline does not tell how large `1E30` is.
  const largest = values.reduce((size, value) => Math.max(size, Math.abs(value) || 0), 1);
  const most = { whole: Math.ceil(Math.log10(largest)), decimals: 0 };
  for (const at of codesWhere(outlines)) {
    const outline = outlines.texts.at(at);
    const form = quantityForm(outline, decimal);
    if (!form) continue;
    const hasExponent = /0x[-+]?0/i.test(outline);
    most.decimals = Math.max(most.decimals, hasExponent ? Infinity : form.decimals);
    most.whole = Math.max(most.whole, outline.replace(/[^0]/g, "").length - form.decimals);
  }
  return most;
}
