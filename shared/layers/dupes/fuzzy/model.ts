import { seededRandom } from "../../../basics/hash.ts";
import { sum } from "../../../basics/lists.ts";
import { chanceOf, type Field } from "./field.ts";
import { CLOSE, DIFFERENT, isImplied, levelOf, MISSING, SAME, SIMILAR } from "./likeness.ts";
import type { Pair } from "./pairs.ts";
import {
  chanceOfTrueMatch,
  type Disagreement,
  type Sign,
  type Suspect,
  signsOfRelatedNonMatches,
} from "./related.ts";

/** By level, the prior m and u probabilities, and their weight as a number of pairs. */
const PRIOR_M = { shares: [0.72, 0.19, 0.04, 0.05], pairs: 20 };
const PRIOR_U = { shares: [0, 0.0005, 0.003, 0.9965], pairs: 1000 };
const SAMPLED_NON_MATCHES = 2000;
const ROUNDS = 4;
/** With fewer fields, expectation-maximisation has too little independent evidence to estimate m. */
const MIN_FIELDS_TO_LEARN = 3;
/**
 * Unless the fields have this many bits more than it takes to single out a pair, the model falls back on
 * counting typos.
 */
const NARROW = 6;
/** The odds of a pair without typos, and by level what each field multiplies them by. */
const ODDS_BY_TYPOS = { none: 6, times: [1, 0.6, 0.05, 0.02] };
/** Where non-matches are close this often, as serial numbers are, being close means nothing. */
const DENSE = 0.005;

/** The score of a pair that is as likely a duplicate as not. */
export const EVEN_ODDS = 70;
export const BEST_INEXACT = 99;
/** By level. */
const LIKENESS = [1, 0.85, 0.55, 0];
const EVEN_CHANCE = 0.5;
/** Before anything is learnt, one row in this many is taken to be a duplicate. */
const ROWS_PER_DUPLICATE = 20;

export interface Weighed extends Pair {
  /** A bit for each field that counts as evidence, and the chance that non-matches would compare so in all of them. */
  counted: number;
  byChance: number;
}

/**
 * The Fellegi–Sunter model of record linkage. A field's level of agreement is evidence by the ratio of its
 * probability among matches (m) to that among non-matches (u). u is estimated from random pairs, and m by
 * expectation-maximisation.
 */
export class Model {
  /** By field and level. */
  #mProbabilities: number[][];
  readonly #uProbabilities: number[][];
  #duplicates: number;
  #signs: Sign[] = [];
  readonly #isNarrow: boolean;

  constructor(
    readonly fields: readonly Field[],
    readonly rows: Int32Array,
  ) {
    this.#mProbabilities = fields.map(() => PRIOR_M.shares);
    this.#uProbabilities = fields.map((field) => estimateU(field, rows));
    this.#duplicates = Math.max(1, rows.length / ROWS_PER_DUPLICATE);
    this.#isNarrow = sum(fields.map(({ bits }) => bits)) < NARROW - Math.log2(this.#priorOdds);
  }

  /** Works out what does not change as the model learns. */
  weigh({ a, b, levels }: Pair): Weighed {
    let [counted, byChance] = [0, 1];
    for (let at = 0; at < levels.length; at++) {
      const level = levels[at];
      const field = this.fields[at];
      if (level === MISSING || isImplied(field, level, levels)) continue;
      // Term frequency adjustment: a near match on a common value is no stronger than an exact one.
      const commoner = field.counts[field.codes[a]] > field.counts[field.codes[b]] ? a : b;
      const byValue = level === DIFFERENT ? 0 : chanceOf(field, field.codes[commoner]);
      byChance *= level === SAME ? byValue : Math.max(byValue, this.#uProbabilities[at][level]);
      counted |= 1 << at;
    }
    return { a, b, levels, counted, byChance };
  }

  learn(pairs: readonly Weighed[]): void {
    const { fields } = this;
    if (fields.length < MIN_FIELDS_TO_LEARN) return;
    for (let round = 0; round < ROUNDS; round++) {
      // Only likely matches are learnt from. Otherwise doubtful pairs would reinforce each other.
      const suspects = this.#suspectsAmong(pairs);
      const share = ({ field, level }: Disagreement) => this.#mProbabilities[field][level];
      this.#signs = signsOfRelatedNonMatches(
        fields,
        suspects,
        (one, other) => this.#duplicates * share(one) * share(other),
      );
      const seen = fields.map(() => new Float64Array(MISSING + 1));
      let duplicates = 0;
      for (const { levels, chance: beyondChance } of suspects) {
        const chance = beyondChance * chanceOfTrueMatch(levels, this.#signs);
        if (chance < EVEN_CHANCE) continue;
        duplicates += chance;
        for (let at = 0; at < levels.length; at++) seen[at][levels[at]] += chance;
      }
      this.#mProbabilities = seen.map((counts) => blend(counts, PRIOR_M));
      this.#duplicates = Math.max(1, duplicates);
    }
  }

  /** From 0 to 99. Above even odds it goes by how alike the rows are, since the odds soon leave no doubt. */
  score(pair: Weighed): number {
    const chance = this.#beyondChance(pair) * chanceOfTrueMatch(pair.levels, this.#signs);
    const likeness = this.#likeness(pair.levels);
    if (chance < EVEN_CHANCE) return Math.floor(EVEN_ODDS * (2 * chance) ** 0.1 * Math.sqrt(likeness) * 0.99);
    const certainty = Math.min(1, 6 * (chance - EVEN_CHANCE));
    return Math.round(EVEN_ODDS + (BEST_INEXACT - EVEN_ODDS) * likeness ** 2 * certainty);
  }

  #suspectsAmong(pairs: readonly Weighed[]): Suspect[] {
    const suspects: Suspect[] = [];
    for (const pair of pairs) {
      const chance = this.#beyondChance(pair);
      if (chance >= EVEN_CHANCE) suspects.push({ levels: pair.levels, chance });
    }
    return suspects;
  }

  get #priorOdds(): number {
    return this.#duplicates / Math.max(1, (this.rows.length * (this.rows.length - 1)) / 2);
  }

  /** The chance that two rows are this alike by more than coincidence. */
  #beyondChance({ levels, counted, byChance }: Weighed): number {
    let odds = this.#priorOdds / byChance;
    for (let at = 0; at < levels.length; at++)
      if (counted & (1 << at)) odds *= this.#mProbabilities[at][levels[at]];
    if (this.#isNarrow) odds = Math.max(odds, this.#oddsOfTypo(levels));
    return 1 - 1 / (1 + odds);
  }

  /** The fallback for few fields: equal values match, and so do values one typo apart. */
  #oddsOfTypo(levels: Uint8Array): number {
    let odds = ODDS_BY_TYPOS.none;
    for (const [at, level] of levels.entries()) {
      const isMeaningless = level === MISSING || (level === CLOSE && this.#uProbabilities[at][CLOSE] > DENSE);
      odds *= ODDS_BY_TYPOS.times[isMeaningless ? SIMILAR : level];
    }
    return odds;
  }

  #likeness(levels: Uint8Array): number {
    let [alike, compared] = [0, 0];
    for (let at = 0; at < levels.length; at++) {
      if (levels[at] === MISSING) continue;
      alike += (this.fields[at].bits + 1) * LIKENESS[levels[at]];
      compared += this.fields[at].bits + 1;
    }
    return alike / (compared || 1);
  }
}

function estimateU(field: Field, rows: Int32Array): number[] {
  const random = seededRandom(rows.length);
  const pick = () => field.codes[rows[Math.floor(random() * rows.length)]];
  const seen = new Float64Array(MISSING + 1);
  for (let left = Math.min(SAMPLED_NON_MATCHES, rows.length ** 2 / 2); left > 0; left--)
    seen[levelOf(field, pick(), field, pick())]++;
  return blend(seen, PRIOR_U);
}

/** The share of each level among the pairs that have both values, shrunk towards the prior. */
function blend(seen: Float64Array, usual: { shares: number[]; pairs: number }): number[] {
  const total = sum(seen.slice(0, MISSING)) + usual.pairs;
  return usual.shares.map((share, level) => (seen[level] + share * usual.pairs) / total);
}
