import { isDated, isNumeric } from "../../parse/types.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { isFew } from "./clean-column.ts";

const MIN_ROWS = 30;
const NEIGHBOURHOOD = 8;
/** Columns that are equal this many times more often than not are copies, rather than in order. */
const COPY_RATIO = 20;

/** The pairs of columns in which the first is never above the second, though their ranges overlap. */
export function orderedPairs(columns: readonly ColumnProfile[]): [ColumnProfile, ColumnProfile][] {
  const dates = columns.filter(({ type }) => isDated(type));
  const amounts = columns.filter(({ type, role }) => isNumeric(type) && role === "measurement");
  return [dates, amounts].flatMap((kind) => {
    const uppers = new Map(
      kind.map((low, at) => {
        const near = kind.slice(Math.max(0, at - NEIGHBOURHOOD), at + NEIGHBOURHOOD + 1);
        return [low, near.filter((high) => high !== low && isBelow(low, high))];
      }),
    );
    // With a ≤ b and b ≤ c there is no need to say a ≤ c.
    const isImplied = (high: ColumnProfile, others: ColumnProfile[]) =>
      others.some((middle) => uppers.get(middle)?.includes(high));
    return [...uppers].flatMap(([low, highs]) =>
      highs
        .filter((high) => !isImplied(high, highs))
        .map((high): [ColumnProfile, ColumnProfile] => [low, high]),
    );
  });
}

function isBelow(low: ColumnProfile, high: ColumnProfile): boolean {
  // Where the ranges hardly overlap, the order says nothing of the single row.
  if (!low.statistics || !high.statistics || low.statistics.q3 <= high.statistics.q1) return false;
  let [below, equal, above] = [0, 0, 0];
  for (let row = 0; row < low.codes.length; row++) {
    const gap = high.values[high.codes[row]] - low.values[low.codes[row]];
    if (gap > 0) below++;
    else if (gap === 0) equal++;
    else if (gap < 0 && !isFew(++above, low.codes.length)) return false;
  }
  return below >= MIN_ROWS && isFew(above, below) && equal < COPY_RATIO * below;
}
