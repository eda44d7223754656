import { seededRandom } from "../basics/hash.ts";

/** One measurement of every row: `values[codes[row]]`. */
export interface Feature {
  codes: Int32Array;
  values: Float64Array;
}

const LEAF = -1;

/** The mean depth at which a search among this many rows would end. */
const expectedDepth = (rows: number) =>
  rows <= 2 ? Math.max(0, rows - 1) : 2 * (Math.log(rows - 1) + 0.5772156649) - (2 * (rows - 1)) / rows;

/**
 * The isolation forest of Liu, Ting and Zhou. Random splits isolate an anomalous row in fewer steps than a
 * normal one.
 */
export class IsolationForest {
  // All trees' nodes, side by side. A node's second child follows its first.
  readonly #feature: number[] = [];
  /** Where a node cuts; for a leaf, the depth that it stands for. */
  readonly #value: number[] = [];
  readonly #firstChild: number[] = [];
  readonly #roots: number[] = [];
  readonly #point: Float64Array;
  readonly #random: () => number;
  readonly #samples: number;

  constructor(
    readonly features: readonly Feature[],
    rows: Int32Array,
    { trees, samples, seed }: { trees: number; samples: number; seed: number },
  ) {
    this.#point = new Float64Array(features.length);
    this.#random = seededRandom(seed);
    this.#samples = Math.min(samples, rows.length);
    const pool = rows.slice();
    for (let tree = 0; tree < trees; tree++) {
      for (let at = 0; at < this.#samples; at++) swap(pool, at, at + this.#below(pool.length - at));
      this.#roots.push(this.#addNodes(1));
      this.#grow(this.#roots[tree], pool.subarray(0, this.#samples), 0);
    }
  }

  /** From 0 to 1. Ordinary rows have about a half or less. */
  score(row: number): number {
    const [point, feature, value, firstChild] = [this.#point, this.#feature, this.#value, this.#firstChild];
    for (let at = 0; at < point.length; at++)
      point[at] = this.features[at].values[this.features[at].codes[row]];
    let depths = 0;
    for (let node of this.#roots) {
      while (feature[node] !== LEAF) node = firstChild[node] + Number(point[feature[node]] > value[node]);
      depths += value[node];
    }
    return 2 ** (-depths / this.#roots.length / (expectedDepth(this.#samples) || 1));
  }

  #grow(node: number, rows: Int32Array, depth: number): void {
    const cut = depth < Math.log2(this.#samples) && rows.length > 1 ? this.#pickCut(rows) : undefined;
    this.#value[node] = cut?.value ?? depth + expectedDepth(rows.length);
    if (!cut) return;
    const { codes, values } = this.features[cut.feature];
    let lower = 0;
    for (let at = 0; at < rows.length; at++)
      if (values[codes[rows[at]]] <= cut.value) swap(rows, at, lower++);
    const child = this.#addNodes(2);
    [this.#feature[node], this.#firstChild[node]] = [cut.feature, child];
    this.#grow(child, rows.subarray(0, lower), depth + 1);
    this.#grow(child + 1, rows.subarray(lower), depth + 1);
  }

  /** A random point in a random one of the features in which the rows differ. */
  #pickCut(rows: Int32Array): { feature: number; value: number } | undefined {
    const untried = [...this.features.keys()];
    while (untried.length > 0) {
      const [feature] = untried.splice(this.#below(untried.length), 1);
      const { codes, values } = this.features[feature];
      let [min, max] = [Infinity, -Infinity];
      for (const row of rows)
        [min, max] = [Math.min(min, values[codes[row]]), Math.max(max, values[codes[row]])];
      if (min < max) return { feature, value: min + this.#random() * (max - min) };
    }
    return undefined;
  }

  #addNodes(count: number): number {
    for (let added = 0; added < count; added++) {
      this.#feature.push(LEAF);
      this.#value.push(Number.NaN);
      this.#firstChild.push(0);
    }
    return this.#feature.length - count;
  }

  #below(limit: number): number {
    return Math.floor(this.#random() * limit);
  }
}

function swap(items: Int32Array, a: number, b: number): void {
  [items[a], items[b]] = [items[b], items[a]];
}
