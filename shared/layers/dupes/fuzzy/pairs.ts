import { viewOf } from "../../../basics/bytes.ts";
import { sum } from "../../../basics/lists.ts";
import type { Progress } from "../../../basics/progress.ts";
import { sortedNumbers } from "../../../basics/sort.ts";
import { DictionaryBuilder } from "../../../table/dictionary-builder.ts";
import { NULL } from "../../../table/string-dictionary.ts";
import { offerPairs } from "./blocking.ts";
import { type Field, mayBeAlike } from "./field.ts";
import { allowForSwaps, DIFFERENT, levelOf, standsIn } from "./likeness.ts";

/** A pair is compared in full only if this share of its evidence, in bits, may agree. */
const MIN_ALIKE = 0.45;
const MISSING_AS_UNLIKE = 0.4;
const PAIRS_PER_SLICE = 2 ** 15;

export interface Pair {
  a: number;
  b: number;
  /** By field. */
  levels: Uint8Array;
}

/** The pairs of rows that might be duplicates, each once, compared field by field and then weighed. */
export async function likelyPairs<Weighed>(
  fields: readonly Field[],
  rows: Int32Array,
  weigh: (pair: Pair) => Weighed,
  progress: Progress,
): Promise<Weighed[]> {
  const tableRows = fields[0].codes.length;
  const ranked = fields.toSorted((a, b) => b.bits - a.bits);
  const places = ranked.map((field) => fields.indexOf(field));
  const maxUnlike = (1 - MIN_ALIKE) * sum(fields.map(({ bits }) => bits));
  const offered: number[] = [];
  const offer = (a: number, b: number) => {
    if (a !== b && isPromising(ranked, a, b, maxUnlike))
      offered.push(Math.min(a, b) * tableRows + Math.max(a, b));
  };
  await offerPairs(fields, rows, offer, progress);

  const keys = sortedNumbers(Float64Array.from(offered.splice(0)));
  // Millions of pairs compare in only a few ways, so those that compare alike share their levels.
  const [levels, ways] = [new Uint8Array(fields.length), new DictionaryBuilder()];
  const [view, levelsOfWay] = [viewOf(levels), [levels]];
  const pairs: Weighed[] = [];
  for (let at = 0; at < keys.length; at++) {
    if (at % PAIRS_PER_SLICE === 0) await progress({ label: "Comparing rows", done: at / keys.length });
    if (at > 0 && keys[at] === keys[at - 1]) continue;
    const a = Math.floor(keys[at] / tableRows);
    const b = keys[at] - a * tableRows;
    let unlike = 0;
    for (let rank = 0; rank < ranked.length && unlike <= maxUnlike; rank++) {
      const field = ranked[rank];
      const level = levelOf(field, field.codes[a], field, field.codes[b]);
      levels[places[rank]] = level;
      if (level === DIFFERENT && !isMisplaced(field, a, b)) unlike += field.bits;
    }
    if (unlike > maxUnlike) continue;
    allowForSwaps(fields, a, b, levels);
    const way = ways.intern(view, 0, levels.length);
    levelsOfWay[way] ??= levels.slice();
    pairs.push(weigh({ a, b, levels: levelsOfWay[way] }));
  }
  return pairs;
}

function isPromising(fields: readonly Field[], a: number, b: number, maxUnlike: number): boolean {
  let unlike = 0;
  for (let at = 0; at < fields.length && unlike <= maxUnlike; at++) {
    const field = fields[at];
    const one = field.codes[a];
    const other = field.codes[b];
    if (one === NULL || other === NULL) unlike += field.bits * MISSING_AS_UNLIKE;
    else if (one !== other && !mayBeAlike(field, one, field, other) && !isMisplaced(field, a, b))
      unlike += field.bits;
  }
  return unlike <= maxUnlike;
}

function isMisplaced(field: Field, a: number, b: number): boolean {
  for (const other of field.neighbours)
    if (standsIn(field, a, other, b) || standsIn(field, b, other, a)) return true;
  return false;
}

export function pairOf(fields: readonly Field[], a: number, b: number): Pair {
  const levels = Uint8Array.from(fields, (field) => levelOf(field, field.codes[a], field, field.codes[b]));
  allowForSwaps(fields, a, b, levels);
  return { a, b, levels };
}
