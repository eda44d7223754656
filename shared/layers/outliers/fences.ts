import { quote } from "../../basics/wording.ts";
import { sql } from "../../engine/sql.ts";
import type { Detection } from "../../findings/detection.ts";
import { DAY, isoDate, isoTimestamp, startOf } from "../../parse/calendar.ts";
import { isDated } from "../../parse/types.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import type { Context } from "../layer.ts";
import type { Comparison } from "../lookback/compare.ts";
import type { TimeWindow } from "../lookback/window.ts";
import { numericDetection } from "./detect.ts";

// Tukey's fences: a value is an outlier if it lies more than a multiple of the interquartile range outside the
// quartiles of its cohort's baseline.

/** A value that is compared with fewer is not judged. */
export const MIN_COMPARED = 4;
/** So that binary rounding never decides whether a value on a fence is past it. */
const ROUNDING = 1e-14;

export interface ComparedColumn {
  column: ColumnProfile;
  key?: ColumnProfile;
  window?: TimeWindow;
  comparison: Comparison;
}

export interface Fencing {
  q1: number;
  q3: number;
  multiplier: number;
  /** A value less than this far past a fence is not flagged. For dates it is in days. */
  unit: number;
}

export async function outsideFences(
  { engine }: Context,
  compared: ComparedColumn,
  { q1, q3, multiplier, unit }: Fencing,
): Promise<Detection[]> {
  const { column, key, window, comparison } = compared;
  const grace = isDated(column.majorityType) ? unit * DAY : unit;
  const found = await engine.numbers<"row" | "q1" | "median" | "q3" | "low" | "high">(sql`
    WITH ranked AS (
      SELECT cohort, value,
        sum(weight) OVER (PARTITION BY cohort ORDER BY value) AS upto,
        sum(weight) OVER (PARTITION BY cohort) AS total
      FROM (${comparison.baseline})
    ), boxes AS (
      SELECT cohort, ${quantile(q1)} AS q1, ${quantile(0.5)} AS median, ${quantile(q3)} AS q3,
      FROM ranked WHERE total >= ${MIN_COMPARED} GROUP BY cohort, total
    )
    SELECT row, q1, median, q3, q1 - ${multiplier} * (q3 - q1) AS low, q3 + ${multiplier} * (q3 - q1) AS high,
      greatest(low - value, value - high) AS excess, ${ROUNDING} * greatest(abs(low), abs(high)) AS slack
    FROM ${comparison.subjects} JOIN boxes USING (cohort)
    WHERE excess > slack AND excess >= ${grace} - slack
    ORDER BY row`);
  if (found.row.length === 0) return [];

  const rows = Int32Array.from(found.row);
  const positionOf = new Map(Array.from(rows, (row, at) => [row, at]));
  const boxOf = (row: number) => {
    const at = positionOf.get(row) ?? 0;
    const { q1, median, q3, low, high } = found;
    return {
      label: cohortLabel(compared, row),
      q1: q1[at],
      median: median[at],
      q3: q3[at],
      low: low[at],
      high: high[at],
    };
  };
  const outside = (whose: string) =>
    `outside the usual range${key ? ` for ${whose} ${quote(key.name)}` : ""}`;
  const phrase = [`is ${outside("its")}`, `are ${outside("their")}`] as const;
  return [numericDetection({ column, rows, key, date: window?.date, boxOf, phrase })];
}

/** Linear interpolation between the two values around a rank, among values that come with counts. */
function quantile(share: number) {
  const rank = sql`((total - 1) * ${share})`;
  const below = sql`min(value) FILTER (upto > floor(${rank}))`;
  const above = sql`min(value) FILTER (upto > ceil(${rank}))`;
  return sql`${below} + (${above} - ${below}) * (${rank} - floor(${rank}))`;
}

function cohortLabel({ key, window }: ComparedColumn, row: number): string {
  const group = key ? quote(key.texts.at(key.codes[row])) : [];
  return [group, window ? binLabel(window, row) : []].flat().join(" on ");
}

function binLabel({ date, by }: TimeWindow, row: number): string {
  const start = startOf(date.values[date.codes[row]], by);
  return by === "hour" ? isoTimestamp(start).replace(/:00$/, "") : isoDate(start);
}
