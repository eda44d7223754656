import { DictionaryBuilder } from "../../table/dictionary-builder.ts";
import { decode } from "../byte-list.ts";
import { ESCAPED, type Json, type Tokens } from "./tokens.ts";

/** A key at its place in the records. */
export class Field {
  /** The fields of a nested object, by the codes of their keys. */
  readonly children = new Map<number, Field>();
  /** Those that last came first within it, and after it. The next record probably has them in that order too. */
  first?: Field;
  next?: Field;
  column = -1;
  /** The records that have it. */
  rows = 0;
  readonly kinds = new Set<Json["kind"]>();
  lastKind = -1;
  #lastRow = -1;
  #namesake?: Field;

  constructor(
    readonly name: string,
    readonly key: number,
  ) {}

  /** Itself, or another of its name where the record repeats the key. */
  claim(row: number): Field {
    let field: Field = this;
    while (field.#lastRow === row) {
      field.#namesake ??= new Field(field.name, field.key);
      field = field.#namesake;
    }
    field.#lastRow = row;
    field.rows++;
    return field;
  }
}

/** Finds the field of each key, and names nested ones with dots. */
export class Fields {
  readonly root = new Field("", 0);
  readonly #keys = new DictionaryBuilder();

  named(key: string): Field {
    return this.#childOf(this.root, this.#keys.internText(key));
  }

  /** `previous` is the field of the key before, in the same object. */
  ofToken(tokens: Tokens, key: number, parent: Field, previous?: Field): Field {
    if (tokens.kinds[key] === ESCAPED) return this.#childOf(parent, this.#keys.internText(tokens.text(key)));
    const { view, starts, ends } = tokens;
    const expected = previous ? previous.next : parent.first;
    if (expected && this.#keys.holds(expected.key, view, starts[key], ends[key])) return expected;
    const field = this.#childOf(parent, this.#keys.intern(view, starts[key], ends[key]));
    if (previous) previous.next = field;
    else parent.first = field;
    return field;
  }

  #childOf(parent: Field, key: number): Field {
    const known = parent.children.get(key);
    if (known) return known;
    const { bytes, offsets } = this.#keys.texts();
    const name = decode(bytes, offsets[key], offsets[key + 1]);
    const field = new Field(parent === this.root ? name : `${parent.name}.${name.trim()}`, key);
    parent.children.set(key, field);
    return field;
  }
}
