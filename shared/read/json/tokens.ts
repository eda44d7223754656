import { viewOf } from "../../basics/bytes.ts";
import { resized } from "../../basics/indices.ts";
import { type ByteList, decode } from "../byte-list.ts";

/** The kinds of token. An escaped string has a backslash, and a bare power is a number such as `1e3`. */
export const [OBJECT, ARRAY, NULL, BOOLEAN, NUMBER, BARE_POWER, STRING, ESCAPED] = [0, 1, 2, 3, 4, 5, 6, 7];
export const KIND_NAMES = [
  "object",
  "array",
  "null",
  "boolean",
  "number",
  "number",
  "string",
  "string",
] as const;

/** JSON as it was written: keys keep their order and repeats, and numbers their digits. */
export type Json = { line: number; token?: number } & (
  | { kind: "object"; keys: string[]; items: Json[] }
  | { kind: "array"; items: Json[] }
  | { kind: "string" | "number" | "boolean" | "null"; text: string }
);
export type JsonObject = Extract<Json, { kind: "object" }>;
export type JsonArray = Extract<Json, { kind: "array" }>;

/** Keys and values in the order of the file, each as a place in its bytes. A container comes before what it holds. */
export class Tokens {
  bytes: Uint8Array = new Uint8Array(0);
  view: DataView = new DataView(this.bytes.buffer);
  size = 0;
  kinds = new Uint8Array(256);
  lines = new Int32Array(256);
  /** A string's place is within its quotes. */
  starts = new Int32Array(256);
  /** That of a container is the token after it. */
  ends = new Int32Array(256);

  lookAt(bytes: Uint8Array): void {
    this.bytes = bytes;
    this.view = viewOf(bytes);
  }

  add(kind: number, line: number, start: number, end: number): number {
    const token = this.size++;
    if (token === this.kinds.length) {
      this.kinds = resized(this.kinds, 2 * token);
      this.lines = resized(this.lines, 2 * token);
      this.starts = resized(this.starts, 2 * token);
      this.ends = resized(this.ends, 2 * token);
    }
    this.kinds[token] = kind;
    this.lines[token] = line;
    this.starts[token] = start;
    this.ends[token] = end;
    return token;
  }

  /** The token after a value and all that it holds. */
  after(token: number): number {
    return this.kinds[token] <= ARRAY ? this.ends[token] : token + 1;
  }

  text(token: number): string {
    const written = decode(this.bytes, this.starts[token], this.ends[token]);
    return this.kinds[token] === ESCAPED ? JSON.parse(`"${written}"`) : written;
  }

  /** Writes a value as JSON without white space. */
  compact(token: number, into: ByteList): void {
    const kind = this.kinds[token];
    if (kind === ESCAPED) into.addText(JSON.stringify(this.text(token)));
    else if (kind > ARRAY) {
      if (kind === STRING) into.addText('"');
      into.add(this.bytes, this.starts[token], this.ends[token]);
      if (kind === STRING) into.addText('"');
    } else {
      into.addText(kind === OBJECT ? "{" : "[");
      for (let item = token + 1, count = 0; item < this.ends[token]; item = this.after(item), count++) {
        if (count > 0) into.addText(kind === OBJECT && count % 2 === 1 ? ":" : ",");
        this.compact(item, into);
      }
      into.addText(kind === OBJECT ? "}" : "]");
    }
  }

  /** The value as a tree, whose branches are made only when they are asked for. */
  tree(token: number): Json {
    return new Branch(this, token);
  }
}

class Branch {
  #keys?: string[];
  #items?: Json[];

  constructor(
    private readonly tokens: Tokens,
    readonly token: number,
  ) {}

  get kind() {
    return KIND_NAMES[this.tokens.kinds[this.token]];
  }

  get line(): number {
    return this.tokens.lines[this.token];
  }

  get text(): string {
    return this.tokens.text(this.token);
  }

  get keys(): string[] {
    this.#keys ??= this.#values().map((token) => this.tokens.text(token - 1));
    return this.#keys;
  }

  get items(): Json[] {
    this.#items ??= this.#values().map((token) => this.tokens.tree(token));
    return this.#items;
  }

  #values(): number[] {
    const { tokens, token } = this;
    const [values, key] = [[] as number[], Number(this.kind === "object")];
    for (let at = token + 1; at < tokens.after(token); at = tokens.after(at + key)) values.push(at + key);
    return values;
  }
}
