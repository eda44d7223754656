import * as z from "zod";
import type { ColumnProfile } from "../profile/profile.ts";
import type { Evidence } from "./evidence.ts";
import type { Dimension, Importance, LayerName } from "./vocabulary.ts";

/** The cells of a finding. Counts, marks in the grid, acceptance and every export read these, so they cannot disagree. */
export interface Flags {
  /** Ascending, each once. */
  rows: Int32Array;
  /** The flagged cells of each row. None means the whole row. */
  columns: readonly ColumnProfile[];
  /** Further columns that help to understand the finding. */
  beside?: readonly ColumnProfile[];
  /** The likely right value. */
  suggest?(row: number): string | undefined;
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
  })
  .partial();
export type Facts = z.infer<typeof Facts>;

export interface Explanation {
  /** The claim, without a full stop. It holds counts and column names, and no value from the file. */
  headline: string;
  /** The rest of the message, from its first comma or full stop on. It gives an example. */
  example: string;
  evidence?: Evidence;
}

/** A problem as a layer sees it, before it is reviewed and scored. */
export interface Detection {
  layer: LayerName;
  kind: string;
  columns: readonly string[];
  /** Tells apart problems of one kind in the same columns. */
  subject?: string;
  facts?: Facts;
  importance: Importance;
  /** From 1 to 5. Left out, it follows from the share of rows that are flagged. */
  reach?: number;
  dimension?: Dimension;
  /** It fails the run whatever the score. */
  isFatal?: boolean;
  /** It says little about the cause, so it gives way where another finding has the same cells. */
  isVague?: boolean;
  flags: Flags;
  /** What accepting it covers: one thing, or something of each row such as its value. */
  seen: string | ((row: number) => string);
  /** Asked last, since some rows may have gone to a better finding or been accepted before. */
  explain(rows: Int32Array): Explanation;
}
