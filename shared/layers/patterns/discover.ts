import { seededRandom } from "../../basics/hash.ts";
import { indices } from "../../basics/indices.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import type { Grouping } from "../../table/column.ts";
import { pairsAlike } from "../../table/column.ts";
import { spilled } from "../../table/spill.ts";
import { NULL } from "../../table/string-dictionary.ts";
import type { Context } from "../layer.ts";
import type { FunctionalDependency } from "./dependency.ts";
import { type Candidate, verify } from "./verify.ts";

// Discovery of approximate functional dependencies by sampling, as in HyFD: pairs of rows that agree in one
// column propose the candidates, and each candidate is then verified on every row.

/** Candidates are chosen on pairs of rows that share a value, and then verified on every row. */
const SAMPLED_ROWS = 60_000;
const SAMPLED_PAIRS = 500;
const MIN_PAIRS = 12;
/** A pair of columns is dropped after this many pairs of rows, if hardly any agreed. */
const FIRST_LOOK = 24;
/** With half a column wrong, a quarter of the pairs still agree. */
const MIN_EXCESS_AGREEMENT = 0.2;
const PREDICTORS_PER_TARGET = 3;
/** So many predictors, each broken in at most this share of the rows, settle a target. */
const FIRM = { predictors: 2, broken: 0.0001 };
/** Agreement is ranked in this many steps. Within one, the predictor with fewer values wins. */
const AGREEMENT_STEPS = 20;
const ROWS_PER_AMOUNT = { whole: 2, fraction: 10 };

export async function discoverDependencies({
  table,
  claims,
  progress,
  spill,
}: Context): Promise<FunctionalDependency[]> {
  const columns = table.columns
    .filter(({ distinct }) => distinct > 1 && distinct < table.rows)
    .map((column) => {
      const clean = claims.clean(column);
      return { column, clean, chance: chanceOf(clean) };
    })
    .filter(({ chance }) => chance > 0 && chance < 1);
  const order = shuffledRows(table.rows);
  const samples = columns
    .filter(({ column }) => canPredict(column))
    .map((candidate) => ({ candidate, pairs: pairsOf(candidate.clean, order) }));

  const dependencies: FunctionalDependency[] = [];
  for (const [at, target] of columns.entries()) {
    await progress({ label: "Looking for ties between columns", done: at / columns.length });
    const candidates = samples
      .map(({ candidate, pairs }) => ({
        candidate,
        excess: candidate === target ? 0 : excessAgreement(pairs, target),
      }))
      .filter(({ excess }) => excess >= MIN_EXCESS_AGREEMENT)
      .sort((a, b) => stepOf(b.excess) - stepOf(a.excess) || b.candidate.chance - a.candidate.chance);
    const found: FunctionalDependency[] = [];
    for (const { candidate } of candidates.slice(0, PREDICTORS_PER_TARGET)) {
      // A name has namesakes, so beside two firm predictors it would only raise doubts that they overrule.
      const firm = found.filter(({ violations }) => violations.length <= FIRM.broken * table.rows);
      if (candidate.column.role !== "name" || firm.length < FIRM.predictors)
        found.push(...verify(candidate, target, table));
    }
    for (const { usual, support, ...dependency } of found)
      dependencies.push({ ...dependency, ...spilled({ usual, support }, spill) });
  }
  return dependencies;
}

const stepOf = (excess: number) => Math.round(AGREEMENT_STEPS * excess);

/** Fractions repeat by coincidence, unless there are only a few of them. Whole numbers may be ids. */
const canPredict = ({ role, majorityType, distinct, present }: ColumnProfile) =>
  role !== "measurement" ||
  distinct * ROWS_PER_AMOUNT[majorityType === "integer" ? "whole" : "fraction"] <= present;

function chanceOf({ counts, codes }: Grouping): number {
  const filled = codes.length - counts[NULL];
  return (pairsAlike(counts, NULL + 1) - filled) / (filled * (filled - 1));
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
  const lastRow = new Int32Array(counts.length).fill(-1);
  const pairs: number[] = [];
  for (let at = 0; at < order.length && pairs.length < 2 * SAMPLED_PAIRS; at++) {
    const row = order[at];
    if (codes[row] === NULL || counts[codes[row]] < 2) continue;
    const partner = lastRow[codes[row]];
    if (partner >= 0) pairs.push(partner, row);
    lastRow[codes[row]] = row;
  }
  return pairs;
}

/** How far the pairs agree in the target beyond chance, from 0 to 1. */
function excessAgreement(pairs: readonly number[], { clean: { codes }, chance }: Candidate): number {
  let [compared, agreeing] = [0, 0];
  const excess = () => (agreeing / compared - chance) / (1 - chance);
  for (let at = 0; at < pairs.length; at += 2) {
    const [one, other] = [codes[pairs[at]], codes[pairs[at + 1]]];
    if (one === NULL || other === NULL) continue;
    if (one === other) agreeing++;
    if (++compared % FIRST_LOOK === 0 && excess() < MIN_EXCESS_AGREEMENT - 1 / Math.sqrt(compared)) return 0;
  }
  return compared >= MIN_PAIRS ? excess() : 0;
}
