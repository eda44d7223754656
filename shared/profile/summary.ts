import * as z from "zod";
import { countBy } from "../basics/lists.ts";
import { shorten } from "../basics/wording.ts";
import { DAY } from "../parse/calendar.ts";
import { shapeOf } from "../parse/shape.ts";
import { COLUMN_TYPES, type ColumnType, isNumeric } from "../parse/types.ts";
import { commonestCodes } from "../table/commonest.ts";
import { plainValue } from "./display.ts";
import { KIND_NAMES } from "./kinds.ts";
import type { ColumnProfile, Profile } from "./profile.ts";
import { ROLES } from "./roles.ts";

const COMMONEST_SHOWN = 8;
const LONGEST_SHOWN = 80;
const HISTOGRAM_BINS = 24;
const WHOLE_UNITS: Partial<Record<ColumnType, number>> = { integer: 1, date: DAY };

const Value = z.union([z.number(), z.string()]).optional();
const Counted = z.object({ text: z.string(), rows: z.int() });

/** Equal bins from `from` to `to`. Timestamps are in milliseconds since 1970. */
export const Histogram = z.object({ from: z.number(), to: z.number(), rows: z.array(z.int()) });
export type Histogram = z.infer<typeof Histogram>;

/** A column's profile as the report gives it. */
export const ColumnSummary = z.object({
  name: z.string(),
  type: z.enum(COLUMN_TYPES),
  role: z.enum(ROLES),
  kind: z.enum(KIND_NAMES).optional(),
  nulls: z.int(),
  empties: z.int(),
  invalid: z.int(),
  distinct: z.int(),
  min: Value,
  max: Value,
  mean: Value,
  median: Value,
  histogram: Histogram.optional(),
  commonest: z.array(Counted),
  shapes: z.array(Counted),
});
export type ColumnSummary = z.infer<typeof ColumnSummary>;

export const summariesOf = (table: Profile): ColumnSummary[] =>
  table.columns.map((column) => table.cache.ofColumn(column, "summary", () => summarize(column)));

function summarize(column: ColumnProfile): ColumnSummary {
  const { name, type, role, kind, nulls, empties, invalid, distinct, statistics, texts, counts, outlines } =
    column;
  const counted = (text: string, rows: number) => ({ text: shorten(text, LONGEST_SHOWN), rows });
  const hasFormat = role === "identifier" || role === "code" || role === "date";
  const shapes = hasFormat
    ? countBy(
        outlines.counts.keys(),
        (at) => shapeOf(outlines.texts.at(at), true),
        (at) => (at > 0 ? outlines.counts[at] : 0),
      )
    : [];
  const exact = (value: number) => (isNumeric(type) ? value : plainValue(column, value));
  const middling = (value: number) => plainValue(column, isNumeric(type) ? value : Math.round(value));
  return {
    name,
    type,
    role,
    kind,
    nulls,
    empties,
    invalid,
    distinct,
    ...(statistics &&
      type !== "text" && {
        min: exact(statistics.min),
        max: exact(statistics.max),
        mean: middling(statistics.mean),
        median: middling(statistics.median),
        histogram: histogramOf(column, statistics.min, statistics.max),
      }),
    commonest: commonestCodes(counts, COMMONEST_SHOWN).map((code) => counted(texts.at(code), counts[code])),
    shapes: shapes
      .filter(([, rows]) => rows > 0)
      .slice(0, COMMONEST_SHOWN)
      .map(([shape, rows]) => counted(shape, rows)),
  };
}

/** Counts the values from `from` to `to`. Whole numbers and days get bins of whole widths, so that none is empty by rounding. */
export function histogramOf(
  { values, counts, majorityType }: ColumnProfile,
  from: number,
  to: number,
): Histogram {
  const unit = WHOLE_UNITS[majorityType] ?? 0;
  const start = unit ? (Math.floor(from / unit) - 0.5) * unit : from;
  const exactWidth = to / HISTOGRAM_BINS - start / HISTOGRAM_BINS;
  const width = unit ? Math.max(1, Math.ceil(exactWidth / unit)) * unit : exactWidth;
  const bins = width === 0 ? 1 : unit ? Math.max(1, Math.ceil((to - start) / width)) : HISTOGRAM_BINS;
  const rows = new Array<number>(bins).fill(0);
  for (let code = 1; code < values.length; code++) {
    const value = values[code];
    if (value >= from && value <= to)
      rows[Math.min(bins - 1, Math.floor((value - start) / width) || 0)] += counts[code];
  }
  return { from: start, to: unit ? start + bins * width : to, rows };
}
