import { list, quote } from "../basics/wording.ts";
import { elapsedTime, isoDate } from "../parse/calendar.ts";
import { isDated } from "../parse/types.ts";
import { displayNumber } from "../profile/display.ts";
import type { ColumnSummary } from "../profile/summary.ts";
import type { CellState, Filter } from "./view.ts";

/** How many of a column's cells are in each state. */
export function statesOf({ nulls, empties, invalid }: ColumnSummary, rows: number): [CellState, number][] {
  return [
    ["valid", rows - nulls - empties - invalid],
    ["invalid", invalid],
    ["missing", nulls + empties],
  ];
}

const displayBound = ({ type, role }: ColumnSummary, value: number): string =>
  isDated(type) ? isoDate(value) : type === "time" ? elapsedTime(value) : displayNumber({ role }, value);

/** A filter in a few words. */
export function describeFilter(
  filter: Filter,
  columns: readonly ColumnSummary[],
  findings: readonly { id: string; headline: string }[],
): string {
  if (filter.kind === "flagged") {
    const only = filter.findings.length === 1 && findings.find(({ id }) => id === filter.findings[0]);
    return only ? only.headline : "Flagged rows";
  }
  const { name } = columns[filter.column];
  if (filter.kind === "state") return `${name} is ${filter.state}`;
  if (filter.kind === "values") {
    return `${name} is ${list(
      filter.values.map((value) => (value === null ? "null" : quote(value))),
      "or",
      3,
    )}`;
  }
  const bound = (word: string, value?: number) =>
    value === undefined ? "" : ` ${word} ${displayBound(columns[filter.column], value)}`;
  return `${name}${bound("from", filter.min)}${bound("up to", filter.max)}`;
}
