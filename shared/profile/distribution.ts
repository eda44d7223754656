import { lowerBound } from "../basics/indices.ts";
import { sortedNumbers } from "../basics/sort.ts";
import type { Grouping } from "../table/column.ts";

/** A column's distinct numbers in order, each with its rows. */
export class Distribution {
  readonly values: Float64Array;
  readonly counts: Int32Array;
  readonly rows: number;

  constructor({ values }: { values: Float64Array }, { counts }: Pick<Grouping, "counts">) {
    const sorted = sortedValues(values, counts);
    const weights = new Int32Array(sorted.length);
    let size = 0;
    for (let at = 0; at < sorted.length; at++) {
      if (size === 0 || sorted[at] !== sorted[size - 1]) sorted[size++] = sorted[at];
      weights[size - 1]++;
    }
    this.values = sorted.subarray(0, size);
    this.counts = weights.subarray(0, size);
    for (let code = 0; code < values.length; code++) {
      if (counts[code] > FEW_ROWS && !Number.isNaN(values[code]))
        this.counts[this.indexOf(values[code])] += counts[code] - 1;
    }
    this.rows = this.rowsIn(0, size);
  }

  /** The position of the first value that is not below this one. */
  indexOf(value: number): number {
    return lowerBound(this.values, value);
  }

  rowsIn(from: number, to: number): number {
    let rows = 0;
    for (let at = from; at < to; at++) rows += this.counts[at];
    return rows;
  }

  /** The value that a share of the rows lie below. */
  quantile(share: number): number {
    return this.#valueOfRank(Math.floor(share * (this.rows - 1)));
  }

  /** The same, but between two values where the share falls between their rows. */
  interpolated(share: number): number {
    const rank = share * (this.rows - 1);
    const [below, above] = [this.#valueOfRank(Math.floor(rank)), this.#valueOfRank(Math.ceil(rank))];
    return below === above ? below : below * (1 - (rank % 1)) + above * (rank % 1);
  }

  #valueOfRank(rank: number): number {
    const { values, counts } = this;
    let at = 0;
    for (let rest = rank; at < values.length - 1 && rest >= counts[at]; at++) rest -= counts[at];
    return values[at];
  }
}

/** Sorting a value a few times over is quicker than finding it again afterwards to add its rows. */
const FEW_ROWS = 3;

function sortedValues(values: Float64Array, counts: Int32Array): Float64Array {
  const copiesOf = (code: number) =>
    Number.isNaN(values[code]) ? 0 : counts[code] > FEW_ROWS ? 1 : counts[code];
  let size = 0;
  for (let code = 0; code < values.length; code++) size += copiesOf(code);
  const copies = new Float64Array(size);
  let isSorted = true;
  for (let code = 0, at = 0; code < values.length; code++) {
    for (let left = copiesOf(code); left > 0; left--) {
      if (at > 0 && values[code] < copies[at - 1]) isSorted = false;
      copies[at++] = values[code];
    }
  }
  return isSorted ? copies : sortedNumbers(copies);
}
