import * as z from "zod";
import { sum } from "../basics/lists.ts";
import { IMPORTANCES, type Importance } from "../findings/vocabulary.ts";

export const TagWeight = z.int().min(-10).max(10);
const NEW_TAG_WEIGHT = 1;

/** The weights from which a tag raises importance by one level and by two. */
export const RAISING_WEIGHTS = [2, 8];

/** Everything besides the findings and their review that a score depends on. */
export const Weighing = z.object({
  passMark: z.number(),
  /** The dataset's own tags and those of its collection. */
  tags: z.array(z.string()),
  tagWeights: z.array(z.tuple([z.string(), TagWeight])),
  columnTags: z.array(z.tuple([z.string(), z.array(z.string())])),
});
export type Weighing = z.infer<typeof Weighing>;

/** A tag counts once, however it arrives. */
export function weightsOf(tags: readonly string[], { tagWeights }: Pick<Weighing, "tagWeights">): number[] {
  return [...new Set(tags)].map((tag) => tagWeights.find(([name]) => name === tag)?.[1] ?? NEW_TAG_WEIGHT);
}

export function movedByTags(start: Importance, weights: readonly number[]): Importance {
  const raised = RAISING_WEIGHTS.filter((threshold) => weights.some((weight) => weight >= threshold)).length;
  const lowered = Number(weights.some((weight) => weight < 0));
  const level = IMPORTANCES.indexOf(start) + raised - lowered;
  return IMPORTANCES[Math.max(0, Math.min(IMPORTANCES.length - 1, level))];
}

/** The weights of neighbours, such as a table's columns: their tags' sums, shifted so that the lowest is 1. */
export function relativeWeights(tagWeights: readonly (readonly number[])[]): number[] {
  const sums = tagWeights.map(sum);
  const lowest = Math.min(...sums);
  return sums.map((total) => total - lowest + 1);
}

export const weightedMean = (values: readonly number[], weights: readonly number[]): number =>
  sum(values.map((value, at) => value * weights[at])) / sum(weights);

export interface DatasetScore {
  name: string;
  score: number;
  weight: number;
}

/** The weighted mean of datasets' latest scores. Null when there are none. */
export function overallScore(latest: readonly { name: string; score: number; weighing: Weighing }[]): {
  score: number | null;
  datasets: DatasetScore[];
} {
  const weights = relativeWeights(latest.map(({ weighing }) => weightsOf(weighing.tags, weighing)));
  const datasets = latest.map(({ name, score }, at) => ({ name, score, weight: weights[at] }));
  return {
    score:
      latest.length > 0
        ? weightedMean(
            latest.map(({ score }) => score),
            weights,
          )
        : null,
    datasets,
  };
}
