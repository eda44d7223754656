export const LAYER_NAMES = [
  "source",
  "adaptive",
  "shapes",
  "values",
  "outliers",
  "patterns",
  "dupes",
  "rules",
] as const;
export type LayerName = (typeof LAYER_NAMES)[number];

/** The kinds of finding that each layer gives. A rule's finding has the rule's type as its kind. */
export interface FindingKinds extends Record<LayerName, string> {
  source:
    | "noRows"
    | "fieldCount"
    | "unclosedQuote"
    | "badLine"
    | "total"
    | "leftOut"
    | "secondTable"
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
  values: "invalid" | "placeholder" | "missing" | "format" | "variant" | "whitespace" | "garbled";
  outliers: "numeric" | "categorical";
  patterns: "pattern";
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
