import type { Engine } from "../engine/engine.ts";
import { relation, sql } from "../engine/sql.ts";
import type { Grouping } from "../table/column.ts";
import type { Typing } from "./typing.ts";

export type Statistics = Record<"min" | "q1" | "median" | "q3" | "max" | "mean", number>;

/** Small columns share a query, and large ones are loaded one at a time. */
const CELLS_PER_QUERY = 2 ** 20;
/** The order of a parallel sum shows only past this many digits, and both engines must give one report. */
const MEAN_DIGITS = 13;

type Measured = Grouping & Pick<Typing, "values" | "valid">;

/** Exact statistics over the valid values of each column that has any. */
export async function statisticsOf(
  engine: Engine,
  columns: readonly Measured[],
): Promise<Map<Measured, Statistics>> {
  const found = new Map<Measured, Statistics>();
  for (const batch of batches(columns.filter(({ valid }) => valid > 0))) {
    const figures = await engine.numbers<keyof Statistics | "position">(sql`
      SELECT position, min, max, mean, quartiles[1] AS q1, quartiles[2] AS median, quartiles[3] AS q3
      FROM (
        SELECT position, min(value) AS min, max(value) AS max, favg(value) AS mean,
          quantile_cont(value, [0.25, 0.5, 0.75]::DOUBLE[]) AS quartiles
        FROM ${relation(stacked(batch))}
        GROUP BY position
      )`);
    figures.position.forEach((position, at) => {
      const { min, q1, median, q3, max, mean } = figures;
      const rounded = Number(mean[at].toPrecision(MEAN_DIGITS));
      found.set(batch[position], {
        min: min[at],
        q1: q1[at],
        median: median[at],
        q3: q3[at],
        max: max[at],
        mean: Number.isFinite(rounded) ? rounded : median[at],
      });
    });
  }
  return found;
}

function* batches(columns: readonly Measured[]): Generator<Measured[]> {
  const size = Math.ceil(CELLS_PER_QUERY / (columns.at(0)?.codes.length ?? 1));
  for (let start = 0; start < columns.length; start += size) yield columns.slice(start, start + size);
}

function stacked(columns: readonly Measured[]) {
  const length = columns.reduce((total, { valid }) => total + valid, 0);
  const [position, value] = [new Int32Array(length), new Float64Array(length)];
  let at = 0;
  columns.forEach(({ codes, values, valid }, index) => {
    position.fill(index, at, at + valid);
    for (let row = 0; row < codes.length; row++)
      if (!Number.isNaN(values[codes[row]])) value[at++] = values[codes[row]];
  });
  return { position, value };
}
