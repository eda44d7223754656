import * as z from "zod";
import { Facts } from "./detection.ts";
import { Evidence, Excerpt } from "./evidence.ts";
import { DIMENSIONS, IMPORTANCES, LAYER_NAMES, STANDINGS } from "./vocabulary.ts";

/** The part of a finding that is both stored and reported. */
export const FindingSummary = Facts.extend({
  id: z.string(),
  layer: z.enum(LAYER_NAMES),
  kind: z.string(),
  columns: z.array(z.string()),
  rows: z.int(),
  headline: z.string(),
  message: z.string(),
  importance: z.enum(IMPORTANCES),
  standing: z.enum(STANDINGS).optional(),
  reach: z.int().min(1).max(5),
  dimension: z.enum(DIMENSIONS).optional(),
  isFatal: z.boolean().optional(),
  /** The date of the first run in an unbroken line that had it. Left out for a new finding. */
  since: z.string().optional(),
  /** Of a finding that stands, the rows with values that the run before did not have. */
  newRows: z.int().optional(),
});

/** A finding as a run keeps it: enough to review and score it again without the file. */
export const StoredFinding = FindingSummary.extend({
  /** Shared by the accepted and the new part of one problem. */
  problem: z.string(),
  /** Hashes of the flagged values. An acceptance covers the same hashes in other runs. */
  marks: z.array(z.string()),
});
export type StoredFinding = z.infer<typeof StoredFinding>;

export const Illustration = z.object({ evidence: Evidence.optional(), examples: Excerpt });
export type Illustration = z.infer<typeof Illustration>;

type Placed = Pick<StoredFinding, "layer" | "kind" | "columns" | "rule" | "ruleId">;

/** What kind of finding it is, and where. Unlike its id, this outlasts a new name for its dataset or its rule. */
export const kindAndPlace = ({ layer, kind, rule, ruleId = rule, columns }: Placed): string =>
  JSON.stringify([layer, kind, ruleId, columns]);

/**
 * Where acceptances of a finding's marks apply. A value that was accepted in a column stays so, whichever of these
 * layers reports it and as what kind.
 */
export const placeOfMarks = (finding: Placed): string =>
  finding.layer === "values" || (finding.layer === "outliers" && finding.columns.length > 0)
    ? JSON.stringify(finding.columns)
    : kindAndPlace(finding);

/** The same for the findings of two runs that are about the same thing. */
export const subjectOf = (finding: Placed & Pick<StoredFinding, "shape" | "change">): string =>
  kindAndPlace(finding) + JSON.stringify([finding.shape, finding.change]);
