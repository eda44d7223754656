import { indices } from "../../basics/indices.ts";
import { formatNumber } from "../../basics/wording.ts";
import type { Context } from "../layer.ts";
import type { Inconsistency } from "./blame.ts";
import { neighbours, sampleOf, type Variable, variableOf } from "./variable.ts";

const MIN_ROWS = 50;
const MAX_BROKEN = 0.01;
/** A real bound is often reached. One that is merely near is not. */
const MIN_TOUCHING = 0.02;

/** Numbers outside the low and the high that otherwise enclose them, as a day's prices do its opening one. */
export function brokenBounds({ table, claims }: Context): Inconsistency[] {
  const amounts = table.columns
    .filter(({ role, distinct }) => role === "measurement" && distinct >= MIN_ROWS)
    .map((column) => variableOf(column, claims));
  const sample = sampleOf(table.rows);
  const isBelow = (low: Variable, high: Variable) =>
    sample.filter((row) => low.at(row) > high.at(row)).length <= 2 &&
    sample.filter((row) => low.at(row) < high.at(row)).length >= sample.length / 2;

  return amounts.flatMap((middle, at) => {
    const others = neighbours(amounts, at);
    const [lows, highs] = [
      others.filter((other) => isBelow(other, middle)),
      others.filter((other) => isBelow(middle, other)),
    ];
    const isReached = (bound: Variable) => {
      const touching = indices(table.rows, (row) => middle.at(row) === bound.at(row) && middle.at(row) !== 0);
      return touching.length >= MIN_TOUCHING * table.rows;
    };
    if (lows.length === 0 || highs.length === 0) return [];
    const [low, high] = [lows.find(isReached), highs.find(isReached)];
    if (!low || !high) return [];
    const outside = indices(
      table.rows,
      (row) => low.at(row) <= high.at(row) && (middle.at(row) < low.at(row) || middle.at(row) > high.at(row)),
    );
    return Array.from(outside.length <= MAX_BROKEN * table.rows ? outside : [], (row) => ({
      row,
      column: middle.column,
      given: [low.column, high.column],
      expected: `${formatNumber(low.at(row))} to ${formatNumber(high.at(row))}`,
      inference: "bounds",
      support: table.rows - outside.length,
    }));
  });
}
