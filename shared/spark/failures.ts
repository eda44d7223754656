import * as z from "zod";
import { sum } from "../basics/lists.ts";
import { STORED_ROW } from "../findings/evidence.ts";
import { type Job, type PlannedRule, withVerdicts } from "./job.ts";
import type { SparkSession } from "./session.ts";
import { or, when } from "./sql.ts";
import { textOf, withTables } from "./table.ts";

const EXAMPLES = 5;
/** Spark numbers a row by its partition and, in these low bits, its place there. */
const PLACE_BITS = 33;

export interface Failures {
  /** In Spark's order of reading. `row` counts from 0, and `rules` are those that it is an example of. */
  examples: { row: number; cells: (string | null)[]; rules: string[] }[];
  /** How many rows break just these rules. */
  sets: { rules: string[]; rows: number }[];
}

const Found = z.object({
  rule: z.string(),
  rules: z.array(z.string()),
  size: z.int(),
  example: z.object({ part: z.int(), place: z.int(), cells: z.array(z.string().nullable()) }).optional(),
});
const Part = z.object({ part: z.int(), size: z.int() });

/** A second scan, for broken rules only: a few rows of each, and how their rows overlap. */
export async function findFailures(
  session: SparkSession,
  { tables }: Job,
  broken: readonly PlannedRule[],
): Promise<Failures> {
  if (broken.length === 0) return { examples: [], sets: [] };
  const [table] = tables;
  // One character more than is kept shows that a cell was cut.
  const cells = table.columns.map((column) => `left(${textOf(column)}, ${STORED_ROW.cellLength + 1})`);
  const numbered = `(SELECT *, monotonically_increasing_id() AS id FROM ${table.id})`;
  const query = `SELECT rule, rules, if(first_rule = 0, size, 0) AS size, ${when(`nth <= ${EXAMPLES}`, "example")} AS example
FROM (SELECT *, row_number() OVER (PARTITION BY rule ORDER BY example.part, example.place) AS nth
FROM (SELECT rules, count(*) AS size,
  min_by(named_struct('part', shiftright(id, ${PLACE_BITS}), 'place', id % ${2 ** PLACE_BITS}, 'cells', array(${cells.join(", ")})), id) AS example
FROM (SELECT *, array_compact(array(${broken.map(({ id }) => when(`NOT ${id}`, `'${id}'`)).join(", ")})) AS rules
FROM ${withVerdicts(numbered, broken)} WHERE ${or(...broken.map(({ id }) => `NOT ${id}`))})
GROUP BY rules, id % ${EXAMPLES}) LATERAL VIEW posexplode(rules) AS first_rule, rule)
WHERE first_rule = 0 OR nth <= ${EXAMPLES}`;
  const found = z.array(Found).parse(await session.query("Finding examples", withTables(tables, query)));

  const sizes = `SELECT part, count(*) AS size FROM (SELECT spark_partition_id() AS part FROM ${table.id}) GROUP BY part`;
  const isFirstPart = found.every(({ example }) => !example?.part);
  const parts = isFirstPart
    ? []
    : z.array(Part).parse(await session.query("Numbering the rows", withTables([table], sizes)));
  const examples = new Map<number, Failures["examples"][number]>();
  for (const { rule, example } of found) {
    if (!example) continue;
    const row = example.place + sum(parts.map(({ part, size }) => (part < example.part ? size : 0)));
    examples.set(row, { row, cells: example.cells, rules: [...(examples.get(row)?.rules ?? []), rule] });
  }
  return {
    examples: [...examples.values()].sort((a, b) => a.row - b.row),
    sets: found.filter(({ size }) => size > 0).map(({ rules, size }) => ({ rules, rows: size })),
  };
}
