import { indices } from "../basics/indices.ts";
import { groupBy } from "../basics/lists.ts";
import { type Grouping, groupingOf, take } from "../table/column.ts";
import { combine, groupRows } from "../table/combine.ts";
import { NULL } from "../table/string-dictionary.ts";
import type { ColumnPair } from "./pair.ts";

// A hash join over dictionary codes. Rows under a repeated key are matched by their content, so they are never
// cross-joined.

export const NO_PARTNER = -1;

export interface Sides<Value> {
  old: Value;
  now: Value;
}

export interface Pairing {
  /** For each new row, the old one that it continues. */
  partners: Int32Array;
  /** New rows, and old rows. */
  added: Int32Array;
  removed: Int32Array;
  /** The rows under a key that both sides have several of, or none for, and that have no equal. */
  ambiguous: Sides<Int32Array>;
}

/** Old rows and then new ones, grouped by some columns. */
const groupedBy = (pairs: readonly ColumnPair[], { old, now }: Sides<Int32Array>) =>
  groupRows(
    pairs.map((pair) => pair.grouping(old, now)),
    indices(old.length + now.length),
  );

/** A row that lacks any part of its key is in group 0. */
function keysOf(key: readonly ColumnPair[], rows: Sides<number>): Grouping {
  const parts = key.map((pair) => pair.grouping(indices(rows.old), indices(rows.now)));
  return parts.length === 0 ? groupingOf(new Int32Array(rows.old + rows.now), 1) : parts.reduce(combine);
}

/** Pairs the rows whose key stands once on each side. `finish` settles the others by the columns to compare. */
export function pairByKey(key: readonly ColumnPair[], rows: Sides<number>) {
  const { codes, counts } = keysOf(key, rows);
  const keys = { old: codes.subarray(0, rows.old), now: codes.subarray(rows.old) };
  const inOld = groupingOf(keys.old, counts.length).counts;
  const isSingle = (group: number) => group !== NULL && inOld[group] === 1 && counts[group] === 2;
  const oldRowOf = new Int32Array(counts.length);
  for (let row = 0; row < rows.old; row++) oldRowOf[keys.old[row]] = row;
  const partners = keys.now.map((group) => (isSingle(group) ? oldRowOf[group] : NO_PARTNER));

  function finish(compared: readonly ColumnPair[]): Pairing {
    const rest = {
      old: indices(rows.old, (row) => !isSingle(keys.old[row])),
      now: indices(rows.now, (row) => !isSingle(keys.now[row])),
    };
    const contents = groupedBy([...key, ...compared], rest).codes;
    const waiting = groupBy(indices(rest.old.length).reverse(), (at) => contents[at]);
    const isTaken = new Uint8Array(rows.old);
    for (const [at, row] of rest.now.entries()) {
      const place = waiting.get(contents[rest.old.length + at])?.pop();
      if (place === undefined) continue;
      partners[row] = rest.old[place];
      isTaken[partners[row]] = 1;
    }
    const left = {
      old: rest.old.filter((row) => !isTaken[row]),
      now: rest.now.filter((row) => partners[row] === NO_PARTNER),
    };
    const [hasOld, hasNew] = [take(left.old, keys.old), take(left.now, keys.now)].map(
      (groups) => groupingOf(groups, counts.length).counts,
    );
    const isAmbiguous = (group: number) => key.length > 0 && hasOld[group] > 0 && hasNew[group] > 0;
    return {
      partners,
      added: left.now.filter((row) => !isAmbiguous(keys.now[row])),
      removed: left.old.filter((row) => !isAmbiguous(keys.old[row])),
      ambiguous: {
        old: left.old.filter((row) => isAmbiguous(keys.old[row])),
        now: left.now.filter((row) => isAmbiguous(keys.now[row])),
      },
    };
  }
  return { partners, finish };
}
