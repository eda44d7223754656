import { indices } from "../../../basics/indices.ts";
import type { Progress } from "../../../basics/progress.ts";
import { foldCase, tidy } from "../../../parse/words.ts";
import type { ColumnProfile } from "../../../profile/profile.ts";
import { cellAt } from "../../../table/column.ts";
import { firstRows, groupRows } from "../../../table/combine.ts";
import { NULL } from "../../../table/string-dictionary.ts";
import type { Duplicates } from "../exact.ts";
import { type Cluster, cluster, type Link } from "./cluster.ts";
import { type Field, fieldsOf } from "./field.ts";
import { BEST_INEXACT, EVEN_ODDS, Model } from "./model.ts";
import { likelyPairs, type Pair, pairOf } from "./pairs.ts";

export interface Criteria {
  /** The lowest score that links two rows. Without one, they must more likely be duplicates than not. */
  cut?: number;
  /** Picks the links to trust, and says whether rows that are simply equal count too. */
  vet?(
    links: ScoredPair[],
    fields: readonly Field[],
    equalRows: number,
  ): { links: ScoredPair[]; countsEqual: boolean };
}

export type ScoredPair = Pair & Link;

/** The groups of rows that look like duplicates in some columns. */
export async function matchRows(
  columns: readonly ColumnProfile[],
  progress: Progress,
  { cut = EVEN_ODDS, vet = (links) => ({ links, countsEqual: true }) }: Criteria,
): Promise<Cluster[]> {
  const fields = fieldsOf(columns);
  const tableRows = columns[0].codes.length;
  const filled = indices(tableRows, (row) => fields.some(({ codes }) => codes[row] !== NULL));
  // Rows that are equal are matched as one, so that a thousand copies cost no more than two.
  const kinds = groupRows(fields, filled);
  const firsts = firstRows(kinds).map((at) => filled[at]);
  const rows = firsts.subarray(1);

  const model = new Model(fields, rows);
  const pairs = await likelyPairs(fields, rows, (pair) => model.weigh(pair), progress);
  model.learn(pairs);
  const scored = pairs
    .filter((pair) => model.score(pair) >= cut)
    .map((pair) => ({ a: pair.a, b: pair.b, levels: pair.levels, score: model.score(pair) }));
  const { links, countsEqual } = vet(scored, fields, filled.length - rows.length);
  const clusters = cluster(links, cut, tableRows, (a, b) => model.score(model.weigh(pairOf(fields, a, b))));

  const clusterOf = new Map(clusters.flatMap((found) => found.rows.map((row) => [row, found] as const)));
  for (const [at, row] of filled.entries()) {
    const first = firsts[kinds.codes[at]];
    if (row === first || !(countsEqual || clusterOf.has(first))) continue;
    const found = clusterOf.get(first) ?? { rows: [first], score: 100 };
    if (!clusterOf.has(first)) clusters.push(found);
    clusterOf.set(first, found);
    found.rows.push(row);
  }
  return clusters;
}

/** Only rows that exact matching would group have a score of 100. */
export function duplicatesOf(
  clusters: readonly Cluster[],
  columns: readonly ColumnProfile[],
  caseSensitive = false,
): Duplicates {
  const written = (row: number) => columns.map((column) => tidy(cellAt(column, row) ?? "")).join("\n");
  const isExact = ({ rows }: Cluster) =>
    new Set(rows.map((row) => (caseSensitive ? written(row) : foldCase(written(row))))).size === 1;
  const ordered = clusters
    .map((found) => ({ ...found, first: found.rows.reduce((a, b) => Math.min(a, b)) }))
    .sort((a, b) => a.first - b.first);
  const groupOfRow = new Int32Array(columns[0].codes.length);
  for (const [at, { rows }] of ordered.entries()) for (const row of rows) groupOfRow[row] = at + 1;
  const rows = indices(groupOfRow.length, (row) => groupOfRow[row] > 0);
  return {
    rows,
    groups: rows.map((row) => groupOfRow[row]),
    scores: [
      0,
      ...ordered.map((found) => (found.score === 100 && !isExact(found) ? BEST_INEXACT : found.score)),
    ],
  };
}
