import { sum } from "../../../basics/lists.ts";
import { DisjointSets } from "../../../basics/sets.ts";

/** Two groups merge only if their members score, on average, no more than this below the cut. */
const LEEWAY = 15;
/** How many members of each group are compared before two groups merge. */
const SAMPLED_MEMBERS = 4;

export interface Link {
  a: number;
  b: number;
  score: number;
}

export interface Cluster {
  rows: number[];
  /** That of its weakest link. */
  score: number;
}

/**
 * Greedy clustering, strongest link first, with an average-linkage check so that one row does not chain two
 * different entities together.
 */
export function cluster(
  links: readonly Link[],
  cut: number,
  tableRows: number,
  scoreOf: (a: number, b: number) => number,
) {
  const sets = new DisjointSets(tableRows);
  const clusters = new Map<number, Cluster>();
  const clusterAt = (set: number) => clusters.get(set) ?? { rows: [set], score: 100 };
  for (const { a, b, score } of links.toSorted((x, y) => y.score - x.score)) {
    const [one, other] = [sets.setOf(a), sets.setOf(b)];
    if (one === other) continue;
    const [small, large] = [clusterAt(one), clusterAt(other)].sort((x, y) => x.rows.length - y.rows.length);
    if (large.rows.length > 1) {
      const across = small.rows
        .slice(0, SAMPLED_MEMBERS)
        .flatMap((x) => large.rows.slice(0, SAMPLED_MEMBERS).map((y) => scoreOf(x, y)));
      if (sum(across) / across.length < cut - LEEWAY) continue;
    }
    for (const row of small.rows) large.rows.push(row);
    sets.join(one, other);
    clusters.delete(Math.max(one, other));
    clusters.set(Math.min(one, other), { rows: large.rows, score });
  }
  return [...clusters.values()];
}
