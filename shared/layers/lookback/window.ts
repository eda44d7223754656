import { UserError } from "../../basics/errors.ts";
import { quote } from "../../basics/wording.ts";
import { type Interval, startOf } from "../../parse/calendar.ts";
import { isDated } from "../../parse/types.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { type Grouping, groupingOf } from "../../table/column.ts";
import { requireColumn } from "../../table/lookup.ts";
import { NULL } from "../../table/string-dictionary.ts";
import type { Context } from "../layer.ts";

export interface TimeWindow {
  date: ColumnProfile;
  lookback: number;
  interval: Interval;
  /** The size of a bin. */
  by: Interval;
}

export function windowOf(
  { table }: Context,
  {
    date,
    lookback,
    interval,
    by = interval,
  }: { date?: string; lookback: number; interval: Interval; by?: Interval },
  place: string,
): TimeWindow | undefined {
  if (date === undefined) return undefined;
  const column = requireColumn(table.columns, date, `${place}.date`);
  if (column.role !== "empty" && !isDated(column.majorityType)) {
    throw new UserError(
      `${place}.date: ${quote(column.name)} does not hold dates. Choose a date column, or set its type.`,
    );
  }
  return { date: column, lookback, interval, by };
}

/** One column to be judged, within the groups that some others make. */
export interface Subject {
  layer: string;
  column: ColumnProfile;
  keys: readonly ColumnProfile[];
  /** Whether its values are compared as numbers, or else as texts. */
  isNumeric: boolean;
}

export function binsOf(
  { codes, values, counts }: ColumnProfile,
  size: Interval,
): Grouping & { starts: number[] } {
  const binByStart = new Map([[Number.NaN, NULL]]);
  const binOfCode = counts.map((_, code) => {
    const start = Number.isFinite(values[code]) ? startOf(values[code], size) : Number.NaN;
    if (!binByStart.has(start)) binByStart.set(start, binByStart.size);
    return binByStart.get(start) ?? NULL;
  });
  return {
    ...groupingOf(
      codes.map((code) => binOfCode[code]),
      binByStart.size,
    ),
    starts: [...binByStart.keys()],
  };
}
