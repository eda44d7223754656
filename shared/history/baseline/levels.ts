import { groupBy, maxBy, median } from "../../basics/lists.ts";

/** An earlier value of a metric, on a scale where its noise is about the same at every level. */
export interface Point {
  /** Days since 1970. */
  day: number;
  value: number;
  /** The standard deviation that sampling alone gives it. */
  noise: number;
  status: "normal" | "flagged" | "accepted";
}

const RHYTHM_DAYS = 56;
const MIN_WEEKDAYS = 3;
/** A weekday has a level of its own when it lies this many times the usual scatter from the other days. */
const DISTINCT_LEVEL = 5;
/** The present level is the median of this many normal values. */
const RECENT_VALUES = 5;
const DAYS_AROUND = 6;

const weekdayOf = (day: number) => ((Math.floor(day) % 7) + 7) % 7;

/**
 * Takes out of a series the levels that are known to be normal: those of certain weekdays, and those that the user
 * accepted. What is left is one level, or one trend. `offset` is the level that today's value is to be held against.
 */
export function levelled(
  points: readonly Point[],
  today: Point,
  minEffectSize: number,
): { points: Point[]; offset: number } {
  const rhythm = weekdayLevels(
    points.filter(({ day }) => day >= today.day - RHYTHM_DAYS),
    minEffectSize,
  );
  const accepted = [0];
  const normal: Point[] = [];
  const centre = () => median(normal.slice(-RECENT_VALUES).map(({ value }) => value));
  const nearestAccepted = (value: number) =>
    accepted.length > 1 ? (maxBy(accepted, (level) => -Math.abs(value - level - centre())) ?? 0) : 0;

  for (const point of points) {
    const level = rhythm.get(weekdayOf(point.day));
    const value = point.value - (level?.offset ?? 0);
    const recurs = level && Math.abs(point.value - level.value) <= level.tolerance;
    if (point.status === "flagged" && !recurs) continue;
    if (point.status === "accepted" && !recurs && normal.length > 0) accepted.push(value - centre());
    normal.push({ ...point, value: value - nearestAccepted(value) });
  }
  const weekdayOffset = rhythm.get(weekdayOf(today.day))?.offset ?? 0;
  return { points: normal, offset: weekdayOffset + nearestAccepted(today.value - weekdayOffset) };
}

/** The weekdays whose values, flagged or not, keep to a level well away from the other days'. */
function weekdayLevels(points: readonly Point[], minEffectSize: number) {
  const levels = new Map<number, { value: number; offset: number; tolerance: number }>();
  const byWeekday = groupBy(points, ({ day }) => weekdayOf(day));
  if (byWeekday.size < MIN_WEEKDAYS) return levels;
  const recurring = [...byWeekday].filter(
    ([, onWeekday]) => new Set(onWeekday.map(({ day }) => Math.floor(day))).size > 1,
  );
  const steps = recurring.flatMap(([, onWeekday]) =>
    onWeekday.slice(1).map(({ value }, at) => value - onWeekday[at].value),
  );
  const drift = median(steps);
  const scatter = Math.max(
    median(steps.map((step) => Math.abs(step - drift))),
    median(points.map(({ noise }) => noise)),
  );
  const tolerance = Math.max(DISTINCT_LEVEL * scatter, minEffectSize);
  // Each day is held against the week around it, so that neither a trend nor a run of bad days passes for a rhythm.
  const usualAround = (day: number) =>
    median(points.filter((other) => Math.abs(other.day - day) <= DAYS_AROUND).map(({ value }) => value));

  for (const [weekday, onWeekday] of recurring) {
    const offsets = onWeekday.map(({ day, value }) => value - usualAround(day));
    const offset = median(offsets);
    const leeway = Math.abs(offset) / 3;
    const agreeing = offsets.filter((dayOffset) => Math.abs(dayOffset - offset) <= leeway).length;
    const isConsistent = agreeing >= 2 && agreeing > onWeekday.length / 2;
    if (isConsistent && Math.abs(offset) > tolerance) {
      levels.set(weekday, {
        value: median(onWeekday.map(({ value }) => value)),
        offset,
        tolerance: leeway,
      });
    }
  }
  return levels;
}
