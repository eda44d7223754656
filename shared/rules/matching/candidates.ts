import { UserError } from "../../basics/errors.ts";
import { filter, indices } from "../../basics/indices.ts";
import { sum } from "../../basics/lists.ts";
import { formatNumber } from "../../basics/wording.ts";
import { SpellingIndex } from "../../parse/spelling-index.ts";
import type { Grouping } from "../../table/column.ts";

const PAIRS_PER_BATCH = 2 ** 20;
const MAX_PAIRS = 200_000_000;

/** Distinct rows, called cases, lined up so that likely matches are neighbours. */
export interface Lineup {
  /** The cases, block by block. */
  order: Int32Array;
  /** Only the cases of one block can match. */
  blocks: Grouping;
  /** The rows of each case. */
  copies: Int32Array;
  /** Once this is false, it stays so for the cases further along. */
  isNear?(one: number, other: number): boolean;
  spelling?: { texts: readonly string[]; edits: number };
}

export interface Batch {
  firsts: Int32Array;
  others: Int32Array;
  done: number;
}

/** The pairs worth asking about. A case that the caller marks as matched gets no more of them. */
export function* candidatePairs(lineup: Lineup, isMatched: Uint8Array): Generator<Batch> {
  const { order, blocks, copies, isNear, spelling } = lineup;
  let firsts: number[] = [];
  let others: number[] = [];
  let asked = 0;
  const add = (one: number, other: number) => {
    firsts.push(one);
    others.push(other);
  };
  const batch = (done: number): Batch => {
    asked += firsts.length;
    requireFew(asked);
    const full = { firsts: Int32Array.from(firsts), others: Int32Array.from(others), done };
    [firsts, others] = [[], []];
    return full;
  };
  /** Pairs the case at a place with those so many places to each side. False if there are none. */
  const pairUp = (place: number, steps: number) => {
    const [one, before] = [order[place], firsts.length];
    for (const other of [order[place - steps], order[place + steps]]) {
      if (blocks.codes[other] === blocks.codes[one] && (isNear?.(one, other) ?? true)) add(one, other);
    }
    return firsts.length > before;
  };

  for (const one of order) if (copies[one] > 1) add(one, one);
  let open = indices(order.length, (place) => pairUp(place, 1));
  yield batch(0);
  open = filter(open, (place) => !isMatched[order[place]]);

  if (spelling) {
    const index = new SpellingIndex(spelling.texts, () => spelling.edits);
    for (const [at, place] of open.entries()) {
      const one = order[place];
      for (const other of index.near(one, 0, (near) => blocks.codes[near] === blocks.codes[one]))
        add(one, other);
      if (firsts.length >= PAIRS_PER_BATCH || at === open.length - 1) yield batch(at / open.length);
    }
    return;
  }
  if (!isNear) requireFew(sum(Array.from(open, (place) => blocks.counts[blocks.codes[order[place]]])));
  for (let steps = 2; open.length > 0; ) {
    for (const last = 4 * steps; steps < last && firsts.length < PAIRS_PER_BATCH; steps++)
      open = filter(open, (place) => pairUp(place, steps));
    yield batch(1 - open.length / order.length);
    open = filter(open, (place) => !isMatched[order[place]]);
  }
}

function requireFew(pairs: number): void {
  if (pairs <= MAX_PAIRS) return;
  throw new UserError(
    `It would compare over ${formatNumber(MAX_PAIRS)} pairs of values. Add a column that must be equal, or match by ` +
      "abs(a - b) <= n, levenshtein(a, b) <= n or lower(a) = lower(b), which need few comparisons.",
  );
}
