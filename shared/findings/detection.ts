import * as z from "zod";
import type { ColumnProfile } from "../profile/profile.ts";
import type { Cite } from "./cite.ts";
import type { Evidence } from "./evidence.ts";
import type { Dimension, FindingKinds, Grade, Importance, LayerName, Standing } from "./vocabulary.ts";

/** The right value for a cell, in its column's notation. */
export interface Suggestion {
  value: string;
  grade: Grade;
}

export const safe = (value: string): Suggestion => ({ value, grade: "safe" });

export const likely = (value: string | undefined): Suggestion | undefined =>
  value === undefined ? undefined : { value, grade: "likely" };

/** The cells of a finding. Counts, the grid, acceptance and every export read these, so they cannot disagree. */
export interface Flags {
  /** Ascending, each once. */
  rows: Int32Array;
  /** The flagged cells of each row. None means the whole row. */
  columns: readonly ColumnProfile[];
  /** Further columns that help to understand the finding. */
  beside?: readonly ColumnProfile[];
  suggest?(row: number): Suggestion | undefined;
  /** The set of duplicates that a row is in, from 1. */
  groupOf?(row: number): number;
}

export const NO_FLAGS: Flags = { rows: new Int32Array(0), columns: [] };

/** What the report says of some kinds of finding only. */
export const Facts = z
  .object({
    shape: z.string(),
    value: z.number(),
    low: z.number(),
    high: z.number(),
    change: z.enum(["added", "removed", "renamed", "altered"]),
    rule: z.string(),
    /** Left out while the rule's name is its id. */
    ruleId: z.string(),
  })
  .partial();
export type Facts = z.infer<typeof Facts>;

export interface Explanation {
  /**
   * The first part of the message, without a full stop. It holds counts and column names, and no value from the
   * file.
   */
  headline: string;
  /** The rest of the message, from its first comma or full stop on. It gives an example. */
  example: string;
  evidence?: Evidence;
}

/** What a layer or rule detected, before it gets its id, its words and its points. */
export type Detection = { [Layer in LayerName]: DetectionOf<Layer> }[LayerName];

export interface DetectionOf<Layer extends LayerName> {
  layer: Layer;
  kind: FindingKinds[Layer];
  columns: readonly string[];
  /** Tells apart problems of one kind in the same columns. */
  subject?: string;
  facts?: Facts;
  importance: Importance;
  standing?: Standing;
  /** From 1 to 5. Left out, it follows from the share of rows that are flagged. */
  reach?: number;
  /** It comes from a layer without settings, where the number of rows counts towards reach as well. */
  isAuto?: boolean;
  dimension?: Dimension;
  /** It fails the run whatever the score. */
  isFatal?: boolean;
  /** It does not name a cause, so another finding on the same cells takes precedence. */
  isVague?: boolean;
  flags: Flags;
  /** What an acceptance is tied to: one text for the whole finding, or a text for each row, such as its value. */
  seen: string | ((row: number) => string);
  /** Called with the rows that remain once other findings and earlier acceptances have taken theirs. */
  explain(rows: Int32Array, cite: Cite): Explanation;
}
