import { seededRandom } from "../../../basics/hash.ts";
import { sum } from "../../../basics/lists.ts";
import { chanceOf, type Field } from "./field.ts";
import { chanceOfNoKin, type Disagreement, type Sign, signsOfKin } from "./kin.ts";
import { CLOSE, DIFFERENT, levelOf, MISSING, SAME, SIMILAR } from "./likeness.ts";
import type { Pair } from "./pairs.ts";

/** By level: what is assumed of duplicates and of strangers until the file says otherwise, and in how many pairs. */
const USUAL_IN_DUPLICATES = { shares: [0.72, 0.19, 0.04, 0.05], pairs: 20 };
const USUAL_IN_STRANGERS = { shares: [0, 0.0005, 0.003, 0.9965], pairs: 1000 };
const SAMPLED_STRANGERS = 2000;
const ROUNDS = 5;
/** With fewer fields, the others cannot vouch for a pair while one is learnt. */
const LEAST_FIELDS_TO_LEARN = 3;
/** Bits to spare, without which the fields are too few to tell a duplicate from a coincidence. */
const NARROW = 6;
/** Where strangers are close this often, as serial numbers are, being close means nothing. */
const DENSE = 0.005;

/** The score of a pair that is as likely a duplicate as not. */
export const EVEN_ODDS = 70;
export const BEST_INEXACT = 99;
const LIKENESS = [1, 0.85, 0.55, 0];

/**
 * Fellegi and Sunter's model: each field's level is evidence, by how much likelier it is among duplicates than among
 * strangers. What duplicates look like is learnt from the pairs themselves, by expectation and maximisation.
 */
export class Model {
  /** By field and level. */
  #inDuplicates: number[][];
  readonly #inStrangers: number[][];
  #duplicates: number;
  #signs: Sign[] = [];
  readonly #impliedBy: number[][];
  readonly #isNarrow: boolean;

  constructor(
    readonly fields: readonly Field[],
    readonly rows: Int32Array,
  ) {
    this.#inDuplicates = fields.map(() => USUAL_IN_DUPLICATES.shares);
    this.#inStrangers = fields.map((field) => amongStrangers(field, rows));
    this.#impliedBy = fields.map(({ impliedBy }) => impliedBy.map((other) => fields.indexOf(other)));
    this.#duplicates = Math.max(1, rows.length / 20);
    this.#isNarrow = sum(fields.map(({ bits }) => bits)) < NARROW - Math.log2(this.#priorOdds);
  }

  learn(pairs: readonly Pair[]): void {
    const { fields } = this;
    for (let round = 0; round < (fields.length >= LEAST_FIELDS_TO_LEARN ? ROUNDS : 0); round++) {
      // A doubtful pair teaches nothing, or doubts would feed on each other.
      const suspects = pairs.flatMap((pair) => {
        const chance = this.#beyondChance(pair);
        return chance >= 0.5 ? { ...pair, chance } : [];
      });
      const share = ({ field, level }: Disagreement) => this.#inDuplicates[field][level];
      this.#signs = signsOfKin(
        fields,
        suspects,
        (one, other) => this.#duplicates * share(one) * share(other),
      );
      const seen = fields.map(() => [0, 0, 0, 0, 0]);
      let duplicates = 0;
      for (const suspect of suspects) {
        const chance = suspect.chance * chanceOfNoKin(suspect.levels, this.#signs);
        if (chance < 0.5) continue;
        duplicates += chance;
        for (const [field, level] of suspect.levels.entries()) seen[field][level] += chance;
      }
      this.#inDuplicates = seen.map((own) => blend(own, USUAL_IN_DUPLICATES));
      this.#duplicates = Math.max(1, duplicates);
    }
  }

  /** From 0 to 99. Above even odds it goes by how alike the rows are, since the odds soon leave no doubt. */
  score(pair: Pair): number {
    const chance = this.#beyondChance(pair) * chanceOfNoKin(pair.levels, this.#signs);
    const likeness = this.#likeness(pair.levels);
    if (chance < 0.5) return Math.floor(EVEN_ODDS * (2 * chance) ** 0.1 * Math.sqrt(likeness) * 0.99);
    return Math.round(
      EVEN_ODDS + (BEST_INEXACT - EVEN_ODDS) * likeness ** 2 * Math.min(1, 6 * (chance - 0.5)),
    );
  }

  get #priorOdds(): number {
    return this.#duplicates / Math.max(1, (this.rows.length * (this.rows.length - 1)) / 2);
  }

  /** The chance that two rows are this alike by more than coincidence. */
  #beyondChance({ a, b, levels }: Pair): number {
    let odds = this.#priorOdds;
    for (let at = 0; at < levels.length; at++) {
      const level = levels[at];
      const field = this.fields[at];
      const goesWithoutSaying = level <= CLOSE && this.#impliedBy[at].some((other) => levels[other] <= CLOSE);
      if (level === MISSING || goesWithoutSaying) continue;
      // A misspelt Smith says no more than a Smith.
      const commoner = field.counts[field.codes[a]] > field.counts[field.codes[b]] ? a : b;
      const byValue = level === DIFFERENT ? 0 : chanceOf(field, field.codes[commoner]);
      const byChance = level === SAME ? byValue : Math.max(byValue, this.#inStrangers[at][level]);
      odds *= this.#inDuplicates[at][level] / byChance;
    }
    if (this.#isNarrow) odds = Math.max(odds, this.#oddsOfSlip(levels));
    return 1 - 1 / (1 + odds);
  }

  /** Whoever matches on a name alone takes equal names for duplicates, and so also names that are one slip apart. */
  #oddsOfSlip(levels: Uint8Array): number {
    const { shares } = USUAL_IN_DUPLICATES;
    let odds = (3 * shares[SAME]) / shares[CLOSE];
    for (const [at, level] of levels.entries()) {
      const isMeaningless = level === MISSING || (level === CLOSE && this.#inStrangers[at][CLOSE] > DENSE);
      odds *= shares[isMeaningless ? SIMILAR : level] / shares[SAME];
    }
    return odds;
  }

  #likeness(levels: Uint8Array): number {
    let [alike, told] = [0, 0];
    for (const [at, level] of levels.entries()) {
      const weight = level === MISSING ? 0 : this.fields[at].bits + 1;
      alike += weight * (LIKENESS[level] ?? 0);
      told += weight;
    }
    return alike / (told || 1);
  }
}

function amongStrangers(field: Field, rows: Int32Array): number[] {
  const random = seededRandom(rows.length);
  const pick = () => field.codes[rows[Math.floor(random() * rows.length)]];
  const seen = [0, 0, 0, 0, 0];
  for (let left = Math.min(SAMPLED_STRANGERS, rows.length ** 2 / 2); left > 0; left--)
    seen[levelOf(field, pick(), field, pick())]++;
  return blend(seen, USUAL_IN_STRANGERS);
}

/** The share of each level among the pairs that have both values, drawn towards what is usual. */
function blend(seen: readonly number[], usual: { shares: number[]; pairs: number }): number[] {
  const total = sum(seen.slice(0, MISSING)) + usual.pairs;
  return usual.shares.map((share, level) => (seen[level] + share * usual.pairs) / total);
}
