import { Distribution } from "./distribution.ts";
import type { TypedColumn } from "./typing.ts";

export type Statistics = Record<"min" | "q1" | "median" | "q3" | "max" | "mean", number>;

/** Further digits of a mean are the rounding of its sum. */
const MEAN_DIGITS = 13;

/** Exact statistics over a column's valid values, if it has any that can be ordered. */
export function statisticsOf(column: TypedColumn): Statistics | undefined {
  if (column.valid === 0 || column.leaning === "boolean") return undefined;
  const all = new Distribution(column, column);
  const [q1, median, q3] = [0.25, 0.5, 0.75].map((share) => all.interpolated(share));
  return { min: all.values[0], q1, median, q3, max: all.values[all.values.length - 1], mean: meanOf(all) };
}

/** Kahan's sum, which carries along what each addition loses. */
function meanOf({ values, counts, rows }: Distribution): number {
  let [mean, lost] = [0, 0];
  for (let at = 0; at < values.length; at++) {
    const part = values[at] * (counts[at] / rows) - lost;
    const next = mean + part;
    lost = next - mean - part;
    mean = next;
  }
  const largest = Math.max(-values[0], values[values.length - 1]);
  // Where large values cancel out, what is left may be nothing but rounding.
  return Math.abs(mean) < largest * Number.EPSILON ? 0 : Number(mean.toPrecision(MEAN_DIGITS));
}
