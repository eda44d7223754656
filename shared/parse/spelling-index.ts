import { editDistance } from "./distance.ts";

/**
 * PassJoin (Li, Deng, Wang and Feng): finds all texts within k edits of another without comparing every pair. If
 * a text is cut into k + 1 pieces, one of them occurs unchanged, near its position, in every text within k
 * edits.
 */
export class SpellingIndex {
  /** By length, then by piece: the texts that have each spelling of it. */
  readonly #pieces = new Map<number, Map<string, number[]>[]>();
  readonly #letters: Int32Array;
  readonly #repeats: Int32Array;
  readonly #lastSeenBy: Int32Array;

  constructor(
    readonly texts: readonly string[],
    /** The edits allowed to a text of some length. */
    readonly editsFor: (length: number) => number,
  ) {
    this.#letters = Int32Array.from(texts, lettersIn);
    this.#repeats = Int32Array.from(texts, repeatsIn);
    this.#lastSeenBy = new Int32Array(texts.length).fill(-1);
    for (const [at, text] of texts.entries()) {
      const { length } = text;
      const pieces =
        this.#pieces.get(length) ??
        Array.from({ length: Math.min(length, editsFor(length)) + 1 }, () => new Map<string, number[]>());
      this.#pieces.set(length, pieces);
      for (const [piece, holders] of pieces.entries()) {
        const spelling = text.slice(startOf(piece, pieces, length), startOf(piece + 1, pieces, length));
        holders.get(spelling)?.push(at) ?? holders.set(spelling, [at]);
      }
    }
  }

  /** The wanted texts, no shorter than `minLength`, that lie within their own allowance of this one. Ask once for each. */
  *near(query: number, minLength: number, isWanted: (other: number) => boolean): Generator<number> {
    const text = this.texts[query];
    for (const [length, pieces] of this.#pieces) {
      const edits = this.editsFor(length);
      if (length < minLength || Math.abs(text.length - length) > edits) continue;
      for (const other of this.#sharingPiece(query, length, pieces, edits)) {
        if (isWanted(other) && editDistance(text, this.texts[other], edits, 2) <= edits) yield other;
      }
    }
  }

  #sharingPiece(query: number, length: number, pieces: Map<string, number[]>[], edits: number): number[] {
    const [text, lastSeenBy] = [this.texts[query], this.#lastSeenBy];
    const surplus = text.length - length;
    const found: number[] = [];
    lastSeenBy[query] = query;
    for (const [piece, holders] of pieces.entries()) {
      const start = startOf(piece, pieces, length);
      const size = startOf(piece + 1, pieces, length) - start;
      // It suffices to find the piece that has no more edits before it than pieces, and the rest behind it.
      const first = Math.max(0, start - piece, start + surplus - (edits - piece));
      const last = Math.min(text.length - size, start + piece, start + surplus + (edits - piece));
      for (let at = first; at <= last; at++) {
        for (const other of holders.get(text.slice(at, at + size)) ?? []) {
          const isTooUnlike =
            this.#surplusLetters(query, other) > edits || this.#surplusLetters(other, query) > edits;
          if (isTooUnlike || lastSeenBy[other] === query) continue;
          lastSeenBy[other] = query;
          found.push(other);
        }
      }
    }
    return found;
  }

  /** A lower bound on the letters of one text that the other lacks. Each costs an edit. */
  #surplusLetters(one: number, other: number): number {
    return (
      bitsIn(this.#letters[one] & ~this.#letters[other]) + bitsIn(this.#repeats[one] & ~this.#repeats[other])
    );
  }
}

const startOf = (piece: number, pieces: readonly unknown[], length: number) =>
  Math.floor((piece * length) / pieces.length);

/** Roughly which letters a text has. Each that only one of two texts has costs an edit. */
function lettersIn(text: string): number {
  let letters = 0;
  for (let at = 0; at < text.length; at++) letters |= 1 << text.charCodeAt(at);
  return letters;
}

/** Those of its letters that it has more than once. */
function repeatsIn(text: string): number {
  let [letters, repeats] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    repeats |= letters & (1 << text.charCodeAt(at));
    letters |= 1 << text.charCodeAt(at);
  }
  return repeats;
}

export function bitsIn(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
