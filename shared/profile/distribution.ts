import { firstNotBelow } from "../basics/lists.ts";
import type { Grouping } from "../table/column.ts";
import type { Typing } from "./typing.ts";

/** A column's distinct numbers in order, each with its rows. */
export class Distribution {
  readonly values: Float64Array;
  readonly counts: Float64Array;
  readonly rows: number;

  constructor({ values }: Pick<Typing, "values">, { counts }: Pick<Grouping, "counts">) {
    // Most values of a long column occur once; only the others need their counts found again after sorting.
    const sorted = values.filter((value, code) => counts[code] > 0 && !Number.isNaN(value)).sort();
    let size = 0;
    const weights = new Float64Array(sorted.length);
    for (const value of sorted) {
      if (size === 0 || value !== sorted[size - 1]) sorted[size++] = value;
      weights[size - 1]++;
    }
    this.values = sorted.subarray(0, size);
    this.counts = weights.subarray(0, size);
    for (let code = 0; code < values.length; code++) {
      if (counts[code] > 1 && !Number.isNaN(values[code]))
        this.counts[this.indexOf(values[code])] += counts[code] - 1;
    }
    this.rows = this.rowsIn(0, size);
  }

  /** The position of the first value that is not below this one. */
  indexOf(value: number): number {
    return firstNotBelow(this.values, value);
  }

  rowsIn(from: number, to: number): number {
    let rows = 0;
    for (let at = from; at < to; at++) rows += this.counts[at];
    return rows;
  }

  /** The value that a share of the rows lie below. */
  quantile(share: number): number {
    let rest = share * (this.rows - 1);
    let at = 0;
    for (; at < this.values.length - 1 && rest >= this.counts[at]; at++) rest -= this.counts[at];
    return this.values[at];
  }
}
