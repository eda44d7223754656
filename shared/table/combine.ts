import { mixHash } from "../basics/hash.ts";
import { type Grouping, groupingOf, take } from "./column.ts";
import { NULL } from "./string-dictionary.ts";

// Hash grouping over dictionary codes, for the layers, which need a group number for every row.

/** The rows grouped by two groupings at once. A row that has no value in either has none here. */
export function combine(a: Grouping, b: Grouping): Grouping {
  const rows = a.codes.length;
  const most = Math.min(rows, a.counts.length * b.counts.length);
  // Open addressing over the first row of each pair of codes, counted from 1.
  const firstRows = new Int32Array(2 ** Math.ceil(Math.log2(2 * most + 2)));
  const mask = firstRows.length - 1;
  const codes = new Int32Array(rows);
  let groups = 1;
  for (let row = 0; row < rows; row++) {
    if (a.codes[row] === NULL || b.codes[row] === NULL) continue;
    for (let slot = mixHash(mixHash(0, a.codes[row]), b.codes[row]) & mask; ; slot = (slot + 1) & mask) {
      const first = firstRows[slot] - 1;
      if (first < 0) {
        firstRows[slot] = row + 1;
        codes[row] = groups++;
        break;
      }
      if (a.codes[first] === a.codes[row] && b.codes[first] === b.codes[row]) {
        codes[row] = codes[first];
        break;
      }
    }
  }
  return groupingOf(codes, groups);
}

/** All rows as one group. */
export const oneGroup = (rows: number): Grouping => groupingOf(new Int32Array(rows).fill(1), 2);

/** Some of the rows, grouped by all the columns at once. Here null is a value, and codes go by position in `rows`. */
export function groupRows(columns: readonly Grouping[], rows: Int32Array): Grouping {
  const [first = oneGroup(rows.length), ...others] = columns.map((column) => renumbered(column, rows));
  return others.reduce(combine, first);
}

/** From 1, in the order of appearance. */
function renumbered({ codes, counts }: Grouping, rows: Int32Array): Grouping {
  const newCodes = take(rows, codes);
  return groupingOf(newCodes, renumber(newCodes, new Int32Array(counts.length)));
}

/** Gives the number of groups, with null's. */
function renumber(codes: Int32Array, numbers: Int32Array): number {
  let groups = 1;
  for (let at = 0; at < codes.length; at++) {
    if (numbers[codes[at]] === 0) numbers[codes[at]] = groups++;
    codes[at] = numbers[codes[at]];
  }
  return groups;
}

/** For each group, a row that is in it. */
export function firstRows({ codes, counts }: Grouping): Int32Array {
  const first = new Int32Array(counts.length);
  for (let row = codes.length - 1; row >= 0; row--) first[codes[row]] = row;
  return first;
}

/** The rows in the order of their groups. A group's rows lie from its start to the next. */
export function rowsByGroup({ codes, counts }: Grouping): { starts: Int32Array; rows: Int32Array } {
  const starts = new Int32Array(counts.length + 1);
  for (let group = 0; group < counts.length; group++) starts[group + 1] = starts[group] + counts[group];
  const next = starts.slice();
  const rows = new Int32Array(codes.length);
  for (let row = 0; row < codes.length; row++) rows[next[codes[row]]++] = row;
  return { starts, rows };
}

/** One row for each distinct code, and for any row the position of its code's row among those. */
export function oneOfEach(rows: Int32Array, { codes, counts }: Grouping) {
  const caseOfCode = new Int32Array(counts.length).fill(-1);
  const cases = new Int32Array(Math.min(counts.length - Number(counts[NULL] === 0), rows.length));
  let found = 0;
  for (let at = 0; at < rows.length && found < cases.length; at++) {
    if (caseOfCode[codes[rows[at]]] >= 0) continue;
    cases[found] = rows[at];
    caseOfCode[codes[rows[at]]] = found++;
  }
  return { cases: cases.subarray(0, found), caseOf: (row: number) => caseOfCode[codes[row]] };
}
