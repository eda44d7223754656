import { enforce, limitOf } from "../limits.ts";
import { ARRAY, BARE_POWER, BOOLEAN, ESCAPED, NULL, NUMBER, OBJECT, STRING, Tokens } from "./tokens.ts";

const [TAB, FEED, RETURN, SPACE, QUOTE, HASH, STAR, PLUS, COMMA, MINUS] = [
  9, 10, 13, 32, 34, 35, 42, 43, 44, 45,
];
const [POINT, SLASH, ZERO, COLON, BRACKET, BACKSLASH, BACKTICK, LETTER_E, BRACE] = [
  46, 47, 48, 58, 91, 92, 96, 101, 123,
];
const END = -1;
const DEEPEST = limitOf("nesting");
const ESCAPE = /^(?:["\\/bfnrt]|u[\da-fA-F]{4})/;

/** Python writes a missing number as a bare `NaN`, which JSON lacks. It is read as that word, as in a CSV file. */
const WORDS = Object.entries({
  null: NULL,
  true: BOOLEAN,
  false: BOOLEAN,
  NaN: STRING,
  "-NaN": STRING,
  Infinity: STRING,
  "-Infinity": STRING,
}).map(([word, kind]) => ({ word, kind }));

const isDigit = (byte: number) => byte >= ZERO && byte <= ZERO + 9;
export const isLineEnd = (byte: number): boolean => byte === FEED || byte === RETURN;

/** It is no Error, since a file may have a million broken lines, and their stack traces are dear. */
export class BrokenJson {
  constructor(
    readonly line: number,
    readonly message: string,
  ) {}
}

/** Parses UTF-8 into tokens, and makes no string or object for a value. Comments and trailing commas are tolerated. */
export class JsonScanner {
  readonly tokens = new Tokens();
  at = 0;
  line = 1;

  /** In JSON Lines a value ends with its line. */
  constructor(private readonly isByLine: boolean) {}

  /** The one value that is left of the document or line. `onItem` hears of a list's items, and may take their tokens off. */
  scan(onItem?: (token: number) => void): void {
    this.tokens.size = 0;
    this.#value(1, onItem);
    if (this.isByLine && this.#peek() === COMMA) this.at++;
    if (this.#peek() !== END) throw this.#broken("end of file expected");
  }

  /** Moves on to the next byte that means something. */
  #peek(): number {
    const { bytes } = this.tokens;
    for (; this.at < bytes.length; this.at++) {
      const byte = bytes[this.at];
      if (byte === SPACE || byte === TAB) continue;
      if (isLineEnd(byte)) {
        if (this.isByLine) break;
        this.#countLine();
      } else if (!((byte === SLASH || byte === HASH || byte === BACKTICK) && this.#skipsComment()))
        return byte;
    }
    return END;
  }

  #value(depth: number, onItem?: (token: number) => void): void {
    const byte = this.#peek();
    if (byte === QUOTE) this.#string();
    else if (byte === BRACE || byte === BRACKET) this.#container(byte, depth, onItem);
    else if (isDigit(byte) || (byte === MINUS && isDigit(this.tokens.bytes[this.at + 1]))) this.#number();
    else this.#word();
  }

  #container(opening: number, depth: number, onItem?: (token: number) => void): void {
    if (depth > DEEPEST) enforce("nesting", depth, this.line);
    const { tokens } = this;
    const isObject = opening === BRACE;
    const closing = opening + 2;
    const token = tokens.add(isObject ? OBJECT : ARRAY, this.line, this.at++, 0);
    for (let byte = this.#peek(); byte !== closing; ) {
      if (byte === END) throw this.#broken(`close ${isObject ? "brace" : "bracket"} expected`);
      if (isObject) {
        if (byte !== QUOTE) throw this.#broken("property name expected");
        this.#string();
        if (this.#peek() !== COLON) throw this.#broken("colon expected");
        this.at++;
      }
      const item = tokens.size;
      this.#value(depth + 1);
      if (!isObject) onItem?.(item);
      byte = this.#peek();
      if (byte === COMMA) {
        this.at++;
        byte = this.#peek();
      } else if (byte !== closing && byte !== END) throw this.#broken("comma expected");
    }
    this.at++;
    tokens.ends[token] = tokens.size;
  }

  #string(): void {
    const { bytes } = this.tokens;
    const start = this.at + 1;
    let kind = STRING;
    let at = start;
    for (let byte = bytes[at]; byte !== QUOTE; byte = bytes[++at]) {
      if (byte === BACKSLASH) {
        const escaped = String.fromCharCode(
          bytes[++at],
          bytes[at + 1],
          bytes[at + 2],
          bytes[at + 3],
          bytes[at + 4],
        );
        if (!ESCAPE.test(escaped)) throw this.#broken("invalid escape character");
        kind = ESCAPED;
      } else if (!(byte >= SPACE))
        throw this.#broken(
          at >= bytes.length || isLineEnd(byte) ? "unexpected end of string" : "invalid character",
        );
    }
    this.tokens.add(kind, this.line, start, at);
    this.at = at + 1;
  }

  #number(): void {
    const { bytes } = this.tokens;
    const first = bytes[this.at] === MINUS ? this.at + 1 : this.at;
    const whole = bytes[first] === ZERO ? first + 1 : this.#digits(first);
    let at = bytes[whole] === POINT ? this.#digits(whole + 1) : whole;
    let kind = NUMBER;
    if ((bytes[at] | 0x20) === LETTER_E) {
      const isSigned = bytes[at + 1] === PLUS || bytes[at + 1] === MINUS;
      if (at === whole && !isSigned) kind = BARE_POWER;
      at = this.#digits(at + 1 + Number(isSigned));
    }
    this.tokens.add(kind, this.line, this.at, at);
    this.at = at;
  }

  #digits(from: number): number {
    let at = from;
    while (isDigit(this.tokens.bytes[at])) at++;
    if (at === from) throw this.#broken("unexpected end of number");
    return at;
  }

  #word(): void {
    const { bytes } = this.tokens;
    for (const { word, kind } of WORDS) {
      let length = 0;
      while (length < word.length && bytes[this.at + length] === word.charCodeAt(length)) length++;
      if (length < word.length) continue;
      this.tokens.add(kind, this.line, this.at, this.at + length);
      this.at += length;
      return;
    }
    throw this.#broken("value expected");
  }

  /** Moves to the last byte of a comment, or of the fence of a block copied from a page. */
  #skipsComment(): boolean {
    const { bytes } = this.tokens;
    const [first, second] = [bytes[this.at], bytes[this.at + 1]];
    if (first === SLASH && second === STAR) {
      const { line } = this;
      for (this.at += 2; bytes[this.at] !== STAR || bytes[this.at + 1] !== SLASH; this.at++) {
        if (this.at >= bytes.length || (this.isByLine && isLineEnd(bytes[this.at])))
          throw new BrokenJson(line, "unexpected end of comment");
        this.#countLine();
      }
      this.at++;
      return true;
    }
    const startsLine = this.at === 0 || isLineEnd(bytes[this.at - 1]);
    const isFence = second === BACKTICK && bytes[this.at + 2] === BACKTICK;
    if (!(first === SLASH ? second === SLASH : startsLine && (first === HASH || isFence))) return false;
    while (this.at + 1 < bytes.length && !isLineEnd(bytes[this.at + 1])) this.at++;
    return true;
  }

  #countLine(): void {
    const { bytes } = this.tokens;
    if (bytes[this.at] === FEED || (bytes[this.at] === RETURN && bytes[this.at + 1] !== FEED)) this.line++;
  }

  #broken(message: string): BrokenJson {
    return new BrokenJson(this.line, message);
  }
}
