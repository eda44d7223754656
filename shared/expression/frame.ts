import { identifier, joined, type Relation, relation, type Sql, sql } from "../engine/sql.ts";
import type { Operand } from "./operand.ts";
import { sqlTypeOf } from "./relation.ts";

/** An operand's name in SQL. The user's own names never get there. */
export const sqlNameOf = (operand: Operand): Sql => identifier(`‹${operand.relation.id}›`);

/** The operands side by side, with further columns that have a value for each row. */
export function frameOf(operands: readonly Operand[], further?: Relation): Sql {
  const tables = operands.map(
    (operand) => sql`${operand.relation} AS ${sqlNameOf(operand)}(${sqlNameOf(operand)})`,
  );
  return joined([...(further ? [further] : []), ...tables], sql` POSITIONAL JOIN `);
}

/** Some rows of the operands, in order. Its column `label` has each row's label, which must be above 0. */
export function frameOfRows(operands: readonly Operand[], rows: Int32Array, labels?: Int32Array): Sql {
  const label = new Int32Array((rows.at(-1) ?? -1) + 1);
  for (let at = 0; at < rows.length; at++) label[rows[at]] = labels ? labels[at] : 1;
  return sql`(FROM ${frameOf(operands, relation({ label }))} WHERE label > 0)`;
}

/** The operands' types without their rows, which takes no loading. */
export function emptyFrameOf(operands: readonly Operand[]): Sql {
  const columns = operands.map((operand) => sql`NULL::${sqlTypeOf(operand)} AS ${sqlNameOf(operand)}`);
  return sql`(SELECT ${[sql`0 AS label`, ...columns]} LIMIT 0)`;
}
