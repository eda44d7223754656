import { seededRandom } from "../../basics/hash.ts";
import { indices, tally } from "../../basics/lists.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import type { Grouping } from "../../table/column.ts";
import { NULL } from "../../table/texts.ts";
import type { Context } from "../layer.ts";
import { breaksOf, standardFor, strengthOf, type Tie, type Votes, vote } from "./tie.ts";

/** Candidates are chosen on pairs of rows that share a value, and then verified on every row. */
const SAMPLED_ROWS = 60_000;
const SAMPLED_PAIRS = 500;
const LEAST_PAIRS = 12;
/** A pair of columns is dropped after this many pairs of rows, if hardly any agreed. */
const FIRST_LOOK = 24;
/** With half a column wrong, a quarter of the pairs still agree. */
const LEAST_EXCESS_AGREEMENT = 0.2;
const PREDICTORS_PER_TARGET = 3;

const NEAR_EXACT = { agreement: 0.9, gain: 0.85 };
/** A tie that is broken more often is trusted only where the breaks are scattered, as errors are. */
const BROKEN = { agreement: 0.45, gain: 0.4, trials: 100, repeatedBreaks: 0.25 };

interface Side {
  column: ColumnProfile;
  /** Without the cells that are already explained. */
  sound: Grouping;
  /** How often two rows agree by chance. */
  chance: number;
}

export async function discoverTies({ table, claims, progress }: Context): Promise<Tie[]> {
  const sides = table.columns
    .filter(({ distinct }) => distinct > 1 && distinct < table.rows)
    .map((column) => {
      const sound = claims.sound(column);
      return { column, sound, chance: chanceOf(sound) };
    })
    .filter(({ chance }) => chance > 0 && chance < 1);
  const order = shuffledRows(table.rows);
  const samples = sides
    .filter(({ column }) => canPredict(column))
    .map((side) => ({ side, pairs: pairsOf(side.sound, order) }));

  const ties: Tie[] = [];
  for (const [at, target] of sides.entries()) {
    await progress({ label: "Looking for ties between columns", done: at / sides.length });
    const candidates = samples
      .map(({ side, pairs }) => ({ side, excess: side === target ? 0 : excessAgreement(pairs, target) }))
      .filter(({ excess }) => excess >= LEAST_EXCESS_AGREEMENT)
      .sort((a, b) => Math.round(20 * b.excess) - Math.round(20 * a.excess) || b.side.chance - a.side.chance);
    for (const { side } of candidates.slice(0, PREDICTORS_PER_TARGET))
      ties.push(...verify(side, target, table.rows));
  }
  return ties;
}

/** Amounts repeat by coincidence, and what goes with them then does too. */
const canPredict = ({ role, distinct, present }: ColumnProfile) =>
  role !== "measurement" || distinct * 10 <= present;

function chanceOf({ counts, codes }: Grouping): number {
  let pairs = 0;
  for (let code = 1; code < counts.length; code++) pairs += counts[code] * (counts[code] - 1);
  const filled = codes.length - counts[NULL];
  return pairs / (filled * (filled - 1));
}

function shuffledRows(rows: number): Int32Array {
  const random = seededRandom(rows);
  const order = indices(Math.min(rows, SAMPLED_ROWS)).map((at, _, all) =>
    Math.floor((at * rows) / all.length + (random() * (rows - all.length)) / all.length),
  );
  for (let at = order.length - 1; at > 0; at--) {
    const other = Math.floor(random() * (at + 1));
    [order[at], order[other]] = [order[other], order[at]];
  }
  return order;
}

/** Pairs of rows with the same value, one after the other. */
function pairsOf({ codes, counts }: Grouping, order: Int32Array): number[] {
  const lastRow = new Map<number, number>();
  const pairs: number[] = [];
  for (let at = 0; at < order.length && pairs.length < 2 * SAMPLED_PAIRS; at++) {
    const row = order[at];
    if (codes[row] === NULL || counts[codes[row]] < 2) continue;
    const partner = lastRow.get(codes[row]);
    if (partner !== undefined) pairs.push(partner, row);
    lastRow.set(codes[row], row);
  }
  return pairs;
}

/** How far the pairs agree in the target beyond chance, from 0 to 1. */
function excessAgreement(pairs: readonly number[], { sound: { codes }, chance }: Side): number {
  let [compared, agreeing] = [0, 0];
  const excess = () => (agreeing / compared - chance) / (1 - chance);
  for (let at = 0; at < pairs.length; at += 2) {
    const [one, other] = [codes[pairs[at]], codes[pairs[at + 1]]];
    if (one === NULL || other === NULL) continue;
    if (one === other) agreeing++;
    if (++compared % FIRST_LOOK === 0 && excess() < LEAST_EXCESS_AGREEMENT - 1 / Math.sqrt(compared))
      return 0;
  }
  return compared >= LEAST_PAIRS ? excess() : 0;
}

function verify(predictor: Side, target: Side, rows: number): Tie[] {
  const votes = vote(predictor.sound, target.sound);
  const { size, usual, support } = votes;
  const { trials, agreement, gain } = strengthOf(votes, target.sound);
  const isNearExact = agreement >= NEAR_EXACT.agreement && gain >= NEAR_EXACT.gain;
  const isBroken =
    agreement >= BROKEN.agreement &&
    gain >= BROKEN.gain &&
    trials >= BROKEN.trials &&
    isScattered(votes, target);
  if (!isNearExact && !isBroken) return [];

  // A group with far more breaks than the rest has several right values, as a name that two towns share does.
  const isFirm = (group: number) => {
    const expected = size[group] * (1 - agreement);
    return (
      support[group] >= standardFor(rows).support &&
      support[group] >= 3 * votes.runnerUp[group] &&
      size[group] - support[group] <= 1 + expected + 2 * Math.sqrt(expected)
    );
  };
  const { column } = target;
  const groups = predictor.sound.codes;
  const values = target.sound.codes;
  const gaps = column.nulls + column.empties > 0 ? fillableGaps(groups, column, votes, isFirm) : [];
  const breaks = Int32Array.from([...breaksOf(groups, values, usual, isFirm), ...gaps]).sort();
  return [
    {
      given: [predictor.column],
      predictor: predictor.column,
      target: column,
      groups,
      values,
      usual,
      support,
      textOf: (code) => column.texts.at(code),
      breaks,
    },
  ];
}

/** Wrong values are drawn from anywhere, so they seldom repeat within a group. A second right value does. */
function isScattered({ size, support, runnerUp }: Votes, target: Side): boolean {
  let [others, repeats] = [0, 0];
  for (let group = 1; group < size.length; group++) {
    if (size[group] - support[group] < 2) continue;
    others += size[group] - support[group] - 1;
    repeats += runnerUp[group] - 1;
  }
  return target.chance <= 0.2 && others >= 20 && repeats <= BROKEN.repeatedBreaks * others;
}

/** The blank cells that the tie can fill. A column that is mostly blank is optional. */
function fillableGaps(
  groups: Int32Array,
  column: ColumnProfile,
  { size, support }: Votes,
  isFirm: (group: number) => boolean,
): Int32Array {
  const blanks = new Set([NULL, ...column.blanks]);
  const gaps = indices(
    groups.length,
    (row) => blanks.has(column.codes[row]) && size[groups[row]] > 0 && isFirm(groups[row]),
  );
  const gapsIn = new Map(tally(gaps, (row) => groups[row]));
  return column.present >= groups.length * 0.45
    ? gaps.filter((row) => (gapsIn.get(groups[row]) ?? 0) <= 2 * support[groups[row]])
    : new Int32Array(0);
}
