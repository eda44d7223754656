import type { Engine } from "../engine/engine.ts";
import { sql } from "../engine/sql.ts";
import { groupRows, oneOfEach } from "../table/combine.ts";
import type { Formula } from "./compile.ts";
import { explaining } from "./complaints.ts";
import { emptyFrameOf, frameOfRows } from "./frame.ts";
import type { Operand } from "./operand.ts";

const FEW_VALUES = 10_000;

/** Rows that are equal in every operand give the same result, so one of each kind is enough. */
export function casesOf(operands: readonly Operand[], rows: Int32Array) {
  if (operands.length === 1) return oneOfEach(rows, operands[0]);
  // Grouping would save little where one column tells most rows apart.
  const isVaried = operands.some(({ distinct }) => distinct > Math.max(FEW_VALUES, rows.length / 2));
  const grouped = isVaried ? undefined : groupRows(operands, rows);
  const codes = new Int32Array((rows.at(-1) ?? -1) + 1);
  for (let at = 0; at < rows.length; at++) codes[rows[at]] = grouped ? grouped.codes[at] : at;
  return grouped
    ? oneOfEach(rows, { ...grouped, codes })
    : { cases: rows, caseOf: (row: number) => codes[row] };
}

/** A formula's result for each of the rows, with NaN for NULL. */
export async function computeNumbers(engine: Engine, formula: Formula, rows: Int32Array) {
  const { result } = await explaining(formula, () =>
    engine.numbers<"result">(
      sql`SELECT (${formula.sql}) AS result FROM ${frameOfRows(formula.operands, rows)}`,
    ),
  );
  const byRow = new Float64Array((rows.at(-1) ?? -1) + 1);
  for (let at = 0; at < rows.length; at++) byRow[rows[at]] = result[at];
  return (row: number): number => byRow[row];
}

/** Texts are slow to fetch, so each distinct case is asked for once. */
export async function computeTexts(engine: Engine, formula: Formula, rows: Int32Array) {
  const { cases, caseOf } = casesOf(formula.operands, rows);
  const { result } = await explaining(formula, () =>
    engine.texts<"result">(
      sql`SELECT (${formula.sql}) AS result FROM ${frameOfRows(formula.operands, cases)}`,
    ),
  );
  return (row: number): string | null => result[caseOf(row)];
}

/** DuckDB's name for the type of a formula over one row. */
export async function resultType(engine: Engine, formula: Formula): Promise<string> {
  const { type } = await explaining(formula, () =>
    engine.texts<"type">(
      sql`SELECT typeof(any_value((${formula.sql}))) AS type FROM ${emptyFrameOf(formula.operands)}`,
    ),
  );
  return type[0] ?? "";
}

/** An aggregate's value as text, with DuckDB's name for its type. */
export interface AggregateValue {
  value: string | null;
  type: string;
}

/** An aggregate, such as a sum, by the group that each of the rows is in. Without groups, all are in group 1. */
export async function computeAggregates(
  engine: Engine,
  formula: Formula,
  rows: Int32Array,
  groups?: Int32Array,
) {
  const frame = frameOfRows(formula.operands, rows, groups);
  const grouped = groups
    ? sql`SELECT label, (${formula.sql}) AS value FROM ${frame} GROUP BY label`
    : sql`SELECT 1 AS label, (${formula.sql}) AS value, count(*) FROM ${frame}`;
  const { label, value, type } = await explaining(formula, () =>
    engine.texts<"label" | "value" | "type">(
      sql`SELECT label, value, typeof(value) AS type FROM (${grouped})`,
    ),
  );
  return new Map<number, AggregateValue>(
    label.map((group, at) => [Number(group), { value: value[at], type: type[at] ?? "" }]),
  );
}
