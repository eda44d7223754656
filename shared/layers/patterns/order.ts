import { indices } from "../../basics/indices.ts";
import { median } from "../../basics/lists.ts";
import { DAY } from "../../parse/calendar.ts";
import { isDated } from "../../parse/types.ts";
import { displayValue } from "../../profile/display.ts";
import { namesLastChange } from "../../profile/names.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import type { Context } from "../layer.ts";
import type { Inconsistency } from "./blame.ts";
import { neighbours, sampleOf, type Variable, variableOf } from "./variable.ts";

/** If a larger share of the rows are out of order, the order is not a rule of the table. */
const MAX_BROKEN = 0.02;
const MIN_ROWS = 50;
const MIN_DAYS = 8;

/** The rows where a date that nearly always follows another comes before it. */
export function brokenOrders({ table, claims }: Context): Inconsistency[] {
  const dates = table.columns
    .filter(({ majorityType }) => isDated(majorityType))
    .filter(spansDays)
    .map((column) => variableOf(column, claims));
  const sample = sampleOf(table.rows);
  return dates.flatMap((end, at) =>
    neighbours(dates, at).flatMap((start) => {
      const gapAt = gapBetween(start, end);
      const gaps = Array.from(sample, gapAt).filter((gap) => !Number.isNaN(gap));
      const isMostlyLater =
        gaps.filter((gap) => gap < 0).length <= gaps.length / 10 && gaps.some((gap) => gap > 0);
      if (!isMostlyLater || !isBoundedByZero(gaps, start, end)) return [];
      let support = 0;
      const violations = indices(table.rows, (row) => {
        const gap = gapAt(row);
        if (gap >= 0) support++;
        return gap < 0;
      });
      if (support < MIN_ROWS || violations.length > MAX_BROKEN * support) return [];
      return Array.from(violations, (row) => ({
        row,
        column: end.column,
        given: [start.column],
        expected: `${displayValue(start.column, start.at(row))} or later`,
        inference: "order",
        // A record may be changed before or after anything that it describes.
        standing:
          [start, end].some(({ column }) => namesLastChange(column.name)) && dates.length > 2
            ? ("note" as const)
            : undefined,
        support,
      }));
    }),
  );
}

/** The time at which a file was made follows most of its dates, but is no limit to them. */
function spansDays({ values }: ColumnProfile): boolean {
  const days = new Set<number>();
  for (let code = 1; code < values.length && days.size < MIN_DAYS; code++)
    days.add(Math.floor(values[code] / DAY));
  return days.size >= MIN_DAYS;
}

/** A bare date is its whole day, so against one only days count. */
function gapBetween(start: Variable, end: Variable): (row: number) => number {
  return start.column.majorityType === "date" || end.column.majorityType === "date"
    ? (row) => Math.floor(end.at(row) / DAY) - Math.floor(start.at(row) / DAY)
    : (row) => (end.at(row) - start.at(row)) / DAY;
}

/** Two unrelated dates from different eras are mostly in order too, but then their gaps are as wide as their ranges. */
function isBoundedByZero(gaps: number[], start: Variable, end: Variable): boolean {
  const [early, late] = [start.column.statistics, end.column.statistics];
  return (
    early !== undefined &&
    late !== undefined &&
    (late.q1 < early.q3 || median(gaps) * DAY < early.q3 - early.q1)
  );
}
