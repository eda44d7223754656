import * as z from "zod";
import { shorten } from "../basics/wording.ts";
import { Histogram } from "../profile/summary.ts";
import { GRADES } from "./vocabulary.ts";

const Cell = z.string().nullable();

/** The label of the bar that stands for all values that are not flagged. */
export const OTHER_VALUES = "(other values)";

/** How often each value or shape occurs, with the odd ones marked. */
const Bars = z.object({
  kind: z.literal("bars"),
  of: z.enum(["values", "shapes", "rows"]),
  bars: z.array(z.object({ label: z.string(), rows: z.int(), isFlagged: z.boolean() })),
});

/** Where a column's values lie, and the fences that some are beyond. */
const Spread = z.object({
  kind: z.literal("spread"),
  /** Timestamps are in milliseconds since 1970, times of day since midnight. */
  scale: z.enum(["number", "moment", "time"]),
  /** The numbers are years or codes, and are shown without thousands separators. */
  isUngrouped: z.boolean().optional(),
  histogram: Histogram,
  boxes: z.array(
    z.object({
      /** The key and the bin that these fences belong to; empty for the whole column. */
      label: z.string(),
      q1: z.number(),
      median: z.number(),
      q3: z.number(),
      low: z.number(),
      high: z.number(),
      flagged: z.array(z.number()),
    }),
  ),
});

const Inference = z.enum([
  "order",
  "bounds",
  "equation",
  "weekday",
  "month",
  "codePart",
  "district",
  "unknown",
]);
export type Inference = z.infer<typeof Inference>;

/** What usually goes with a value, and what stands there instead. */
const Breaks = z.object({
  kind: z.literal("breaks"),
  breaks: z.array(
    z.object({
      /** The premises in words. */
      given: z.string(),
      premises: z.array(z.object({ column: z.string(), value: Cell })).default([]),
      expected: z.string(),
      /** How that was inferred. Without one, it is simply the value of other rows with the same premises. */
      inference: Inference.optional(),
      support: z.int(),
      actual: Cell,
      rows: z.int(),
    }),
  ),
});

/** Sets of duplicates. Their records are the finding's examples. */
const Groups = z.object({
  kind: z.literal("groups"),
  total: z.int(),
  /** How many groups have each number of rows. */
  sizes: z.array(z.object({ size: z.int(), groups: z.int() })),
  groups: z.array(
    z.object({ group: z.int(), size: z.int(), score: z.number(), agreeing: z.array(z.string()) }),
  ),
});

/** A metric over the runs, ending with this one. */
const Band = z.object({
  kind: z.literal("band"),
  label: z.string(),
  points: z.array(
    z.object({
      date: z.string(),
      value: z.number(),
      low: z.number().optional(),
      high: z.number().optional(),
      isFlagged: z.boolean(),
    }),
  ),
});

const Changes = z.object({
  kind: z.literal("changes"),
  changes: z.array(z.object({ before: z.string().optional(), after: z.string().optional() })),
});

/** Lines of the file as they were read, the odd ones among their neighbours. */
const Lines = z.object({
  kind: z.literal("lines"),
  lines: z.array(z.object({ line: z.int(), cells: z.array(Cell), isFlagged: z.boolean() })),
});

/** The first rows of a result, such as a query's, and how many it has in all. */
const ResultTable = z.object({
  kind: z.literal("table"),
  columns: z.array(z.string()),
  rows: z.array(z.array(Cell)),
  total: z.int(),
});

/** Evidence and examples are stored with the run, so they keep only this much of a row. */
export const STORED_ROW = { columns: 12, cellLength: 200 };

export const storedCell = (text: string | null): string | null =>
  text && shorten(text, STORED_ROW.cellLength);

export const tableEvidence = (
  columns: readonly string[],
  rows: readonly (string | null)[][],
  total: number,
): Evidence => ({
  kind: "table",
  columns: columns.slice(0, STORED_ROW.columns),
  rows: rows.map((cells) => cells.slice(0, STORED_ROW.columns).map(storedCell)),
  total,
});

/** What a finding's chart is drawn from. */
export const Evidence = z.discriminatedUnion("kind", [
  Bars,
  Spread,
  Breaks,
  Groups,
  Band,
  Changes,
  Lines,
  ResultTable,
]);
export type Evidence = z.infer<typeof Evidence>;
export type EvidenceOf<Kind extends Evidence["kind"]> = Extract<Evidence, { kind: Kind }>;

/** Some of a finding's rows, in the columns that explain it. */
export const Excerpt = z.object({
  columns: z.array(z.object({ name: z.string(), isFlagged: z.boolean() })),
  rows: z.array(
    z.object({
      row: z.int(),
      line: z.int(),
      cells: z.array(Cell),
      suggestion: z.string().optional(),
      grade: z.enum(GRADES).optional(),
      group: z.int().optional(),
    }),
  ),
});
export type Excerpt = z.infer<typeof Excerpt>;
