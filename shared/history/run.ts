import * as z from "zod";
import { Changes } from "../changes/compare.ts";
import { Illustration } from "../findings/finding.ts";
import { Overlap } from "../findings/overlaps.ts";
import { COLUMN_TYPES } from "../parse/types.ts";
import { ColumnSummary } from "../profile/summary.ts";
import { Reading, SkippedLine } from "../read/settings.ts";
import { Outcomes } from "../scoring/outcomes.ts";
import { Exemption } from "../scoring/review.ts";
import { Weighing } from "../scoring/tags.ts";
import { Membership } from "./membership.ts";
import { StoredSkips } from "./skipped.ts";

// A run is kept in parts, so that a list of runs or a baseline loads only what it needs. None of them holds the rows.

/** Enough to list and score a run. */
export const RunSummary = Outcomes.extend({
  key: z.string(),
  dataset: z.string(),
  date: z.string(),
  checkedAt: z.string(),
  file: z.string(),
  /** The same for the same cells, however the file was saved. */
  fingerprint: z.string(),
  rows: z.int(),
  weighing: Weighing,
  /** In the window, a fingerprint of the settings, rules, libraries and reference files that it was checked with. */
  inputs: z.string().optional(),
  delivery: Membership.optional(),
});
export type RunSummary = z.infer<typeof RunSummary>;

export const Measurement = z.object({
  metric: z.string(),
  column: z.string().optional(),
  value: z.number(),
  low: z.number().optional(),
  high: z.number().optional(),
});
export type Measurement = z.infer<typeof Measurement>;

export const StoredColumn = z.object({
  name: z.string(),
  /** Left out for a column without values, which has no type to speak of. */
  type: z.enum(COLUMN_TYPES).optional(),
  /** Every value with its rows, where there are few. */
  categories: z.array(z.tuple([z.string(), z.int()])).optional(),
  /** The categories that this run flagged as new. */
  flagged: z.array(z.string()).optional(),
  /** How it is written, by aspect, as far as that is certain. */
  form: z.record(z.string(), z.string()).optional(),
});
export type StoredColumn = z.infer<typeof StoredColumn>;

/** What later runs are compared with. */
export const RunMetrics = z.object({
  /** Left out by version 0.1, which read no null tokens and fewer spellings of dates and amounts. */
  edition: z.int().optional(),
  columns: z.array(StoredColumn),
  measurements: z.array(Measurement),
  /** How the file is written, by aspect. */
  form: z.record(z.string(), z.string()).optional(),
});
export type RunMetrics = z.infer<typeof RunMetrics>;

export const Source = z.object({
  name: z.string(),
  rows: z.int(),
  read: Reading,
  skipped: z.array(SkippedLine),
});
export type Source = z.infer<typeof Source>;

/** The rest of a run's report. */
export const RunDetail = z.object({
  source: Source,
  columns: z.array(ColumnSummary),
  /** What identifies a row, if anything does. */
  key: z.object({ columns: z.array(z.string()), origin: z.enum(["stated", "proposed"]) }).optional(),
  /** Against the rows of the file before, where those were at hand. */
  changes: Changes.optional(),
  /** Why they were not, or could not be compared. */
  notCompared: z.string().optional(),
  /** How many earlier runs it was compared with, and how many bands need. */
  adaptive: z.object({ runs: z.int(), learning: z.int() }).optional(),
  /** What the plan's contract demands and no rule checked. */
  untranslated: z.array(z.string()).optional(),
  /** Those of its plan. */
  exemptions: z.array(Exemption).optional(),
  /** In the order of the summary's findings. */
  illustrations: z.array(Illustration),
  overlaps: z.array(Overlap),
});
export type RunDetail = z.infer<typeof RunDetail>;

/** How often each value occurred in each group and period, for the lookback of later runs. */
export const Memory = z.object({
  /** The layer, columns and settings that it was kept for. */
  subject: z.string(),
  entries: z.array(z.tuple([z.number(), z.string(), z.union([z.number(), z.string()]), z.number()])),
});
export type Memory = z.infer<typeof Memory>;
export type MemoryEntry = [period: number, group: string, value: number | string, rows: number];

export const Run = z.object({
  summary: RunSummary,
  metrics: RunMetrics,
  detail: RunDetail.extend({ source: Source.extend({ skipped: StoredSkips }) }),
  memories: z.array(Memory),
  /** In the window, the plan that it was checked with, by which its file gives the same rows and findings again. */
  plan: z.record(z.string(), z.unknown()).optional(),
});
export type Run = z.infer<typeof Run>;
