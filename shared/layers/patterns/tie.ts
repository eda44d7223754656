import { indices, memoize } from "../../basics/lists.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import type { Grouping } from "../../table/column.ts";
import { rowsByGroup } from "../../table/combine.ts";
import { NULL } from "../../table/texts.ts";

/** By table size: the agreeing rows that make a value usual, and the share of its group that a break may have. */
const STANDARDS = [
  { rowsUnder: 100, support: 3, breakShare: 0.25 },
  { rowsUnder: 1000, support: 4, breakShare: 0.2 },
  { rowsUnder: 100_000, support: 4, breakShare: 0.15 },
  { rowsUnder: Infinity, support: 5, breakShare: 0.1 },
];

export const standardFor = (rows: number) =>
  STANDARDS.find(({ rowsUnder }) => rows < rowsUnder) ?? STANDARDS[0];

/** One column's value nearly always goes with one value of another. */
export interface Tie {
  /** What tells the value: the entry's key, if any, and then the predictor. */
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
  /** The rows that break the tie. */
  breaks: Int32Array;
}

/** For each group: the rows that have a value, the commonest value, its rows and those of the next commonest. */
export type Votes = Record<"size" | "usual" | "support" | "runnerUp", Int32Array>;

const membersOf = memoize(rowsByGroup);

export function vote(groups: Grouping, target: Grouping): Votes {
  const { starts, rows } = membersOf(groups);
  const [size, usual, support, runnerUp] = Array.from(
    { length: 4 },
    () => new Int32Array(groups.counts.length),
  );
  const tallies = new Int32Array(target.counts.length);
  for (let group = 1; group < groups.counts.length; group++) {
    const end = starts[group + 1];
    if (end - starts[group] < 2) continue;
    for (let at = starts[group]; at < end; at++) tallies[target.codes[rows[at]]]++;
    size[group] = end - starts[group] - tallies[NULL];
    tallies[NULL] = 0;
    for (let at = starts[group], counted = 0; counted < size[group]; at++) {
      const code = target.codes[rows[at]];
      const count = tallies[code];
      tallies[code] = 0;
      counted += count;
      runnerUp[group] = Math.max(runnerUp[group], Math.min(count, support[group]));
      if (count > support[group]) {
        usual[group] = code;
        support[group] = count;
      }
    }
  }
  return { size, usual, support, runnerUp };
}

export interface Strength {
  /** The rows that agree with their group on something other than the column's commonest value. */
  telling: number;
  /** The share of rows that have their group's usual value, not counting each group's first. */
  agreement: number;
  /** The share of the mistakes of always guessing the column's commonest value that the tie avoids. */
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

/** The rows whose value is not the usual one, in the groups that can be trusted to have one. */
export function breaksOf(
  groups: Int32Array,
  values: Int32Array,
  usual: Int32Array,
  isFirm: (group: number) => boolean,
): Int32Array {
  const expected = usual.map((code, group) => (code !== NULL && isFirm(group) ? code : NULL));
  return indices(
    groups.length,
    (row) => values[row] !== expected[groups[row]] && expected[groups[row]] !== NULL && values[row] !== NULL,
  );
}
