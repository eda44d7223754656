import { filter, indices } from "../../basics/indices.ts";
import { countBy, lazy, sum } from "../../basics/lists.ts";
import type { ColumnProfile, Profile } from "../../profile/profile.ts";
import type { Grouping } from "../../table/column.ts";
import { pairsAlike, take } from "../../table/column.ts";
import { groupRows } from "../../table/combine.ts";
import { NULL } from "../../table/string-dictionary.ts";
import { unexplained } from "../unexplained.ts";
import {
  type FunctionalDependency,
  type Strength,
  strengthOf,
  thresholdsFor,
  unusualRows,
  type Votes,
  vote,
} from "./dependency.ts";

// Verifies a candidate dependency. Its strength is the share of rows that have their group's commonest value (1
// − g3), and Goodman and Kruskal's lambda: the gain over always guessing the commonest value.

/** So few rows break such a dependency that any violation is worth a look. Names have namesakes, so their dependencies must be firmer. */
const NEAR_EXACT = { agreement: 0.97, byName: 0.99, gain: 0.9, telling: 30 };
/** Under such a dependency, only a gap or a name that is usual nowhere counts as a violation. */
const LOOSE = { agreement: 0.88, gain: 0.85 };
/** A dependency may be broken in up to half its rows, if the violations look like errors. */
const BROKEN = {
  agreement: 0.42,
  gain: 0.35,
  values: 4,
  chance: 0.17,
  withFewValues: 0.85,
  mixedShare: 0.15,
  pairs: 40,
};
/** The violations that a group may have: so many times those expected, and so many standard deviations more. */
const ALLOWED_VIOLATIONS = { times: 1.3, deviations: 2.5 };
/** A usual value has this many times the rows of the next, or fewer where errors are past the given rate. */
const LEAD = { usual: 3, amidErrors: 2, errorRate: 0.2 };
/** A mixed group agrees less than the whole dependency by this margin, and by this much more of sampling noise. */
const MIXED = { margin: 0.1, noise: 0.7 };
/** Errors of one group are alike at most this often, plus so many times as often as those of different groups. */
const ALIKE_ERRORS = { share: 0.06, times: 2 };
const MIN_FILLED = 0.45;
const SIZABLE_GROUP = 8;
const SAMPLED_VIOLATIONS = 20_000;

export interface Candidate {
  column: ColumnProfile;
  /** Without the cells that are already explained. */
  clean: Grouping;
  /** How often two rows agree by chance. */
  chance: number;
}

/** How far a dependency can be relied on, if it is one at all. */
function firmnessOf(
  predictor: Candidate,
  target: Candidate,
  { agreement, gain, telling }: Strength,
  looksBroken: () => boolean,
): "firm" | "loose" | undefined {
  const { role, majorityType } = predictor.column;
  const isBorneOut = telling >= NEAR_EXACT.telling;
  const minAgreement = role === "name" ? NEAR_EXACT.byName : NEAR_EXACT.agreement;
  if (isBorneOut && agreement >= minAgreement && gain >= NEAR_EXACT.gain) return "firm";

  // A few values that mostly go with a temperature or a size are a tendency, however even it is.
  const isScale = role === "measurement" && majorityType === "decimal" && agreement < LOOSE.agreement;
  const isBeyondChance = agreement >= BROKEN.withFewValues || target.chance <= BROKEN.chance;
  const mayBeBroken = !isScale && isBeyondChance && agreement >= BROKEN.agreement && gain >= BROKEN.gain;
  if (mayBeBroken && looksBroken()) return "firm";
  return isBorneOut && agreement >= LOOSE.agreement && gain >= LOOSE.gain ? "loose" : undefined;
}

/** Tests a candidate on every row. */
export function verify(predictor: Candidate, target: Candidate, table: Profile): FunctionalDependency[] {
  const votes = vote(predictor.clean, target.clean);
  const strength = strengthOf(votes, target.clean);
  const [groups, values] = [predictor.clean.codes, target.clean.codes];
  const { usual, support } = votes;
  const unusual = lazy(() =>
    strength.agreement === 1 ? new Int32Array(0) : unusualRows({ groups, values, usual }),
  );
  const isInLargerGroup = (row: number) => votes.size[groups[row]] > 2;
  const looksBroken = () =>
    isEven(votes, strength.agreement) &&
    areUnrelated(filter(unusual(), isInLargerGroup), predictor.clean, target.clean);
  const firmness = firmnessOf(predictor, target, strength, looksBroken);
  if (!firmness) return [];

  const isFirm = firmness === "firm";
  const { column } = target;
  const isTrusted = trustedGroups(votes, table.rows);
  const differing = filter(unusual(), (row) => isTrusted(groups[row]));
  const isUsual = differing.length > 0 ? usualValues(votes, column.counts.length) : [];
  const misplaced = isFirm ? differing.filter((row) => isUsual[values[row]]) : [];
  // Rows with unusual values that also share a value in another column are a subgroup, not errors.
  const others = table.columns.filter((other) => other !== column && other !== predictor.column);
  const flagsForeign = isFirm || (column.role !== "category" && column.majorityType === "text");
  const foreign = unexplained(
    differing.filter((row) => !isUsual[values[row]] && flagsForeign),
    others,
  );
  const violations = Int32Array.from([
    ...misplaced,
    ...foreign,
    ...unexplained(fillableGaps(groups, column, votes, isTrusted), others),
  ]).sort();
  const textOf = (code: number) => column.texts.at(code);
  return [
    {
      given: [predictor.column],
      predictor: predictor.column,
      target: column,
      groups,
      values,
      usual,
      support,
      textOf,
      violations,
    },
  ];
}

/** Marks the values that several rows of some group agree on. */
function usualValues({ usual, support }: Votes, values: number): Uint8Array {
  const isUsual = new Uint8Array(values);
  for (let group = 1; group < usual.length; group++) isUsual[usual[group]] |= Number(support[group] > 1);
  return isUsual;
}

/** Each group counts once, so that a large mixed one cannot make itself look normal. */
function errorRateOf({ size, support }: Votes): number {
  let [rates, supported] = [0, 0];
  for (let group = 1; group < size.length; group++) {
    supported += Number(size[group] > 2);
    if (support[group] < size[group] && size[group] > 2) rates += 1 - support[group] / size[group];
  }
  return rates / (supported || 1);
}

/** A group with far more violations than the others has several right values, as a name that two towns share does. */
function trustedGroups(votes: Votes, rows: number): (group: number) => boolean {
  const { size, support, runnerUp } = votes;
  const errorRate = lazy(() => errorRateOf(votes));
  const minSupport = thresholdsFor(rows).support;
  return (group) => {
    const lead = errorRate() > LEAD.errorRate ? LEAD.amidErrors : LEAD.usual;
    const expected = size[group] * errorRate();
    const allowed =
      1 + ALLOWED_VIOLATIONS.times * expected + ALLOWED_VIOLATIONS.deviations * Math.sqrt(expected);
    const hasUsualValue = support[group] >= Math.max(minSupport, lead * runnerUp[group]);
    return hasUsualValue && size[group] - support[group] <= allowed;
  };
}

/** Errors occur at the same rate in all groups. A mere correlation has pure groups and mixed ones. */
function isEven({ size, usual, support }: Votes, agreement: number): boolean {
  const sizable = indices(size.length, (group) => size[group] >= SIZABLE_GROUP);
  const isMixed = (group: number) =>
    support[group] / size[group] < agreement - MIXED.margin - MIXED.noise / Math.sqrt(size[group]);
  const rowsOf = (some: Int32Array) => sum(take(some, size));
  return (
    rowsOf(filter(sizable, isMixed)) <= BROKEN.mixedShare * rowsOf(sizable) &&
    new Set(take(sizable, usual)).size >= BROKEN.values
  );
}

/** Errors have values that are unrelated to their group. Those of a mere correlation recur within it. */
function areUnrelated(unusual: Int32Array, groups: Grouping, target: Grouping): boolean {
  const violations = unusual.subarray(0, SAMPLED_VIOLATIONS);
  const pairsIn = (...columns: Grouping[]) =>
    pairsAlike(groupRows(columns, violations).counts) - violations.length;
  const [inGroup, alikeInGroup] = [pairsIn(groups), pairsIn(groups, target)];
  const alikeApart = pairsIn(target) - alikeInGroup;
  const apart = violations.length * (violations.length - 1) - inGroup;
  const maxAlike = ALIKE_ERRORS.share + (ALIKE_ERRORS.times * alikeApart) / apart;
  return inGroup >= BROKEN.pairs && alikeInGroup / inGroup <= maxAlike;
}

/** The blank cells that the dependency can fill. A column or a group that is mostly blank is so by design. */
function fillableGaps(
  groups: Int32Array,
  column: ColumnProfile,
  { support }: Votes,
  isTrusted: (group: number) => boolean,
): Int32Array {
  if (column.nulls + column.empties === 0 || column.present < MIN_FILLED * groups.length)
    return new Int32Array(0);
  const blanks = new Set([NULL, ...column.blanks]);
  const gaps = indices(groups.length, (row) => blanks.has(column.codes[row]) && isTrusted(groups[row]));
  const gapsIn = new Map(countBy(gaps, (row) => groups[row]));
  return gaps.filter((row) => (gapsIn.get(groups[row]) ?? 0) <= 2 * support[groups[row]]);
}
