import type { ColumnBuilder } from "../../table/builder.ts";
import { ByteList } from "../byte-list.ts";
import { enforce, enforceDensity, limitOf } from "../limits.ts";
import { type Table, TableBuilder } from "../table.ts";
import { type Field, Fields } from "./fields.ts";
import {
  ARRAY,
  BARE_POWER,
  ESCAPED,
  type Json,
  KIND_NAMES,
  NULL,
  OBJECT,
  STRING,
  type Tokens,
} from "./tokens.ts";

const LARGEST_CELL = limitOf("cellSize");
const WRITTEN_BYTES_PER_FLUSH = 2 ** 20;
/** A key that no more than this share of the records have may be a value, such as a name or a date. */
const RARE_SHARE = 0.2;

/** So may one that has no letter, holds a long number, is an address of mail or the web, or is nested and written as a person's name. */
const LIKE_A_VALUE = /(?:^|\.)[^\p{L}.]+$|^\P{L}+$|\d{5}|\w@\w|:\/\/|\.\p{Lu}\p{Ll}+,? \p{Lu}/u;

/** As text, `1e3` would pass for a code. */
const withSignedExponent = (number: string) => number.replace(/e/i, "$&+");

/** Lays records out as rows, with nested objects flattened to dotted names. */
export class RecordCollector {
  readonly builder = new TableBuilder();
  readonly #fields = new Fields();
  readonly #columns: Field[] = [];
  /** The texts that are not in the file as they are read. */
  readonly #written = new ByteList();
  #values = 0;

  constructor(private readonly tokens: Tokens) {}

  /** The file's bytes must stay as they are until `flush`. */
  takeToken(token: number): void {
    const { kinds, lines } = this.tokens;
    if (kinds[token] === OBJECT) this.#spread(token, this.#fields.root, this.#addRow(lines[token]));
    else this.reject(lines[token]);
  }

  /** A record may be one of the file's, or put together from its values and labels. */
  take(record: Json): void {
    if (record.token !== undefined) this.takeToken(record.token);
    else if (record.kind === "object") {
      const row = this.#addRow(record.line);
      record.items.forEach((value, at) => {
        const field = this.#fields.named(record.keys[at]).claim(row);
        if (value.token !== undefined) this.#put(value.token, field, row);
        else if ("text" in value) this.#columnOf(field, STRING).setText(row, value.text);
      });
    }
  }

  flush(): void {
    for (const column of this.builder.columns) column.flush();
    this.#written.length = 0;
  }

  refuseIfSparse(): void {
    enforceDensity(this.builder.rows * this.#columns.length, this.#values);
  }

  reject(line: number): void {
    this.builder.skipped.add(line, "broken");
    this.builder.flaws.badLines.push(line);
  }

  build(format: "json" | "jsonl", isInDoubt = false): Table {
    const fields = this.#columns;
    this.refuseIfSparse();
    const table = this.builder.build(
      { format },
      fields.map(({ name }) => name),
    );
    const columns = table.columns
      .map((column, at) => ({
        ...column,
        storedKinds: fields[at].kinds,
        hasStoredNumbers: fields[at].kinds.has("number"),
        isNameInDoubt:
          isInDoubt ||
          LIKE_A_VALUE.test(fields[at].name) ||
          fields[at].rows <= Math.max(1, RARE_SHARE * table.rows),
      }))
      // A null in place of an object is just that object's fields being null.
      .filter(({ texts }, at) => texts.size > 1 || fields[at].children.size === 0);
    return { ...table, columns };
  }

  #addRow(line: number): number {
    this.refuseIfSparse();
    if (this.#written.length > WRITTEN_BYTES_PER_FLUSH) this.flush();
    return this.builder.addRow(line);
  }

  #spread(object: number, parent: Field, row: number): void {
    const { tokens } = this;
    let field: Field | undefined;
    for (let key = object + 1; key < tokens.ends[object]; key = tokens.after(key + 1)) {
      field = this.#fields.ofToken(tokens, key, parent, field);
      this.#put(key + 1, field.claim(row), row);
    }
  }

  #put(token: number, field: Field, row: number): void {
    const { tokens } = this;
    const kind = tokens.kinds[token];
    if (kind === OBJECT && tokens.ends[token] > token + 1) {
      this.#spread(token, field, row);
      return;
    }
    const column = this.#columnOf(field, kind);
    if (kind === NULL || kind === OBJECT) return;
    let { view } = tokens;
    let start = tokens.starts[token];
    let end = tokens.ends[token];
    if (kind === ARRAY || kind === ESCAPED || kind === BARE_POWER) {
      const written = this.#written;
      start = written.length;
      if (kind === ARRAY) tokens.compact(token, written);
      else written.addText(kind === ESCAPED ? tokens.text(token) : withSignedExponent(tokens.text(token)));
      view = written.view;
      end = written.length;
    }
    if (end - start > LARGEST_CELL) enforce("cellSize", end - start, tokens.lines[token]);
    column.setBytes(row, view, start, end);
  }

  /** The column for a field's value of some kind. */
  #columnOf(field: Field, kind: number): ColumnBuilder {
    if (field.column < 0) {
      field.column = this.#columns.push(field) - 1;
      this.builder.widen(this.#columns.length);
    }
    if (kind !== field.lastKind && kind !== NULL && kind !== OBJECT) {
      field.kinds.add(KIND_NAMES[kind]);
      field.lastKind = kind;
    }
    this.#values++;
    return this.builder.columns[field.column];
  }
}
