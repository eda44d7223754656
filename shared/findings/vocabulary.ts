export const LAYER_NAMES = [
  "source",
  "adaptive",
  "shapes",
  "values",
  "outliers",
  "patterns",
  "dupes",
  "relationships",
  "rules",
] as const;
export type LayerName = (typeof LAYER_NAMES)[number];

/** The kinds of finding that each layer gives. A rule's finding has the rule's type as its kind. */
export interface FindingKinds extends Record<LayerName, string> {
  relationships: "orphans";
  source:
    | "noRows"
    | "fieldCount"
    | "unclosedQuote"
    | "badLine"
    | "brokenFile"
    | "total"
    | "leftOut"
    | "secondTable"
    | "strayCells"
    | "oneColumn"
    | "oneRow"
    | "serialDates"
    | "uncalculated"
    | "repeated"
    | "encoding"
    | "ambiguous";
  adaptive:
    | "schema"
    | "categories"
    | "format"
    | "order"
    | "scale"
    | "churn"
    | "freshness"
    | "rowCount"
    | "loadTime"
    | "uniqueness"
    | "nulls"
    | "empties"
    | "min"
    | "mean"
    | "max"
    | "type";
  shapes: "shape";
  values: "invalid" | "placeholder" | "missing" | "format" | "variant" | "whitespace" | "garbled" | "damaged";
  outliers: "numeric" | "categorical";
  patterns: "pattern" | "gap";
  dupes: "exact" | "fuzzy" | "key";
}

/** From least to most. */
export const IMPORTANCES = ["low", "medium", "high", "critical"] as const;
export type Importance = (typeof IMPORTANCES)[number];

export const DIMENSIONS = [
  "completeness",
  "conformity",
  "consistency",
  "uniqueness",
  "accuracy",
  "timeliness",
  "volume",
] as const;
export type Dimension = (typeof DIMENSIONS)[number];

/**
 * What a finding is, if less than a fault. Housekeeping is spaces, case and plain gaps, which together cost little.
 * A note is worth knowing and may well be innocent, and costs nothing.
 */
export const STANDINGS = ["housekeeping", "note"] as const;
export type Standing = (typeof STANDINGS)[number];

/** A safe suggestion cannot change what a value means. A likely one is right at least 19 times in 20. */
export const GRADES = ["safe", "likely"] as const;
export type Grade = (typeof GRADES)[number];
