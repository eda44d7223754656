import { resized } from "../../basics/indices.ts";
import { enforce } from "../limits.ts";
import type { ReadSettings } from "../settings.ts";

const [LF, CR, SPACE, BACKSLASH] = [0x0a, 0x0d, 0x20, 0x5c];
/** Ctrl-Z, with which old programs end a file. */
const END_OF_FILE = 0x1a;
const NO_BYTE = -1;
const WORD = 4;
/** The lowest and the highest bit of each byte of a word. */
const [ONES, HIGH_BITS] = [0x01010101, 0x80808080 | 0];
/** A byte below these may end a line. */
const CONTROLS = (CR + 1) * ONES;
const NEEDS_MORE = -1;
const NOT_QUOTED = -2;
/** Far more than any table has: a long row may hold some surplus, but not without end. */
const MAX_FIELDS = 1_000_000;
const FIRST_FIELDS = 64;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export interface Dialect extends Pick<ReadSettings, "quote" | "escape" | "comment"> {
  /** Absent in a file of one column. */
  delimiter?: string;
  /** A space follows every delimiter, and belongs to it. */
  isSpaced: boolean;
}

/** A streaming CSV tokenizer over UTF-8. After `next()`, the fields below describe one record. */
export class Scanner {
  /** The record's first line, and how many it covers. */
  line = 1;
  lineCount = 0;
  fields = 0;
  starts = new Int32Array(FIRST_FIELDS);
  ends = new Int32Array(FIRST_FIELDS);
  /** 1 where a field's bytes hold escaped quotes, so that they are not yet its text. */
  isEscaped = new Uint8Array(FIRST_FIELDS);
  hasUnclosedQuote = false;
  /** The fields that are in quotes, and those that only begin with one. */
  quotedFields = 0;
  strayQuotes = 0;
  isComment = false;
  /** Whether some delimiter has a space behind it, and whether some has an unquoted value right behind it. */
  hasSpace = false;
  isTight = false;
  view = new DataView(new ArrayBuffer(0));

  readonly #delimiter: number;
  readonly #isSpaced: boolean;
  readonly #quote: number;
  readonly #escape: number;
  readonly #comment: number;
  readonly #escaped: RegExp;
  #bytes = new Uint8Array(0);
  #at = 0;
  #length = 0;
  #isLast = false;
  #lastEscaped = -1;
  /** An unfinished record is tried again only once it has doubled, which keeps huge ones linear. */
  #retryAt = 4;

  constructor({ delimiter, isSpaced, quote = '"', escape: mark, comment }: Dialect) {
    this.#quote = quote ? quote.charCodeAt(0) : NO_BYTE;
    this.#escape = mark === "\\" ? BACKSLASH : NO_BYTE;
    this.#comment = comment?.charCodeAt(0) ?? NO_BYTE;
    this.#escaped = new RegExp(
      mark === "\\" ? `\\\\([${quote}\\\\])|${quote}(${quote})` : `${quote}(${quote})()`,
      "g",
    );
    this.#delimiter = delimiter?.charCodeAt(0) ?? LF;
    this.#isSpaced = isSpaced;
  }

  feed(chunk: Uint8Array): void {
    const pending = this.#bytes.subarray(this.#at, this.#length);
    const length = pending.length + chunk.length;
    enforce("rowSize", length, this.line + this.lineCount);
    if (length + WORD >= this.#bytes.length) {
      this.#bytes = new Uint8Array(Math.ceil(length * 1.5) + 2 * WORD);
      this.view = new DataView(this.#bytes.buffer);
    }
    if (this.#at > 0 || pending.buffer !== this.#bytes.buffer) this.#bytes.set(pending);
    this.#bytes.set(chunk, pending.length);
    // A line feed past the end stops the inner loop, which then needs no test of its position.
    this.#bytes[length] = LF;
    this.#at = 0;
    this.#length = length;
  }

  end(): void {
    this.#isLast = true;
    if (this.#bytes[this.#length - 1] === END_OF_FILE) this.#bytes[--this.#length] = LF;
  }

  next(): boolean {
    const pending = this.#length - this.#at;
    if (pending <= 0 || (pending < this.#retryAt && !this.#isLast)) return false;
    this.line += this.lineCount;
    const end = this.#scanRecord(this.line === 1 ? this.#afterByteOrderMark() : this.#at);
    if (end === NEEDS_MORE) {
      this.lineCount = 0;
      this.#retryAt = pending * 2;
      return false;
    }
    this.#at = end;
    this.#retryAt = 0;
    return true;
  }

  /** Whether the file ended before a line break did. */
  get isOpen(): boolean {
    return this.#at > this.#length;
  }

  /** Scans the first record of some bytes, apart from all that came before. */
  only(bytes: Uint8Array): void {
    // Not as line 1, where a byte order mark would be passed over.
    [this.#at, this.line, this.lineCount] = [this.#length, 2, 0];
    this.feed(bytes);
    this.end();
    this.next();
  }

  text(field: number): string | null {
    if (this.starts[field] === this.ends[field]) return null;
    const text = decoder.decode(this.#bytes.subarray(this.starts[field], this.ends[field]));
    return this.isEscaped[field] ? text.replace(this.#escaped, "$1$2") : text;
  }

  texts(from = 0): (string | null)[] {
    return Array.from({ length: this.fields - from }, (_, at) => this.text(from + at));
  }

  isQuoted(field: number): boolean {
    return this.quotedFields > 0 && this.#bytes[this.starts[field] - 1] === this.#quote;
  }

  isBlank(): boolean {
    for (let field = 0; field < this.fields; field++) {
      if (this.starts[field] === this.ends[field]) continue;
      const first = this.#bytes[this.starts[field]];
      if ((first > SPACE && first < 0x80) || this.text(field)?.trim()) return false;
    }
    return true;
  }

  #afterByteOrderMark(): number {
    let at = 0;
    while (this.#bytes[at] === 0xef && this.#bytes[at + 1] === 0xbb && this.#bytes[at + 2] === 0xbf) at += 3;
    return at;
  }

  /** Gives the start of the next record. */
  #scanRecord(from: number): number {
    const bytes = this.#bytes;
    const { view } = this;
    let { starts, ends } = this;
    const delimiter = this.#delimiter;
    const delimiters = Math.imul(delimiter, ONES);
    const isSpaced = this.#isSpaced;
    for (; this.#lastEscaped >= 0; this.#lastEscaped--) this.isEscaped[this.#lastEscaped] = 0;
    this.lineCount = 1;
    this.hasUnclosedQuote = this.hasSpace = this.isTight = false;
    this.quotedFields = this.strayQuotes = 0;
    this.isComment = bytes[from] === this.#comment;
    const quote = this.isComment ? NO_BYTE : this.#quote;
    let at = from;
    for (let field = 0; ; field++) {
      if (field === starts.length) ({ starts, ends } = this.#widen());
      let word = view.getInt32(at, true);
      let stop = NO_BYTE;
      const quotedEnd = (word & 0xff) === quote ? this.#scanQuoted(field, at) : NOT_QUOTED;
      if (quotedEnd === NEEDS_MORE) return NEEDS_MORE;
      if (quotedEnd === NOT_QUOTED) {
        starts[field] = at;
        // SWAR: tests four bytes at a time for the delimiter or a control character, by the zero-byte trick.
        for (; ; word = view.getInt32(at, true)) {
          const others = word ^ delimiters;
          const hits = (((others - ONES) & ~others) | ((word - CONTROLS) & ~word)) & HIGH_BITS;
          if (hits === 0) {
            at += WORD;
            continue;
          }
          const shift = 24 - Math.clz32(hits & -hits);
          at += shift >> 3;
          stop = (word >> shift) & 0xff;
          if (stop === delimiter || stop === LF || stop === CR) break;
          at++;
        }
        ends[field] = at;
      } else {
        at = quotedEnd;
        stop = bytes[at];
      }

      at++;
      if (stop === LF || stop === CR) {
        this.fields = field + 1;
        if (at + Number(stop === CR) > this.#length && !this.#isLast) return NEEDS_MORE;
        return stop === CR && bytes[at] === LF ? at + 1 : at;
      }
      if (isSpaced) at = this.#afterSpace(at, quote);
    }
  }

  #afterSpace(at: number, quote: number): number {
    const byte = this.#bytes[at];
    if (byte === SPACE) this.hasSpace = true;
    else this.isTight ||= ![LF, CR, quote, this.#delimiter].includes(byte);
    return byte === SPACE ? at + 1 : at;
  }

  #widen(): this {
    const { length } = this.starts;
    if (length > MAX_FIELDS) enforce("columns", length, this.line);
    this.starts = resized(this.starts, 2 * length);
    this.ends = resized(this.ends, 2 * length);
    this.isEscaped = resized(this.isEscaped, 2 * length);
    return this;
  }

  /** Gives the position of what ends the field. A quote that closes anywhere else, or never, is plain text. */
  #scanQuoted(field: number, opening: number): number {
    const bytes = this.#bytes;
    const length = this.#length;
    const [quote, escapeMark] = [this.#quote, this.#escape];
    const highest = Math.max(quote, escapeMark);
    let breaks = 0;
    let isEscaped = false;
    let at = opening + 1;
    for (; at < length; at++) {
      const byte = bytes[at];
      if (byte > highest) continue;
      if (byte === quote || (byte === escapeMark && (bytes[at + 1] === quote || bytes[at + 1] === byte))) {
        if (byte === quote && bytes[at + 1] !== quote) break;
        isEscaped = true;
        at++;
      } else if (byte === CR || (byte === LF && bytes[at - 1] !== CR)) breaks++;
    }
    let after = at + 1;
    while (bytes[after] === SPACE && this.#delimiter !== SPACE && after < length) after++;
    if (after >= length && !this.#isLast) return NEEDS_MORE;
    const stop = bytes[after];
    if (at >= length || (stop !== this.#delimiter && stop !== LF && stop !== CR)) {
      const opensNextField = bytes[at - 1] === this.#delimiter;
      this.hasUnclosedQuote ||= at >= length || breaks > 0 || opensNextField;
      this.strayQuotes++;
      return NOT_QUOTED;
    }
    this.quotedFields++;
    this.starts[field] = opening + 1;
    this.ends[field] = at;
    if (isEscaped) [this.isEscaped[field], this.#lastEscaped] = [1, field];
    this.lineCount += breaks;
    return after;
  }
}
