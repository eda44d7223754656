import { indices, kept, sum } from "../../basics/lists.ts";
import { Problem } from "../../basics/problem.ts";
import { figure } from "../../basics/wording.ts";
import { SpellingIndex } from "../../parse/spelling-index.ts";
import type { Grouping } from "../../table/column.ts";

const PAIRS_PER_BATCH = 2 ** 20;
const MOST_PAIRS = 200_000_000;

/** Distinct rows, called cases, lined up so that likely matches are neighbours. */
export interface Lineup {
  /** The cases, block by block. */
  order: Int32Array;
  /** Only the cases of one block can match. */
  blocks: Grouping;
  /** The rows of each case. */
  copies: Int32Array;
  /** Once this is false, it stays so for the cases further along. */
  isInReach?(own: number, other: number): boolean;
  spelling?: { texts: readonly string[]; edits: number };
}

export interface Batch {
  own: Int32Array;
  others: Int32Array;
  done: number;
}

/** The pairs worth asking about. A case that the caller marks as matched gets no more of them. */
export function* candidatePairs(lineup: Lineup, isMatched: Uint8Array): Generator<Batch> {
  const { order, blocks, copies, isInReach, spelling } = lineup;
  let own: number[] = [];
  let others: number[] = [];
  let asked = 0;
  const add = (one: number, other: number) => {
    own.push(one);
    others.push(other);
  };
  const batch = (done: number): Batch => {
    asked += own.length;
    requireFew(asked);
    const full = { own: Int32Array.from(own), others: Int32Array.from(others), done };
    [own, others] = [[], []];
    return full;
  };
  /** Pairs the case at a place with those so many places to each side. False if there are none. */
  const reachOut = (place: number, steps: number) => {
    const [one, before] = [order[place], own.length];
    for (const other of [order[place - steps], order[place + steps]]) {
      if (blocks.codes[other] === blocks.codes[one] && (isInReach?.(one, other) ?? true)) add(one, other);
    }
    return own.length > before;
  };

  for (const one of order) if (copies[one] > 1) add(one, one);
  let open = indices(order.length, (place) => reachOut(place, 1));
  yield batch(0);
  open = kept(open, (place) => !isMatched[order[place]]);

  if (spelling) {
    const index = new SpellingIndex(spelling.texts, () => spelling.edits);
    for (const [at, place] of open.entries()) {
      const one = order[place];
      for (const other of index.near(one, 0, (each) => blocks.codes[each] === blocks.codes[one]))
        add(one, other);
      if (own.length >= PAIRS_PER_BATCH || at === open.length - 1) yield batch(at / open.length);
    }
    return;
  }
  if (!isInReach) requireFew(sum(Array.from(open, (place) => blocks.counts[blocks.codes[order[place]]])));
  for (let steps = 2; open.length > 0; ) {
    for (const last = 4 * steps; steps < last && own.length < PAIRS_PER_BATCH; steps++)
      open = kept(open, (place) => reachOut(place, steps));
    yield batch(1 - open.length / order.length);
    open = kept(open, (place) => !isMatched[order[place]]);
  }
}

function requireFew(pairs: number): void {
  if (pairs <= MOST_PAIRS) return;
  throw new Problem(
    `It would compare over ${figure(MOST_PAIRS)} pairs of values. Add a column that must be equal, or match by ` +
      "abs(a - b) <= n, levenshtein(a, b) <= n or lower(a) = lower(b), which need few comparisons.",
  );
}
