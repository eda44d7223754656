import * as z from "zod";
import { DIMENSIONS, IMPORTANCES, LAYER_NAMES } from "../findings/vocabulary.ts";
import { RunFinding } from "./review.ts";

/** What a layer did, so that unchecked never looks like clean. */
export const LayerOutcome = z.object({
  layer: z.enum(LAYER_NAMES),
  mode: z.enum(["auto", "manual", "off"]),
  status: z.enum(["ran", "off", "error"]),
  /** What it chose to look at, or why it could not run. */
  message: z.string(),
  columns: z.array(z.string()),
  dimension: z.enum(DIMENSIONS).optional(),
});
export type LayerOutcome = z.infer<typeof LayerOutcome>;

export const RuleOutcome = z.object({
  /** Left out while the name is the id. */
  id: z.string().optional(),
  name: z.string(),
  type: z.string(),
  sentence: z.string(),
  status: z.enum(["passed", "failed", "error"]),
  message: z.string().optional(),
  checked: z.int(),
  failed: z.int(),
  origin: z.enum(["authored", "inferred"]),
  severity: z.enum(["fail", "warn"]),
  dimension: z.enum(DIMENSIONS),
  tags: z.array(z.string()),
  /** As kept, that of its type; as reported, with its tags and its result. */
  weight: z.int(),
  importance: z.enum(IMPORTANCES),
  /** What the rule measured, for those that compare it with earlier runs. */
  figure: z.number().optional(),
  /** The most anomalous rows, for that type of rule. */
  scores: z.array(z.object({ row: z.int(), score: z.number() })).optional(),
});
export type RuleOutcome = z.infer<typeof RuleOutcome>;

/** What a run found, before any judgement. */
export const Outcomes = z.object({
  /** The table's rows times its columns. Version 0.1 did not store it. */
  cells: z.number().optional(),
  findings: z.array(RunFinding),
  layers: z.array(LayerOutcome),
  rules: z.array(RuleOutcome),
});
export type Outcomes = z.infer<typeof Outcomes>;
