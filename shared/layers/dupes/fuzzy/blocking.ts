import { indices } from "../../../basics/indices.ts";
import type { Progress } from "../../../basics/progress.ts";
import { groupingOf, take } from "../../../table/column.ts";
import { rowsByGroup } from "../../../table/combine.ts";
import { NULL } from "../../../table/string-dictionary.ts";
import { type Field, isTellingAmong } from "./field.ts";

// Blocking for record linkage. Candidate pairs share an exact value or a rare word, or are neighbours in sorted
// order (the sorted neighbourhood method). Large blocks are split by further fields.

/** Blocks may be larger in a small table, as long as a field's pairs stay about this many. */
const PAIRS_PER_FIELD = 200_000;
const SMALLEST_BLOCK = 6;
/** A block that is too large is split by a second field, and then by a third. */
const MAX_SPLITS = 2;
/** A word that more values have, such as “Street”, pairs them by chance. */
const RARE_WORD_VALUES = 30;
const NEIGHBOURS = 3;
/** With this many telling fields, two copies of a row are all but sure to agree exactly in some. */
const ENOUGH_FIELDS = 5;
const SMALL_TABLE = 20_000;

type Offer = (a: number, b: number) => void;

/** Offers the pairs of rows that are worth comparing, some more than once. Each row is in a bounded number of them. */
export async function offerPairs(
  fields: readonly Field[],
  rows: Int32Array,
  offer: Offer,
  progress: Progress,
) {
  const largest = Math.max(SMALLEST_BLOCK, PAIRS_PER_FIELD / rows.length);
  if (rows.length <= largest) return allPairs(rows, rows.length, offer);
  const ranked = fields.toSorted((a, b) => b.bits - a.bits);
  const telling = ranked.filter((field) => isTellingAmong(field, rows.length));
  const needsSpellings = telling.length < ENOUGH_FIELDS || rows.length <= SMALL_TABLE;
  const splitter = new Splitter(ranked, largest, offer);
  for (const [at, field] of ranked.entries()) {
    await progress({ label: "Looking for likely duplicates", done: at / ranked.length });
    splitter.offerBlocks(rows, at, 0);
    if (needsSpellings && (at === 0 || telling.includes(field))) offerSpellings(field, rows, largest, offer);
  }
}

function allPairs(items: ArrayLike<number>, size: number, offer: Offer): void {
  for (let a = 0; a < size; a++) for (let b = a + 1; b < size; b++) offer(items[a], items[b]);
}

/** Groups rows by a field's value, in time that goes by the rows alone, however many values the field has. */
class Splitter {
  /** By code, the last row of its block so far; and by row, the one before it. Both count from 1. */
  readonly #last: Int32Array;
  readonly #before: Int32Array;
  readonly #block: Int32Array;

  constructor(
    readonly fields: readonly Field[],
    readonly largest: number,
    readonly offer: Offer,
  ) {
    this.#last = new Int32Array(Math.max(...fields.map(({ counts }) => counts.length)));
    this.#before = new Int32Array(fields[0].codes.length);
    this.#block = new Int32Array(fields[0].codes.length);
  }

  offerBlocks(rows: Int32Array, by: number, splits: number): void {
    for (const block of this.#offerSmallBlocks(rows, this.fields[by].codes)) {
      // The fields before this one have had their turn with it.
      const last = splits < MAX_SPLITS ? this.fields.length : 0;
      for (let next = by + 1; next < last; next++) this.offerBlocks(block, next, splits + 1);
    }
  }

  /** Gives back the blocks that are too large. */
  #offerSmallBlocks(rows: Int32Array, codes: Int32Array): Int32Array[] {
    const last = this.#last;
    const before = this.#before;
    const block = this.#block;
    chain(rows, codes, last, before);
    last[NULL] = 0;
    const large: Int32Array[] = [];
    for (let at = 0; at < rows.length; at++) {
      const code = codes[rows[at]];
      const newest = last[code];
      last[code] = 0;
      if (newest === 0 || before[newest - 1] === 0) continue;
      let size = 0;
      for (let row = newest; row > 0; row = before[row - 1]) block[size++] = row - 1;
      if (size > this.largest) large.push(block.slice(0, size));
      else allPairs(block, size, this.offer);
    }
    return large;
  }
}

function chain(rows: Int32Array, codes: Int32Array, last: Int32Array, before: Int32Array): void {
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at];
    before[row] = last[codes[row]];
    last[codes[row]] = row + 1;
  }
}

function sortedBy(codes: Int32Array, keyOf: (code: number) => string): Int32Array {
  const keys = Array.from(codes, keyOf);
  const order = [...keys.keys()].sort((a, b) => (keys[a] < keys[b] ? -1 : Number(keys[a] !== keys[b])));
  return take(Int32Array.from(order), codes);
}

/** Pairs values that differ: those that share a rare word, and those that sort side by side from either end. */
function offerSpellings(field: Field, rows: Int32Array, largest: number, offer: Offer): void {
  const { starts, rows: places } = rowsByGroup(groupingOf(take(rows, field.codes), field.counts.length));
  const codes = indices(field.counts.length, (code) => code !== NULL && starts[code + 1] > starts[code]);
  const offerValues: Offer = (a, b) => {
    for (let one = starts[a]; one < Math.min(starts[a + 1], starts[a] + NEIGHBOURS); one++) {
      for (let other = starts[b]; other < Math.min(starts[b + 1], starts[b] + NEIGHBOURS); other++)
        offer(rows[places[one]], rows[places[other]]);
    }
  };

  const { wordsAt } = field.lexicon;
  const withWord = new Map<string, number[]>();
  for (const code of codes) {
    for (const word of wordsAt(code)) withWord.get(word)?.push(code) ?? withWord.set(word, [code]);
  }
  for (const block of withWord.values())
    if (block.length <= Math.min(largest, RARE_WORD_VALUES)) allPairs(block, block.length, offerValues);

  const forwards = (code: number) => wordsAt(code).toSorted().join("");
  const backwards = (code: number) => [...field.textAt(code)].reverse().join("");
  for (const keyOf of [forwards, backwards]) {
    const order = sortedBy(codes, keyOf);
    for (let at = 0; at < order.length; at++) {
      for (let next = at + 1; next <= at + NEIGHBOURS && next < order.length; next++)
        offerValues(order[at], order[next]);
    }
  }
}
