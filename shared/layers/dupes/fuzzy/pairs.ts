import { sum } from "../../../basics/lists.ts";
import type { Progress } from "../../../basics/progress.ts";
import { NULL } from "../../../table/string-dictionary.ts";
import { offerPairs } from "./blocking.ts";
import { type Field, mayBeAlike } from "./field.ts";
import { compareRows, MISSING, standsIn } from "./likeness.ts";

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

/** The pairs of rows that might be duplicates, each once, compared field by field. */
export async function likelyPairs(
  fields: readonly Field[],
  rows: Int32Array,
  progress: Progress,
): Promise<Pair[]> {
  const tableRows = fields[0].codes.length;
  const ranked = fields.toSorted((a, b) => b.bits - a.bits);
  const maxUnlike = (1 - MIN_ALIKE) * sum(fields.map(({ bits }) => bits));
  const offered: number[] = [];
  const offer = (a: number, b: number) => {
    if (a !== b && isPromising(ranked, a, b, maxUnlike))
      offered.push(Math.min(a, b) * tableRows + Math.max(a, b));
  };
  await offerPairs(fields, rows, offer, progress);

  const keys = Float64Array.from(offered)
    .sort()
    .filter((key, at, all) => key !== all[at - 1]);
  const allLevels = new Uint8Array(keys.length * fields.length);
  const pairs: Pair[] = [];
  for (const [at, key] of keys.entries()) {
    if (at % PAIRS_PER_SLICE === 0) await progress({ label: "Comparing rows", done: at / keys.length });
    const [a, b] = [Math.floor(key / tableRows), key % tableRows];
    const levels = allLevels.subarray(at * fields.length, (at + 1) * fields.length);
    compareRows(fields, a, b, levels);
    pairs.push({ a, b, levels });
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
  const levels = new Uint8Array(fields.length).fill(MISSING);
  compareRows(fields, a, b, levels);
  return { a, b, levels };
}
