import { shortWord } from "../basics/bytes.ts";
import { mixHash } from "../basics/hash.ts";
import type { DictionaryBuilder, Spans } from "./dictionary-builder.ts";

const WORD = 4;
/** Three words that may overlap hold every byte of such a text. */
const LONGEST = 3 * WORD;
/** An entry is those words, and then the code above the length. */
const [ENTRY, LENGTH_BITS, LENGTH_MASK] = [4, 4, 0b1111];
const ENTRIES_PER_TEXT = 4;

/** A direct-mapped cache of a small dictionary's short texts, which finds most cells in half the time of a lookup. */
export class ShortTexts {
  readonly #entries: Int32Array;
  readonly #shift: number;

  constructor(private readonly dictionary: DictionaryBuilder) {
    const bits = Math.ceil(Math.log2(ENTRIES_PER_TEXT * dictionary.size));
    this.#entries = new Int32Array(ENTRY << bits).fill(-1);
    this.#shift = 32 - bits;
  }

  internAll(source: DataView, { starts, ends, size }: Spans, codes: Int32Array): void {
    const entries = this.#entries;
    for (let at = 0; at < size; at++) {
      const start = starts[at];
      const length = ends[at] - start;
      const isWords = length >= WORD;
      const first = isWords ? source.getInt32(start, true) : shortWord(source, start, length);
      const middle = isWords ? source.getInt32(start + ((length - WORD) >> 1), true) : 0;
      const last = isWords ? source.getInt32(start + length - WORD, true) : 0;
      const place = ENTRY * (mixHash(mixHash(mixHash(0, first), middle), last) >>> this.#shift);
      const known = entries[place + 3];
      const isKnown =
        length <= LONGEST &&
        (known & LENGTH_MASK) === length &&
        entries[place] === first &&
        entries[place + 1] === middle &&
        entries[place + 2] === last;
      codes[at] = isKnown ? known >> LENGTH_BITS : this.dictionary.intern(source, start, start + length);
      if (isKnown || length > LONGEST) continue;
      entries[place] = first;
      entries[place + 1] = middle;
      entries[place + 2] = last;
      entries[place + 3] = (codes[at] << LENGTH_BITS) | length;
    }
  }
}
