import { filter } from "../../basics/indices.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { type Grouping, groupingOf, take } from "../../table/column.ts";
import { rowsByGroup } from "../../table/combine.ts";
import { NULL } from "../../table/string-dictionary.ts";

/** By table size: the agreeing rows that make a value usual, and the share of its group that a violation may have. */
const THRESHOLDS = [
  { rowsUnder: 100, support: 3, violationShare: 0.25 },
  { rowsUnder: 1000, support: 4, violationShare: 0.2 },
  { rowsUnder: 100_000, support: 4, violationShare: 0.15 },
  { rowsUnder: Infinity, support: 5, violationShare: 0.1 },
];

export const thresholdsFor = (rows: number) =>
  THRESHOLDS.find(({ rowsUnder }) => rows < rowsUnder) ?? THRESHOLDS[0];

/** An approximate functional dependency: the values of some columns nearly always determine that of another. */
export interface FunctionalDependency {
  /** The determinant: the entry's key, if any, and then the predictor. */
  given: readonly ColumnProfile[];
  /** The one among them that could be the wrong cell itself. */
  predictor?: ColumnProfile;
  target: ColumnProfile;
  /** For each row, its group and its value in the target; null for a cell that is not to be judged. */
  groups: Int32Array;
  values: Int32Array;
  /** For each group, its commonest value and the rows that have it. */
  usual: Int32Array;
  support: Int32Array;
  textOf(code: number): string;
  /** The rows that break the dependency. */
  violations: Int32Array;
}

/** For each group: the rows that have a value, the commonest value, its rows and those of the next commonest. */
export type Votes = Record<"size" | "usual" | "support" | "runnerUp", Int32Array>;

/** The votes, and the rows of the groups that have more than one value. Only those can hold a violation. */
export type Ballot = Votes & { contested: Int32Array };

export function vote({ codes: groups, counts }: Grouping, target: Grouping): Ballot {
  const values = target.codes;
  const [size, usual, runnerUp] = [
    counts.slice(),
    new Int32Array(counts.length),
    new Int32Array(counts.length),
  ];
  const isMixed = new Uint8Array(counts.length);
  for (let row = 0; row < groups.length; row++) {
    const group = groups[row];
    const value = values[row];
    if (value === NULL) {
      size[group]--;
      continue;
    }
    const before = usual[group];
    usual[group] = value;
    // Whether there was another value before, in one test: that for a group's first row would be mispredicted often.
    if ((before ^ value) & (-before >> 31)) isMixed[group] = 1;
  }
  size[NULL] = usual[NULL] = isMixed[NULL] = 0;
  const votes = { size, usual, support: size.slice(), runnerUp };
  const contested = rowsIn(groups, values, isMixed, size);
  countContested(votes, groups, target, contested);
  return { ...votes, contested };
}

function rowsIn(groups: Int32Array, values: Int32Array, isWanted: Uint8Array, size: Int32Array): Int32Array {
  let total = 0;
  for (let group = 1; group < size.length; group++) total += isWanted[group] * size[group];
  const rows = new Int32Array(total);
  for (let row = 0, found = 0; found < total; row++)
    if (isWanted[groups[row]] && values[row] !== NULL) rows[found++] = row;
  return rows;
}

function countContested(
  { usual, support, runnerUp }: Votes,
  groups: Int32Array,
  target: Grouping,
  contested: Int32Array,
) {
  if (contested.length === 0) return;
  const { starts, rows: places } = rowsByGroup(groupingOf(take(contested, groups), usual.length));
  const values = take(take(places, contested), target.codes);
  const tallies = new Int32Array(target.counts.length);
  for (let group = 1; group < usual.length; group++) {
    const [start, end] = [starts[group], starts[group + 1]];
    if (start === end) continue;
    for (let at = start; at < end; at++) tallies[values[at]]++;
    support[group] = 0;
    for (let at = start; at < end; at++) {
      const count = tallies[values[at]];
      tallies[values[at]] = 0;
      runnerUp[group] = Math.max(runnerUp[group], Math.min(count, support[group]));
      if (count <= support[group]) continue;
      usual[group] = values[at];
      support[group] = count;
    }
  }
}

export interface Strength {
  /** The rows that agree with their group on something other than the column's commonest value. */
  telling: number;
  /** The share of rows that have their group's usual value, not counting each group's first. */
  agreement: number;
  /** The share of the mistakes of always guessing the column's commonest value that the dependency avoids. */
  gain: number;
}

export function strengthOf({ size, usual, support }: Votes, target: Grouping): Strength {
  let commonest = 1;
  let filled = 0;
  for (let code = 1; code < target.counts.length; code++) {
    filled += target.counts[code];
    if (target.counts[code] > target.counts[commonest]) commonest = code;
  }
  let [trials, agreeing, telling] = [0, 0, 0];
  for (let group = 1; group < size.length; group++) {
    if (size[group] < 2) continue;
    trials += size[group] - 1;
    agreeing += support[group] - 1;
    if (usual[group] !== commonest) telling += support[group] - 1;
  }
  const mistakes = trials - agreeing;
  const guessingMistakes = Math.min(telling + mistakes, trials * (1 - target.counts[commonest] / filled));
  return { telling, agreement: agreeing / trials, gain: telling > 1 ? 1 - mistakes / guessingMistakes : 0 };
}

/** Among some rows, those whose value is not the usual one, in the groups that can be trusted to have one. */
export function violationsOf(
  rows: Int32Array,
  { groups, values, usual }: Pick<FunctionalDependency, "groups" | "values" | "usual">,
  isFirm: (group: number) => boolean,
): Int32Array {
  const differs = (row: number) =>
    values[row] !== usual[groups[row]] && values[row] !== NULL && usual[groups[row]] !== NULL;
  return filter(rows, (row) => differs(row) && isFirm(groups[row]));
}
