import { compareBytes, copyBytes, encoded, haveSameBytes, shortWord, viewOf } from "../basics/bytes.ts";
import { mixHash } from "../basics/hash.ts";
import { indices, resized } from "../basics/indices.ts";
import { NULL, StringDictionary } from "./string-dictionary.ts";

export const MAX_SPANS = 256;
const CACHED_TEXTS = 16_384;
const SPARSE_TEXTS = 1024;
/** With more searches than one for so many texts, hashing is quicker. */
const TEXTS_PER_SEARCH = 16;
const WORD = 4;
const MAX_BYTES_AHEAD = 2 ** 30;
const warmed = new Int32Array(MAX_SPANS);

/** Where some texts lie in a buffer. */
export interface Spans {
  starts: Int32Array;
  ends: Int32Array;
  size: number;
}

/** Dictionary encoding by an open-addressing hash table over bytes. No string is made for a cell. */
export class DictionaryBuilder {
  #size = 1;
  #bytes: DataView = new DataView(new ArrayBuffer(256));
  /** V8 is slow to give the `byteLength` of a view. */
  #room = 256;
  #offsets = new Uint32Array(16);
  #hashes = new Int32Array(16);
  /** Open addressing, at most half full. A code leaves a slot's high bits free, and those of its hash fill them. */
  #slots = new Int32Array(32);
  /** For as long as new texts come in ascending order, as ids and times do, they need no hashing. */
  #isAscending = true;
  #searches = 0;

  /** One that has these texts under the same codes. */
  static holding(texts: StringDictionary): DictionaryBuilder {
    const dictionary = new DictionaryBuilder();
    dictionary.internCodes(texts, indices(texts.size).subarray(1));
    return dictionary;
  }

  /** Takes in some of another dictionary's texts. Gives their codes here by their codes there, and null for the rest. */
  internCodes({ bytes, offsets, size }: StringDictionary, wanted: Int32Array): Int32Array {
    if (this.#size === 1)
      this.#prepare(wanted.length + 2, Math.ceil((bytes.length * wanted.length) / size) + 1);
    const source = viewOf(bytes);
    const [codes, batch] = [new Int32Array(size), new Int32Array(MAX_SPANS)];
    const spans = { starts: new Int32Array(MAX_SPANS), ends: new Int32Array(MAX_SPANS), size: 0 };
    for (let first = 0; first < wanted.length; first += MAX_SPANS) {
      spans.size = Math.min(MAX_SPANS, wanted.length - first);
      for (let at = 0; at < spans.size; at++) {
        spans.starts[at] = offsets[wanted[first + at]];
        spans.ends[at] = offsets[wanted[first + at] + 1];
      }
      this.internAll(source, spans, batch);
      for (let at = 0; at < spans.size; at++) codes[wanted[first + at]] = batch[at];
    }
    return codes;
  }

  /** Like `intern` for each span in turn, but quicker once the dictionary has outgrown the processor's cache. */
  internAll(source: DataView, spans: Spans, codes: Int32Array): void {
    const { starts, ends, size } = spans;
    const first = this.#isAscending ? this.#internAscending(source, spans, codes) : 0;
    for (let at = first; at < size; at++) codes[at] = hashBytes(source, starts[at], ends[at]);
    if (this.#size > CACHED_TEXTS && first === 0) this.#warm(codes, size);
    for (let at = first; at < size; at++) codes[at] = this.intern(source, starts[at], ends[at], codes[at]);
  }

  /** Gives the position of the first span that it leaves to be hashed. */
  #internAscending(source: DataView, { starts, ends, size }: Spans, codes: Int32Array): number {
    for (let at = 0; at < size; at++) {
      const order = this.#size === 1 ? 1 : this.#compare(source, starts[at], ends[at], this.#size - 1);
      if (order > 0) codes[at] = this.#append(source, starts[at], ends[at]);
      else codes[at] = order === 0 ? this.#size - 1 : this.#search(source, starts[at], ends[at]);
      if (codes[at] === NULL) return at;
    }
    return size;
  }

  /** A binary search for a stray repeat. It gives null for a new text, and once repeats are many. */
  #search(source: DataView, start: number, end: number): number {
    if (++this.#searches * TEXTS_PER_SEARCH > this.#size) return NULL;
    let [low, high] = [1, this.#size - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#compare(source, start, end, middle) > 0) low = middle + 1;
      else high = middle;
    }
    return this.holds(low, source, start, end) ? low : NULL;
  }

  /** Shorter texts come first, so that 9 is before 10. */
  #compare(source: DataView, start: number, end: number, code: number): number {
    const offset = this.#offsets[code];
    const longer = end - start - (this.#offsets[code + 1] - offset);
    return longer || compareBytes(source, start, this.#bytes, offset, end - start);
  }

  #startHashing(): void {
    this.#isAscending = false;
    for (let code = 1; code < this.#size; code++)
      this.#hashes[code] = hashBytes(this.#bytes, this.#offsets[code], this.#offsets[code + 1]);
    this.#spread(2 ** Math.ceil(Math.log2(2 * this.#offsets.length)));
  }

  /** Prefetching: these reads do not depend on each other, so their cache misses overlap. */
  #warm(hashes: Int32Array, size: number): void {
    const [slots, offsets, bytes, found] = [this.#slots, this.#offsets, this.#bytes, warmed];
    const mask = slots.length - 1;
    for (let at = 0; at < size; at++) found[at] = slots[hashes[at] & mask] & mask;
    for (let at = 0; at < size; at++) found[at] = offsets[found[at]];
    for (let at = 0; at < size; at++) found[at] = bytes.getUint8(found[at] >>> 0);
  }

  intern(source: DataView, start: number, end: number, hash = hashBytes(source, start, end)): number {
    if (this.#isAscending) this.#startHashing();
    const slots = this.#slots;
    const mask = slots.length - 1;
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      if (slots[slot] === 0) return this.#add(slot, hash, source, start, end);
      const code = slots[slot] ^ (hash & ~mask);
      if ((code & ~mask) === 0 && this.holds(code, source, start, end)) return code;
    }
  }

  internText(text: string): number {
    const { view, length } = encoded(text);
    return this.intern(view, 0, length);
  }

  /** Makes room at once for so many times the texts that it has, which saves growing by steps. */
  expect(times: number): void {
    this.#prepare(Math.ceil(times * this.#size) + 1, Math.min(times * this.byteLength + 1, MAX_BYTES_AHEAD));
  }

  #prepare(size: number, byteLength: number): void {
    this.#makeRoom(size, byteLength);
    if (!this.#isAscending && 2 * size > this.#slots.length)
      this.#spread(2 ** Math.ceil(Math.log2(2 * size)));
  }

  /** The number of codes, with null's. */
  get size(): number {
    return this.#size;
  }

  get byteLength(): number {
    return this.#offsets[this.#size];
  }

  /** The texts so far. */
  texts(): StringDictionary {
    const offsets = this.#offsets.subarray(0, this.#size + 1);
    return new StringDictionary(new Uint8Array(this.#bytes.buffer, 0, this.byteLength), offsets);
  }

  holds(code: number, source: DataView, start: number, end: number): boolean {
    const offset = this.#offsets[code];
    const length = end - start;
    return (
      this.#offsets[code + 1] - offset === length && haveSameBytes(source, start, this.#bytes, offset, length)
    );
  }

  #append(source: DataView, start: number, end: number): number {
    const code = this.#size++;
    const offset = this.#offsets[code];
    if (offset + end - start >= this.#room) this.#makeRoom(0, 1.5 * (offset + end - start));
    if (this.#size === this.#offsets.length) this.#makeRoom(2 * this.#size, 0);
    copyBytes(source, start, end, this.#bytes, offset);
    this.#offsets[code + 1] = offset + end - start;
    return code;
  }

  #add(slot: number, hash: number, source: DataView, start: number, end: number): number {
    const code = this.#append(source, start, end);
    this.#hashes[code] = hash;
    this.#slots[slot] = (hash & -this.#slots.length) | code;
    // A small table is kept sparse, since there a collision costs more than the room.
    if (code * (code < SPARSE_TEXTS ? 8 : 2) > this.#slots.length) this.#spread(2 * this.#slots.length);
    return code;
  }

  #makeRoom(size: number, byteLength: number): void {
    if (byteLength > this.#room) {
      this.#room = Math.ceil(byteLength);
      this.#bytes = viewOf(resized(new Uint8Array(this.#bytes.buffer), this.#room));
    }
    if (size > this.#offsets.length)
      [this.#offsets, this.#hashes] = [resized(this.#offsets, size), resized(this.#hashes, size)];
  }

  #spread(length: number): void {
    // Fresh memory that is read before it is written costs the system twice the work.
    const [hashes, slots] = [this.#hashes, new Int32Array(length).fill(0)];
    const mask = slots.length - 1;
    for (let code = 1; code < this.#size; code++) {
      let slot = hashes[code] & mask;
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = (hashes[code] & ~mask) | code;
    }
    this.#slots = slots;
  }
}

export function hashBytes(source: DataView, start: number, end: number): number {
  let hash = end - start;
  if (hash < WORD) return mixHash(mixHash(hash << 24, shortWord(source, start, hash)), 0);
  for (let at = start; at < end - WORD; at += WORD) hash = mixHash(hash, source.getInt32(at, true));
  return mixHash(mixHash(hash, source.getInt32(end - WORD, true)), 0);
}
