import { groupBy, sum } from "../basics/lists.ts";
import type { Overlap } from "../findings/overlaps.ts";
import { DIMENSIONS, type Dimension } from "../findings/vocabulary.ts";
import type { ColumnSummary } from "../profile/summary.ts";
import type { Outcomes } from "./outcomes.ts";
import type { ScoredFinding } from "./score.ts";
import { relativeWeights, type Weighing, weightedMean, weightsOf } from "./tags.ts";

/** Further digits of a weighted mean are the rounding of its sum. */
const SOUND_DIGITS = 14;

interface Measured extends Pick<Outcomes, "layers" | "rules"> {
  rows: number;
  columns: readonly ColumnSummary[];
  overlaps: readonly Overlap[];
}

/** From 0 to 100, for each dimension that something measured. */
export function dimensionScores(
  run: Measured,
  findings: readonly ScoredFinding[],
  weighing: Weighing,
): Partial<Record<Dimension, number>> {
  if (run.rows === 0) return {};
  const columnTags = new Map(weighing.columnTags);
  const weights = relativeWeights(
    run.columns.map(({ name }) => weightsOf(columnTags.get(name) ?? [], weighing)),
  );
  const costly = new Set(findings.filter(({ points }) => points > 0).map(({ id }) => id));
  const measures = [
    ...run.layers.filter(({ status }) => status === "ran"),
    ...run.rules.filter(({ status }) => status !== "error"),
  ];
  const measured = new Set(["completeness", ...measures.map(({ dimension }) => dimension)]);

  const scoreOf = (dimension: Dimension) => {
    const overlaps = groupBy(
      run.overlaps.filter((overlap) => overlap.dimension === dimension),
      ({ column }) => column,
    );
    const badCells = ({ name, nulls, empties }: ColumnSummary) => {
      if (dimension === "completeness") return nulls + empties;
      const parts = overlaps.get(name) ?? overlaps.get(undefined) ?? [];
      return sum(
        parts.filter((part) => part.findings.some((id) => costly.has(id))).map(({ cells }) => cells),
      );
    };
    const shares = run.columns.map((column) => 100 * (1 - badCells(column) / run.rows));
    const onTable = findings.filter((finding) => finding.dimension === dimension && finding.rows === 0);
    const score = weightedMean(shares, weights) - sum(onTable.map(({ points }) => points));
    return Math.max(0, Number(score.toPrecision(SOUND_DIGITS)));
  };
  return Object.fromEntries(
    DIMENSIONS.filter((dimension) => measured.has(dimension)).map((dimension) => [
      dimension,
      scoreOf(dimension),
    ]),
  );
}
