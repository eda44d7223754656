import * as z from "zod";
import { Facts } from "./detection.ts";
import { Evidence, Excerpt } from "./evidence.ts";
import { DIMENSIONS, IMPORTANCES, LAYER_NAMES } from "./vocabulary.ts";

/** What a finding says. */
export const Claim = Facts.extend({
  id: z.string(),
  layer: z.enum(LAYER_NAMES),
  kind: z.string(),
  columns: z.array(z.string()),
  rows: z.int(),
  headline: z.string(),
  message: z.string(),
  importance: z.enum(IMPORTANCES),
  reach: z.int().min(1).max(5),
  dimension: z.enum(DIMENSIONS).optional(),
  isFatal: z.boolean().optional(),
});

/** A finding as a run keeps it: enough to review and score it again without the file. */
export const KeptFinding = Claim.extend({
  /** Shared by the accepted and the new part of one problem. */
  problem: z.string(),
  /** Hashes of what the user saw in it. */
  marks: z.array(z.string()),
});
export type KeptFinding = z.infer<typeof KeptFinding>;

export const Illustration = z.object({ evidence: Evidence.optional(), examples: Excerpt });
export type Illustration = z.infer<typeof Illustration>;
