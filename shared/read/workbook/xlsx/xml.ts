import { Parser } from "htmlparser2";
import { ByteList, decode } from "../../byte-list.ts";
import { enforce } from "../../limits.ts";

const [RETURN, SPACE, BANG, QUOTE, AMPERSAND, APOSTROPHE, SLASH, COLON] = [13, 32, 33, 34, 38, 39, 47, 58];
const [LESS, EQUALS, GREATER, QUESTION, BRACKET, UNDERSCORE, LETTER_X] = [60, 61, 62, 63, 91, 95, 120];
const [HYPHEN, CLOSING_BRACKET] = [45, 93];
const MAX_ATTRIBUTES = 32;
const [BEFORE_VALUE, VALUE_END, CELL_END] = ["><v>", "</v>", "</c>"].map((text) =>
  new DataView(new TextEncoder().encode(text).buffer).getInt32(0),
);

const withByte = (name: number, byte: number) =>
  byte === COLON ? 0 : ((name << 5) - name + byte) & 0x3fffffff;

/** A name as the number that the scanner knows it by, whatever its prefix. A closing tag's is the complement. */
export const nameOf = (name: string): number => new TextEncoder().encode(name).reduce<number>(withByte, 0);

/** Goes from tag to tag in UTF-8 that arrives in chunks, and makes no object or string on the way. */
export class XmlScanner {
  readonly buffer = new ByteList();
  tag = 0;
  /** The tag closes itself. */
  isEmpty = false;
  /** Where the text before the tag lies. */
  textStart = 0;
  textEnd = 0;
  /** That text means what its bytes say. */
  isPlain = true;
  attributes = 0;
  readonly names = new Int32Array(MAX_ATTRIBUTES);
  readonly starts = new Int32Array(MAX_ATTRIBUTES);
  readonly ends = new Int32Array(MAX_ATTRIBUTES);
  #at = 0;

  /** Pauses whenever there are tags to take, with the number of bytes so far. Going on overwrites their bytes. */
  async *feed(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<number> {
    const { buffer } = this;
    let [size, unfinished] = [0, 0];
    for await (const chunk of chunks) {
      buffer.add(chunk);
      size += chunk.length;
      // A long text is scanned again only when it has doubled.
      if (buffer.length < 2 * unfinished) continue;
      yield size;
      buffer.dropFirst(this.#at);
      this.#at = 0;
      unfinished = buffer.length;
      enforce("cellSize", unfinished);
    }
    yield size;
  }

  /** False once no whole tag is left. */
  next(): boolean {
    const { bytes, length } = this.buffer;
    let at = this.#at;
    let isPlain = true;
    for (; ; at++) {
      if (at + 2 >= length) return false;
      const byte = bytes[at];
      if (byte === LESS) {
        if (bytes[at + 1] !== BANG && bytes[at + 1] !== QUESTION) break;
        at = this.#endOfAside(at);
        isPlain = false;
      } else if (byte === AMPERSAND || byte === RETURN || (byte === UNDERSCORE && bytes[at + 1] === LETTER_X))
        isPlain = false;
    }
    const textEnd = at++;
    const isClosing = bytes[at] === SLASH;
    if (isClosing) at++;
    let name = 0;
    let byte = bytes[at];
    for (; byte > SPACE && byte !== GREATER && byte !== SLASH && at < length; byte = bytes[++at])
      name = withByte(name, byte);
    this.attributes = 0;
    if (byte !== GREATER) at = this.#takeAttributes(at);
    if (at >= length) return false;

    this.tag = isClosing ? ~name : name;
    this.isEmpty = bytes[at - 1] === SLASH;
    this.textStart = this.#at;
    this.textEnd = textEnd;
    this.isPlain = isPlain;
    this.#at = at + 1;
    return true;
  }

  /** Nearly every cell goes on as `<v>12.5</v></c>`. Takes that in one step, with the digits as the text. */
  takesDigitsAndEnd(): boolean {
    const { bytes, view, length } = this.buffer;
    const start = this.#at + 3;
    if (start + 8 >= length || view.getInt32(start - 4) !== BEFORE_VALUE) return false;
    let end = start;
    while (end + 8 < length && bytes[end] >= HYPHEN && bytes[end] < COLON) end++;
    if (view.getInt32(end) !== VALUE_END || view.getInt32(end + 4) !== CELL_END) return false;
    this.textStart = start;
    this.textEnd = end;
    this.isPlain = true;
    this.#at = end + 8;
    return true;
  }

  /** The text before the tag. */
  text(): string {
    const written = decode(this.buffer.bytes, this.textStart, this.textEnd);
    return this.isPlain ? written : unescaped(withoutMarkup(written));
  }

  attribute(name: number): string | undefined {
    const at = this.names.subarray(0, this.attributes).indexOf(name);
    return at < 0 ? undefined : withoutMarkup(decode(this.buffer.bytes, this.starts[at], this.ends[at]));
  }

  /** Gives the position of the tag's end. */
  #takeAttributes(from: number): number {
    const { bytes, length } = this.buffer;
    let name = 0;
    let count = 0;
    let at = from;
    for (; at < length; at++) {
      const byte = bytes[at];
      if (byte === QUOTE || byte === APOSTROPHE) {
        const start = ++at;
        while (at < length && bytes[at] !== byte) at++;
        if (count < MAX_ATTRIBUTES) {
          this.names[count] = name;
          this.starts[count] = start;
          this.ends[count++] = at;
        }
        name = 0;
      } else if (byte === GREATER) break;
      else if (byte > SPACE && byte !== EQUALS) name = withByte(name, byte);
    }
    this.attributes = count;
    return at;
  }

  /** The last byte of a CDATA section, a comment or a declaration, all of which count as text. */
  #endOfAside(from: number): number {
    const { bytes, length } = this.buffer;
    const kind = bytes[from + 2];
    const mark = kind === BRACKET ? CLOSING_BRACKET : kind === HYPHEN ? HYPHEN : undefined;
    const isEnd = (at: number) =>
      bytes[at] === GREATER && (!mark || (bytes[at - 1] === mark && bytes[at - 2] === mark));
    let at = from;
    while (at < length && !isEnd(at)) at++;
    return at;
  }
}

let parsed = "";
const parser = new Parser({ ontext: (text) => (parsed += text) }, { xmlMode: true });

function withoutMarkup(written: string): string {
  if (!/[&<]/.test(written)) return written;
  parsed = "";
  parser.parseComplete(written);
  return parsed;
}

/** Excel writes the characters that XML cannot hold as `_x000D_`. */
export const unescaped = (text: string): string =>
  text
    .replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    .replaceAll("\r\n", "\n");
