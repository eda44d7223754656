import { indices, median } from "../../basics/lists.ts";
import { DAY } from "../../parse/calendar.ts";
import { isDated } from "../../parse/types.ts";
import { spokenValue } from "../../profile/display.ts";
import type { Context } from "../layer.ts";
import type { Misfit } from "./blame.ts";
import { neighbours, sampleOf, type Variable, variableOf } from "./variable.ts";

const MOST_BROKEN = 0.02;
const LEAST_ROWS = 50;

/** The rows where a date that nearly always follows another comes before it. */
export function brokenOrders({ table, claims }: Context): Misfit[] {
  const dates = table.columns
    .filter(({ leaning }) => isDated(leaning))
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
      const breaks = indices(table.rows, (row) => {
        const gap = gapAt(row);
        if (gap >= 0) support++;
        return gap < 0;
      });
      if (support < LEAST_ROWS || breaks.length > MOST_BROKEN * support) return [];
      return Array.from(breaks, (row) => ({
        row,
        column: end.column,
        given: [start.column],
        expected: `${spokenValue(start.column, start.at(row))} or later`,
        isInferred: true,
        support,
      }));
    }),
  );
}

/** A bare date is its whole day, so against one only days count. */
function gapBetween(start: Variable, end: Variable): (row: number) => number {
  return start.column.leaning === "date" || end.column.leaning === "date"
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
