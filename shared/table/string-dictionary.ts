import { mixHash } from "../basics/hash.ts";

const PAGE_SIZE = 1024;
/** A page of longer texts is not worth holding twice. */
const PAGE_BYTES = 2 ** 20;

/** So many pages of a column are kept. Of the rest only the latest is, and only once it has been asked for so often in a row. */
const [KEPT_PAGES, MIN_STREAK] = [32, 8];

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** The code of a missing value. Real texts have codes from 1. */
export const NULL = 0;

/** Texts as plain arrays, which can pass between threads. */
export type PackedStrings = Pick<StringDictionary, "bytes" | "offsets">;

export function pack(texts: readonly string[]): PackedStrings {
  const encoder = new TextEncoder();
  const bytes = new Uint8Array(3 * texts.reduce((total, text) => total + text.length, 0));
  const offsets = new Uint32Array(texts.length + 1);
  for (const [at, text] of texts.entries())
    offsets[at + 1] = offsets[at] + encoder.encodeInto(text, bytes.subarray(offsets[at])).written;
  return { bytes: bytes.subarray(0, offsets[texts.length]), offsets };
}

/** A column's distinct texts, packed as UTF-8 in the order they first appear. */
export class StringDictionary {
  /** Decoding many texts at once is far quicker. A page is null where its bytes and characters don't line up. */
  readonly #pages: (string | null)[] = [];
  #latest = { index: 0, streak: 0, page: null as string | null };

  constructor(
    readonly bytes: Uint8Array,
    /** The text of a code lies from its offset to the next. */
    readonly offsets: Uint32Array,
  ) {}

  /** Between threads, texts lose their methods. */
  static from({ bytes, offsets }: PackedStrings): StringDictionary {
    return new StringDictionary(bytes, offsets);
  }

  /** The number of codes, with null's. */
  get size(): number {
    return this.offsets.length - 1;
  }

  /** The text of a code; empty for null. */
  at(code: number): string {
    const index = Math.floor(code / PAGE_SIZE);
    const page = this.#page(index);
    const { offsets } = this;
    if (page === null) return decoder.decode(this.bytesAt(code));
    const first = offsets[index * PAGE_SIZE];
    return page.slice(offsets[code] - first, offsets[code + 1] - first);
  }

  bytesAt(code: number): Uint8Array {
    return this.bytes.subarray(this.offsets[code], this.offsets[code + 1]);
  }

  hashAt(code: number): number {
    let hash = 0;
    for (let at = this.offsets[code]; at < this.offsets[code + 1]; at++) hash = mixHash(hash, this.bytes[at]);
    return hash;
  }

  lengthAt(code: number): number {
    return this.offsets[code + 1] - this.offsets[code];
  }

  /** The texts of some codes, in that order. */
  pick(codes: Int32Array): PackedStrings {
    const offsets = new Uint32Array(codes.length + 1);
    for (let at = 0; at < codes.length; at++) offsets[at + 1] = offsets[at] + this.lengthAt(codes[at]);
    const bytes = new Uint8Array(offsets[codes.length]);
    // Neighbouring codes are copied in one go.
    for (let from = 0, to = 1; from < codes.length; from = to++) {
      while (to < codes.length && codes[to] === codes[to - 1] + 1) to++;
      bytes.set(
        this.bytes.subarray(this.offsets[codes[from]], this.offsets[codes[to - 1] + 1]),
        offsets[from],
      );
    }
    return { bytes, offsets };
  }

  /** Every text, by code. */
  all(): string[] {
    return Array.from({ length: this.size }, (_, code) => this.at(code));
  }

  #page(index: number): string | null {
    if (index < KEPT_PAGES) {
      if (this.#pages[index] === undefined) this.#pages[index] = this.#decode(index);
      return this.#pages[index];
    }
    if (this.#latest.index !== index) this.#latest = { index, streak: 0, page: null };
    if (++this.#latest.streak === MIN_STREAK) this.#latest.page = this.#decode(index);
    return this.#latest.page;
  }

  #decode(index: number): string | null {
    const end = this.offsets[Math.min(this.size, (index + 1) * PAGE_SIZE)];
    const bytes = this.bytes.subarray(this.offsets[index * PAGE_SIZE], end);
    const text = bytes.length <= PAGE_BYTES ? decoder.decode(bytes) : null;
    return text?.length === bytes.length ? text : null;
  }
}
