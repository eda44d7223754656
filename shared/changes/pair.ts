import { haveSameBytes, viewOf } from "../basics/bytes.ts";
import { filter, indices } from "../basics/indices.ts";
import { memoize } from "../basics/lists.ts";
import { areOneCurrency } from "../parse/languages.ts";
import { type ColumnType, isDated, isNumeric } from "../parse/types.ts";
import { exactAt, isLong } from "../profile/exact.ts";
import type { ColumnProfile } from "../profile/profile.ts";
import { rowsByUnit, unitsOf } from "../profile/units.ts";
import { type Grouping, groupingOf, take } from "../table/column.ts";
import { oneOfEach } from "../table/combine.ts";
import { DictionaryBuilder } from "../table/dictionary-builder.ts";
import { NULL, type StringDictionary } from "../table/string-dictionary.ts";

const NO_TWIN = -1;
const SAME = 0;
export const [REWRITTEN, CHANGED] = [1, 2];

const familyOf = (type: ColumnType) => (isNumeric(type) ? "number" : isDated(type) ? "moment" : type);

/** Tells whether a code of one dictionary and a code of another have the same text. Null is the same only as null. */
function sameness(one: StringDictionary, other: StringDictionary): (a: number, b: number) => boolean {
  const [view, otherView] = [viewOf(one.bytes), viewOf(other.bytes)];
  return (a, b) =>
    (a === NULL) === (b === NULL) &&
    one.lengthAt(a) === other.lengthAt(b) &&
    haveSameBytes(view, one.offsets[a], otherView, other.offsets[b], one.lengthAt(a));
}

/** For each new code, an old one that it stands beside. */
function oldCodesBeside(before: Int32Array, after: Int32Array, size: number): Int32Array {
  const found = new Int32Array(size);
  for (let at = 0; at < after.length; at++) found[after[at]] = before[at];
  return found;
}

function positionsApart(before: Int32Array, after: Int32Array, twins: Int32Array): Int32Array {
  const positions = new Int32Array(after.length);
  let found = 0;
  for (let at = 0; at < after.length; at++) if (twins[after[at]] !== before[at]) positions[found++] = at;
  return positions.subarray(0, found);
}

/** A column in the old table and in the new. Where either holds text, both are compared as text. */
export class ColumnPair {
  readonly #isTyped: boolean;
  /** The same text then means the same on both sides. */
  readonly #isReadAlike: boolean;
  readonly #isWrittenAlike: (oldCode: number, newCode: number) => boolean;
  readonly #unitsIn: Map<ColumnProfile, (code: number) => string>;

  constructor(
    readonly old: ColumnProfile,
    readonly now: ColumnProfile,
    /** Texts that one of the files writes for no value. */
    private readonly nulls: readonly string[] = [],
    private readonly tolerance = 0,
  ) {
    this.#isWrittenAlike = sameness(old.texts, now.texts);
    this.#isTyped = old.type !== "text" && familyOf(old.type) === familyOf(now.type);
    this.#unitsIn = this.#isTyped && isNumeric(old.type) ? tellingUnits([old, now]) : new Map();
    const isSettled = !old.alternativeParse && !now.alternativeParse;
    const agrees = (key: "decimal" | "dateOrder") => !old[key] || !now[key] || old[key] === now[key];
    this.#isReadAlike = !this.#isTyped || !isSettled || (agrees("decimal") && agrees("dateOrder"));
  }

  /** Whether a cell is the same, the same but written in another way, or changed. */
  compare(oldRow: number, newRow: number): number {
    const { old, now, tolerance } = this;
    const [a, b] = [old.codes[oldRow], now.codes[newRow]];
    const isWrittenAlike = this.#isWrittenAlike(a, b);
    if (isWrittenAlike && this.#isReadAlike) return SAME;
    const [was, is] = [this.#meaning(old, a), this.#meaning(now, b)];
    if (was === is) return isWrittenAlike ? SAME : REWRITTEN;
    const areNumbers = this.#isTyped && isNumeric(old.type) && !Number.isNaN(old.values[a] + now.values[b]);
    if (!areNumbers || tolerance === 0 || this.#unit(old, a) !== this.#unit(now, b)) return CHANGED;
    return exactAt(old, a).minus(exactAt(now, b)).abs().lte(tolerance) ? SAME : CHANGED;
  }

  /** The positions at which some old rows and as many new ones are not written and read alike. */
  unlike(oldRows: Int32Array, newRows: Int32Array): Int32Array {
    if (!this.#isReadAlike) return indices(newRows.length);
    const { old, now } = this;
    const [before, after] = [take(oldRows, old.codes), take(newRows, now.codes)];
    // Each new text is compared once, with an old one that it stands beside.
    const twins = oldCodesBeside(before, after, now.counts.length);
    for (const code of indices(twins.length, (code) => !this.#isWrittenAlike(twins[code], code)))
      twins[code] = NO_TWIN;
    return filter(positionsApart(before, after, twins), (at) => !this.#isWrittenAlike(before[at], after[at]));
  }

  /** Some old rows and then some new ones, grouped by what they mean. */
  grouping(oldRows: Int32Array, newRows: Int32Array): Grouping {
    const dictionary = new DictionaryBuilder();
    const codes = new Int32Array(oldRows.length + newRows.length);
    let at = 0;
    for (const [column, rows] of [
      [this.old, oldRows],
      [this.now, newRows],
    ] as const) {
      const isPlain = this.#plainOutlines(column);
      const own = take(rows, column.codes);
      const { outlines, texts } = column;
      const used = take(oneOfEach(rows, column).cases, column.codes);
      const isOwnMeaning = (code: number) => isPlain[outlines.ofCode[code]];
      const shared = dictionary.internCodes(texts, filter(used, isOwnMeaning));
      for (const code of filter(used, (code) => code !== NULL && !isOwnMeaning(code))) {
        const meaning = this.#meaning(column, code);
        if (meaning !== "") shared[code] = dictionary.internText(meaning);
      }
      codes.set(take(own, shared), at);
      at += rows.length;
    }
    return groupingOf(codes, dictionary.size);
  }

  /** By outline, whether a text is its own meaning, which saves decoding it. */
  #plainOutlines({ outlines: { texts }, type }: ColumnProfile): boolean[] {
    const plain = !this.#isTyped ? /^\S.*0$|^0$/s : type === "integer" ? /^0{1,15}$/ : /^(?!)/;
    return texts.all().map((outline) => plain.test(outline));
  }

  #meaning(column: ColumnProfile, code: number): string {
    const [text, value] = [column.texts.at(code), column.values[code]];
    if (!this.#isTyped || Number.isNaN(value)) return this.nulls.includes(text.trim()) ? "" : text.trim();
    return isNumeric(column.type) ? exactText(column, code) + this.#unit(column, code) : String(value);
  }

  #unit(column: ColumnProfile, code: number): string {
    return this.#unitsIn.get(column)?.(code) ?? "";
  }
}

/** A number with all its digits. */
function exactText(column: ColumnProfile, code: number): string {
  const value = column.values[code];
  return isLong(column, code) && !exactAt(column, code).eq(value)
    ? exactAt(column, code).toString()
    : String(value);
}

/** The units that make a number another value. The usual currency does not, since a bare amount is taken to be in it. */
function tellingUnits(columns: readonly ColumnProfile[]): Map<ColumnProfile, (code: number) => string> {
  const [usual = ""] = columns.flatMap(rowsByUnit).find(([unit]) => unit !== "" && unit !== "%") ?? [];
  const telling = memoize((unit: string) => (areOneCurrency(unit, usual) ? "" : unit));
  return new Map(
    columns.flatMap((column) => {
      const unitOf = unitsOf(column);
      return unitOf ? [[column, (code: number) => telling(unitOf(code))]] : [];
    }),
  );
}
