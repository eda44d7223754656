import { filter } from "../../basics/indices.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { type Grouping, groupingOf, take } from "../../table/column.ts";
import { groupRows, rowsByGroup } from "../../table/combine.ts";
import { commonestCode } from "../../table/commonest.ts";
import { NULL } from "../../table/string-dictionary.ts";

/** By table size: the agreeing rows that make a value usual, and the share of its group that a violation may have. */
const THRESHOLDS = [
  { rowsUnder: 100, support: 3, violationShare: 0.25 },
  { rowsUnder: 1000, support: 4, violationShare: 0.2 },
  { rowsUnder: 100_000, support: 4, violationShare: 0.15 },
  { rowsUnder: Infinity, support: 5, violationShare: 0.1 },
];

/** From so many rows, a tie is dropped if its first rows, with enough trials, agree less than this. */
const HEAD = { fromRows: 100_000, rows: 20_000, trials: 1000, agreement: 0.5 };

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

/** Each group's first value is taken for its usual one, so that only the few rows that differ need counting. */
export function vote({ codes: groups, counts }: Grouping, target: Grouping): Votes {
  const [size, usual] = [counts.slice(), new Int32Array(counts.length)];
  const differing = takeFirstValues(groups, target.codes, usual, size);
  size[NULL] = usual[NULL] = 0;
  const votes = { size, usual, support: size.slice(), runnerUp: new Int32Array(counts.length) };
  const { starts, rows: places } = rowsByGroup(groupRows([{ codes: groups, counts }], differing));
  const rows = take(places, differing);
  countDissent(
    votes,
    starts,
    take(rows, groups),
    take(rows, target.codes),
    new Int32Array(target.counts.length),
  );
  return votes;
}

/** Gives the rows that differ from their group's first value. Those without a value leave its size. */
function takeFirstValues(
  groups: Int32Array,
  values: Int32Array,
  usual: Int32Array,
  size: Int32Array,
): Int32Array {
  const differing = new Int32Array(groups.length);
  let found = 0;
  for (let row = 0; row < groups.length; row++) {
    const group = groups[row];
    const value = values[row];
    // The value if the group had none, without a test: that would be mispredicted often.
    const first = usual[group] | (value & ((usual[group] - 1) >> 31));
    usual[group] = first;
    if (value === first && value !== NULL) continue;
    size[group] -= value === NULL ? 1 : 0;
    differing[found] = row;
    found += value !== NULL && group !== NULL ? 1 : 0;
  }
  return differing.subarray(0, found);
}

/** Corrects the votes by the differing rows, those of one group lying from one start to the next. */
function countDissent(
  { usual, support, runnerUp }: Votes,
  starts: Int32Array,
  groups: Int32Array,
  values: Int32Array,
  tallies: Int32Array,
): void {
  for (let run = 1; run < starts.length - 1; run++) {
    const start = starts[run];
    const end = starts[run + 1];
    const group = groups[start];
    for (let at = start; at < end; at++) tallies[values[at]]++;
    support[group] -= end - start;
    for (let at = start; at < end; at++) {
      const count = tallies[values[at]];
      tallies[values[at]] = 0;
      runnerUp[group] = Math.max(runnerUp[group], Math.min(count, support[group]));
      usual[group] = count > support[group] ? values[at] : usual[group];
      support[group] = Math.max(count, support[group]);
    }
  }
}

export interface Strength {
  /** The rows after the first of each group. */
  trials: number;
  /** The rows that agree with their group on something other than the column's commonest value. */
  telling: number;
  /** The share of rows that have their group's usual value, not counting each group's first. */
  agreement: number;
  /** The share of the mistakes of always guessing the column's commonest value that the dependency avoids. */
  gain: number;
}

export function strengthOf(votes: Votes, { codes, counts }: Grouping): Strength {
  const commonest = commonestCode(counts);
  const [trials, agreeing, telling] = agreementsIn(votes, commonest);
  const mistakes = trials - agreeing;
  const guessingMistakes = Math.min(
    telling + mistakes,
    trials * (1 - counts[commonest] / (codes.length - counts[NULL])),
  );
  return {
    trials,
    telling,
    agreement: agreeing / trials,
    gain: telling > 1 ? 1 - mistakes / guessingMistakes : 0,
  };
}

/** The rows after each group's first, those that agree, and those that agree on another value than the commonest. */
function agreementsIn({ size, usual, support }: Votes, commonest: number): number[] {
  let [trials, agreeing, telling] = [0, 0, 0];
  for (let group = 1; group < size.length; group++) {
    const agreed = Math.max(1, support[group]) - 1;
    trials += Math.max(1, size[group]) - 1;
    agreeing += agreed;
    if (usual[group] !== commonest) telling += agreed;
  }
  return [trials, agreeing, telling];
}

/** A large table's first rows are enough to show that groups say little of a target, and counting all dissent is slow. */
export function mayDetermine(groups: Grouping, target: Grouping): boolean {
  if (groups.codes.length < HEAD.fromRows) return true;
  const [theirs, its] = [groups, target].map(({ codes, counts }) =>
    groupingOf(codes.subarray(0, HEAD.rows), counts.length),
  );
  const { trials, agreement } = strengthOf(vote(theirs, its), its);
  return trials < HEAD.trials || agreement >= HEAD.agreement;
}

/** The rows whose value is not their group's usual one. */
export const unusualRows = ({
  groups,
  values,
  usual,
}: Pick<FunctionalDependency, "groups" | "values" | "usual">): Int32Array =>
  filter(differingRows(groups, values, usual), (row) => usual[groups[row]] !== NULL);

function differingRows(groups: Int32Array, values: Int32Array, usual: Int32Array): Int32Array {
  const rows = new Int32Array(groups.length);
  let found = 0;
  for (let row = 0; row < groups.length; row++)
    if (values[row] !== usual[groups[row]] && values[row] !== NULL) rows[found++] = row;
  return rows.subarray(0, found);
}
