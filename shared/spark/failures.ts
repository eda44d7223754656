import * as z from "zod";
import { sum } from "../basics/lists.ts";
import type { SparkSession } from "./session.ts";
import { type SparkTable, withTables } from "./table.ts";

export const EXAMPLES = 5;
/** Spark numbers a row by its partition and, in these low bits, its place there. */
export const PLACE_BITS = 33;

export interface Failures {
  /** In Spark's order of reading. `row` counts from 0, and `rules` are those that it is an example of. */
  examples: { row: number; cells: (string | null)[]; rules: string[] }[];
  /** How many rows break just these rules. */
  sets: { rules: string[]; rows: number }[];
}

/** A rule of a set that some rows break, with how many they are and perhaps one of them. */
export const Found = z.object({
  rule: z.string(),
  rules: z.array(z.string()),
  size: z.int(),
  example: z.object({ part: z.int(), place: z.int(), cells: z.array(z.string().nullable()) }).optional(),
});
const Part = z.object({ part: z.int(), size: z.int() });

/** Numbers the examples through the table, for which Spark counts the rows of its partitions. */
export async function failuresOf(
  session: SparkSession,
  table: SparkTable,
  found: readonly z.infer<typeof Found>[],
): Promise<Failures> {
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
