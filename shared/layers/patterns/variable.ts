import { indices } from "../../basics/indices.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import type { Claims } from "../claims.ts";

const SAMPLED_ROWS = 60;
/** Columns that belong together lie near each other, which keeps the search short in a wide table. */
const NEIGHBOURHOOD = 12;

/** A column of numbers or dates, to be calculated with. */
export interface Variable {
  column: ColumnProfile;
  /** NaN for a cell that has no value, or one that is already explained. */
  at(row: number): number;
}

export function variableOf(column: ColumnProfile, claims: Claims): Variable {
  const { codes } = claims.clean(column);
  return { column, at: (row) => column.values[codes[row]] };
}

export const neighbours = <Item>(items: readonly Item[], at: number): Item[] =>
  items.slice(Math.max(0, at - NEIGHBOURHOOD), at + NEIGHBOURHOOD + 1).filter((other) => other !== items[at]);

/** Rows from all over the table, on which to try an idea before testing it on every row. */
export function sampleOf(rows: number): Int32Array {
  const step = Math.max(1, rows / SAMPLED_ROWS);
  return indices(Math.min(rows, SAMPLED_ROWS)).map((at) => Math.floor(at * step));
}
