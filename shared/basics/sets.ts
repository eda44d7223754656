/** Union-find with path halving. A set is known by its lowest item. */
export class DisjointSets {
  readonly #parents: Int32Array;

  constructor(size: number) {
    this.#parents = new Int32Array(size).map((_, item) => item);
  }

  setOf(item: number): number {
    const parents = this.#parents;
    let root = item;
    while (parents[root] !== root) root = parents[root] = parents[parents[root]];
    return root;
  }

  join(a: number, b: number): void {
    const [one, other] = [this.setOf(a), this.setOf(b)];
    this.#parents[Math.max(one, other)] = Math.min(one, other);
  }
}
