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
