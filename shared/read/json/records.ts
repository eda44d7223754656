import { enforce } from "../limits.ts";
import { type Table, TableBuilder } from "../table.ts";
import { compact, type Json, type JsonObject } from "./parse.ts";

/** A key that no more than this share of the records have may be a value, such as a name or a date. */
const RARE_SHARE = 0.2;

interface Field {
  name: string;
  /** The fields of a nested object by key; a key that one record repeats has several. */
  children: Map<string, Field[]>;
  column?: number;
  lastRow: number;
  /** The records that have it. */
  rows: number;
  kinds: Set<Json["kind"]>;
}

const newField = (name: string): Field => ({
  name,
  children: new Map(),
  lastRow: -1,
  rows: 0,
  kinds: new Set(),
});

/** As text, `1e3` would pass for a code. */
const withSignedExponent = (number: string) => number.replace(/^(-?\d+e)(?=\d)/i, "$1+");

/** Lays records out as rows, with nested objects flattened to dotted names. */
export class RecordCollector {
  readonly builder = new TableBuilder();
  readonly #root = newField("");
  readonly #columns: Field[] = [];

  take(value: Json): void {
    if (value.kind === "object") this.#spread(value, this.#root, this.builder.addRow(value.line));
    else this.reject(value.line);
  }

  reject(line: number): void {
    this.builder.skipped.add(line, "broken");
    this.builder.flaws.badLines.push(line);
  }

  build(format: "json" | "jsonl", isInDoubt = false): Table {
    const fields = this.#columns;
    const table = this.builder.build(
      { format },
      fields.map(({ name }) => name),
    );
    const columns = table.columns
      .map((column, at) => ({
        ...column,
        storedKinds: fields[at].kinds,
        hasStoredNumbers: fields[at].kinds.has("number"),
        isNameInDoubt: isInDoubt || fields[at].rows <= Math.max(1, RARE_SHARE * table.rows),
      }))
      // A null in place of an object is just that object's fields being null.
      .filter(({ texts }, at) => texts.size > 1 || fields[at].children.size === 0);
    return { ...table, columns };
  }

  #spread({ keys, items }: JsonObject, parent: Field, row: number): void {
    for (const [at, value] of items.entries()) {
      const field = this.#fieldFor(parent, keys[at], row);
      if (value.kind === "object" && value.items.length > 0) this.#spread(value, field, row);
      else this.#set(field, row, value);
    }
  }

  #set(field: Field, row: number, value: Json): void {
    field.column ??= this.#columns.push(field) - 1;
    this.builder.widen(this.#columns.length);
    if (value.kind === "null" || value.kind === "object") return;
    field.kinds.add(value.kind);
    const text =
      value.kind === "array"
        ? compact(value)
        : value.kind === "number"
          ? withSignedExponent(value.text)
          : value.text;
    enforce("cellSize", text.length, value.line);
    this.builder.columns[field.column].setText(row, text);
  }

  #fieldFor(parent: Field, key: string, row: number): Field {
    const namesakes = parent.children.get(key) ?? [];
    let field = namesakes.find(({ lastRow }) => lastRow !== row);
    if (!field) {
      field = newField(parent === this.#root ? key : `${parent.name}.${key.trim()}`);
      parent.children.set(key, [...namesakes, field]);
    }
    field.lastRow = row;
    field.rows++;
    return field;
  }
}
