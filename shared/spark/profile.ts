import * as z from "zod";
import type { Measurement, RunMetrics } from "../history/run.ts";
import { EDITION } from "../layers/adaptive/measure.ts";
import { isNumeric } from "../parse/types.ts";
import { plainValue } from "../profile/display.ts";
import type { Role } from "../profile/roles.ts";
import type { ColumnSummary } from "../profile/summary.ts";
import { operandIn } from "./operand.ts";
import { and, isBlankSql, when } from "./sql.ts";
import type { SparkColumn, SparkTable } from "./table.ts";

/** A HyperLogLog sketch of 2^14 buckets: off by about 1%, and hardly at all below a thousand values. */
const SKETCH_BITS = 14;
const MAX_CATEGORIES = 100;
/** Allows for the sketch's error. */
const NEARLY_ALL = 0.97;

/** JSON has no infinity, which a sum of huge doubles may be. Adding 0 makes 0 of -0. */
const Figure = z
  .number()
  .transform((value) => value + 0)
  .optional()
  .catch(undefined);

export const ColumnFigures = z.object({
  filled: z.int(),
  empties: z.int(),
  different: z.int(),
  valid: z.int().optional(),
  min: Figure,
  max: Figure,
  mean: Figure,
  spread: Figure,
});
export type ColumnFigures = z.infer<typeof ColumnFigures>;

/**
 * One aggregate that profiles a column. An exact count of distinct values would need a shuffle of every cell. Only
 * rows that are `counted` go into the estimate, which takes memory.
 */
export function figuresSql(table: SparkTable, column: SparkColumn, counted = "true"): string {
  const { sql, stored, type } = column;
  const { value, text } = operandIn(table, column, type);
  const hash = when(and(counted, `${sql} IS NOT NULL`), `xxhash64(${stored.includes("map<") ? text : sql})`);
  const fields = [
    `'filled', count(${sql})`,
    `'empties', ${stored === "string" ? `count_if(${isBlankSql(sql)})` : 0}`,
    `'different', hll_sketch_estimate(hll_sketch_agg(${hash}, ${SKETCH_BITS}))`,
    type === "text" ? [] : `'valid', count(${value})`,
    type === "text" || type === "boolean"
      ? []
      : `'min', min(${value}), 'max', max(${value}), 'mean', avg(${value})`,
    isNumeric(type) ? `'spread', stddev_pop(${value})` : [],
  ];
  return `named_struct(${fields.flat().join(", ")})`;
}

const distinctOf = ({ different, filled }: ColumnFigures) => Math.min(different, filled);

export function summaryOf(column: SparkColumn, figures: ColumnFigures, rows: number): ColumnSummary {
  const { name, type } = column;
  const { filled, empties, valid = filled - empties, min, max, mean } = figures;
  const shown = (value?: number) =>
    value === undefined
      ? undefined
      : plainValue({ majorityType: type, hasZone: column.stored === "timestamp" }, value);
  return {
    name,
    type,
    role: roleOf(column, figures),
    nulls: rows - filled,
    empties,
    invalid: filled - empties - valid,
    distinct: distinctOf(figures),
    min: isNumeric(type) ? min : shown(min),
    max: isNumeric(type) ? max : shown(max),
    mean: shown(mean === undefined || isNumeric(type) ? mean : Math.round(mean)),
    commonest: [],
    shapes: [],
  };
}

/** As far as counts tell it. */
function roleOf({ type }: SparkColumn, figures: ColumnFigures): Role {
  const { filled, empties, different } = figures;
  if (filled === empties) return "empty";
  if (type === "date" || type === "time" || type === "timestamp") return "date";
  if (type !== "decimal" && different > MAX_CATEGORIES && different >= NEARLY_ALL * filled)
    return "identifier";
  if (isNumeric(type)) return "measurement";
  return different <= MAX_CATEGORIES ? "category" : "name";
}

/** The metrics of `measureTable` that these figures give. */
export function metricsOf(
  columns: readonly SparkColumn[],
  figures: readonly ColumnFigures[],
  rows: number,
): RunMetrics {
  const ofColumns = columns.flatMap(({ name, type }, at): Measurement[] => {
    const { filled, empties, min, mean, max, spread } = figures[at];
    const measured = {
      nulls: (100 * (rows - filled)) / rows,
      empties: (100 * empties) / rows,
      uniqueness: filled > empties ? distinctOf(figures[at]) - Math.min(1, empties) : undefined,
      ...(isNumeric(type) && { min, mean, max, spread }),
    };
    return Object.entries(measured).flatMap(([metric, value]) =>
      value === undefined ? [] : { metric, column: name, value },
    );
  });
  return {
    edition: EDITION,
    columns: columns.map(({ name, type }, at) => ({
      name,
      type: figures[at].filled > figures[at].empties ? type : undefined,
    })),
    measurements: [{ metric: "rowCount", value: rows }, ...(rows > 0 ? ofColumns : [])],
  };
}
