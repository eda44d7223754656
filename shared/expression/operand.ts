import type { Relation } from "../engine/sql.ts";
import type { ColumnType } from "../parse/types.ts";
import { withBasicProfile } from "../profile/basic.ts";
import { parseColumn } from "../profile/parse-column.ts";
import type { Profile } from "../profile/profile.ts";
import { encodeColumn } from "../table/builder.ts";
import { type ParsedColumn, parsedAs, type Readable } from "./parsed-column.ts";
import { relationOf } from "./relation.ts";

/** A parsed column that SQL can read. */
export interface Operand extends ParsedColumn {
  /** Its values by row, in the one column `value`. */
  relation: Relation;
}

/**
 * A table's column as a type. It is parsed once, and stays in DuckDB once it is loaded. Where its values allow both
 * decimal marks or both date orders, the column's own choice holds, else the table's.
 */
export const operandOf = (table: Profile<Readable>, column: Readable, type: ColumnType): Operand =>
  table.cache.get(column, type, () => asOperand(parsedAs(column, type, table.read), { isResident: true }));

export const asOperand = (column: ParsedColumn, { isResident = false } = {}): Operand => ({
  ...column,
  relation: relationOf(column, isResident),
});

/** Texts from a plan or a program, as a column of a type. */
export function operandFrom(
  texts: readonly (string | null)[],
  { name, type, dateOrder = "ymd" }: Pick<Operand, "name" | "type" | "dateOrder">,
): Operand {
  const column = withBasicProfile({ name, ...encodeColumn(texts) });
  const parse = type === "text" ? undefined : parseColumn(column, type, { decimal: ".", dateOrder });
  return asOperand(parsedAs({ ...column, ...parse, majorityType: type }, type));
}
