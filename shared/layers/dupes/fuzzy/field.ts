import { bitsIn } from "../../../parse/spelling-index.ts";
import { isNumeric } from "../../../parse/types.ts";
import { rowsIn } from "../../../profile/basic.ts";
import type { ColumnProfile } from "../../../profile/profile.ts";
import { codesWhere, type DictionaryColumn, groupingOf, take } from "../../../table/column.ts";
import { DictionaryBuilder } from "../../../table/dictionary-builder.ts";
import { NULL, type StringDictionary } from "../../../table/string-dictionary.ts";
import { byCode, Lexicon } from "./lexicon.ts";

/** Only this many characters of a value are compared. The rest seldom identifies anything. */
const LONGEST_VALUE = 200;
/**
 * Smoothing: a small table is treated as if it had this many more rows, so that a value that occurs twice still
 * counts as rare.
 */
const UNSEEN_ROWS = 50;
/** The share of bigrams that similar values have in common. Swapping two letters changes three bigrams. */
const SHARED_PAIRS = { share: 0.55, least: 2, lostBySwap: 3 };

/** By the bigrams of the value that has fewer. */
const LEAST_SHARED = Uint8Array.from({ length: 65 }, (_, fewer) =>
  Math.ceil(
    Math.min(SHARED_PAIRS.share * fewer, Math.max(SHARED_PAIRS.least, fewer - SHARED_PAIRS.lostBySwap)),
  ),
);

/** One field implies another if this share of the non-matches who agree in it agree in the other too. */
const IMPLYING = { share: 0.7, minRows: 8, minPairs: 30, maxPairs: 1000 };

const FEW_VALUES = 2048;
const NEARLY_UNIQUE_BITS = 2;
/** The top bits of a byte of UTF-8 that goes on with a letter. */
const CONTINUATION = 0b10;

/** A column as matching sees it: in small letters, without accents, spaces or punctuation. */
export interface Field extends DictionaryColumn {
  column: ColumnProfile;
  /** By code, a code of the column that was written like it. */
  written: Int32Array;
  /** By code, a 64-bit sketch of its bigrams. */
  sketches: Int32Array;
  /** By code, the bits that are set in its sketch. */
  bigrams: Uint8Array;
  /** By code, the hash of its text, by which it is known in another field. */
  hashes: Int32Array;
  /** The entropy of the field in bits: the weight of an average agreement. */
  bits: number;
  lexicon: Lexicon;
  /** Like `texts.at`, but each text is decoded once. */
  textAt(code: number): string;
  /** In a field of few values, the level of each pair of codes plus one, once it is known. */
  levels?: Uint8Array;
  isAddress: boolean;
  /** The fields of names beside this one, with which it is easily swapped. */
  neighbours: Field[];
  /** The positions of the fields that nearly determine this one, as a postcode does its city. */
  impliedBy: number[];
}

/** Whether the field is selective: an average value narrows the rows down to their square root, or further. */
export const isTellingAmong = ({ bits }: Field, rows: number): boolean => bits >= Math.log2(rows) / 2;

export const wordsIn = (text: string): string[] =>
  text
    .slice(0, LONGEST_VALUE)
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}|['’]/gu, "")
    .replaceAll("ß", "ss")
    .match(/\p{L}+|\p{N}+/gu) ?? [];

/** By byte: its small letter or digit, or 0 for one that is dropped. */
const FOLDED = Uint8Array.from(
  { length: 128 },
  (_, byte) => wordsIn(String.fromCharCode(byte))[0]?.charCodeAt(0) ?? 0,
);

export function fieldsOf(columns: readonly ColumnProfile[]): Field[] {
  const fields = columns.map(fieldOf);
  const isName = ({ column }: Field) => column.role === "name";
  const samples = fields.map(nonMatchesSharing);
  for (const [at, field] of fields.entries()) {
    const { codes, bits } = field;
    const implies = (other: number) => {
      const tellsMore = fields[other].bits > bits || (fields[other].bits === bits && other < at);
      const agreeing = samples[other].filter(([a, b]) => codes[a] === codes[b] && codes[a] !== NULL).length;
      return tellsMore && agreeing >= Math.max(IMPLYING.minPairs, IMPLYING.share * samples[other].length);
    };
    field.neighbours = fields.filter(
      (other, near) => Math.abs(near - at) === 1 && isName(field) && isName(other),
    );
    // Rows that share a nearly unique value are mostly duplicates, so their agreeing in it proves no dependence.
    field.impliedBy =
      bits >= Math.log2(codes.length) - NEARLY_UNIQUE_BITS ? [] : [...fields.keys()].filter(implies);
  }
  return fields;
}

/** Some pairs of rows that share a value which is too common for them to be duplicates. */
function nonMatchesSharing({ codes, counts }: Field): [number, number][] {
  const lastRow = new Map<number, number>();
  const pairs: [number, number][] = [];
  for (let row = 0; row < codes.length && pairs.length < IMPLYING.maxPairs; row++) {
    if (codes[row] === NULL || counts[codes[row]] < IMPLYING.minRows) continue;
    const last = lastRow.get(codes[row]);
    if (last !== undefined) pairs.push([last, row]);
    lastRow.set(codes[row], row);
  }
  return pairs;
}

function fieldOf(column: ColumnProfile): Field {
  const { texts, newCodes } = fold(column);
  const grouping = groupingOf(take(column.codes, newCodes), texts.size);
  const written = new Int32Array(texts.size);
  for (let code = newCodes.length - 1; code > 0; code--) written[newCodes[code]] = code;
  let bits = 0;
  for (let code = 1; code < texts.size; code++)
    bits -= grouping.counts[code] * Math.log2(chanceOf(grouping, code));
  const filled = column.codes.length - grouping.counts[NULL];
  return {
    ...grouping,
    ...sketch(texts),
    texts,
    column,
    written,
    bits: bits / (filled || 1),
    lexicon: new Lexicon(texts.size, (code) => wordsIn(column.texts.at(written[code]))),
    textAt: byCode(texts.size, (code) => texts.at(code)),
    levels: texts.size <= FEW_VALUES ? new Uint8Array(texts.size ** 2) : undefined,
    isAddress: isAddressColumn(column),
    neighbours: [],
    impliedBy: [],
  };
}

/** The chance that an unrelated row has this value, given that two rows do. */
export const chanceOf = (
  { codes, counts }: Pick<DictionaryColumn, "codes" | "counts">,
  code: number,
): number => Math.max(0, counts[code] - 2) / codes.length + 1 / (codes.length + UNSEEN_ROWS);

function fold(column: ColumnProfile): { texts: StringDictionary; newCodes: Int32Array } {
  const { bytes, offsets, size } = column.texts;
  const isAmount = isNumeric(column.majorityType) && column.role === "measurement";
  const dictionary = new DictionaryBuilder();
  const newCodes = new Int32Array(size);
  const folded = new Uint8Array(LONGEST_VALUE);
  const view = new DataView(folded.buffer);
  for (let code = 1; code < size; code++) {
    const end = Math.min(offsets[code + 1], offsets[code] + LONGEST_VALUE);
    let [at, length] = [offsets[code], 0];
    for (; at < end && bytes[at] < 0x80; at++) if (FOLDED[bytes[at]]) folded[length++] = FOLDED[bytes[at]];
    const isNumber = isAmount && !Number.isNaN(column.values[code]);
    if (at === end && !isNumber) newCodes[code] = length > 0 ? dictionary.intern(view, 0, length) : NULL;
    else {
      const text = isNumber ? String(column.values[code]) : wordsIn(column.texts.at(code)).join("");
      newCodes[code] = text ? dictionary.internText(text) : NULL;
    }
  }
  for (const code of column.placeholders) newCodes[code] = NULL;
  return { texts: dictionary.texts(), newCodes };
}

function sketch(texts: StringDictionary): Pick<Field, "sketches" | "bigrams" | "hashes"> {
  const { bytes, offsets, size } = texts;
  const [sketches, hashes] = [new Int32Array(2 * size), new Int32Array(size)];
  for (let code = 1; code < size; code++) {
    const end = offsets[code + 1];
    hashes[code] = texts.hashAt(code);
    for (let at = offsets[code], before = 0; at <= end; at++) {
      // By letters and not by bytes, since the letters of one script share their first bytes.
      let letter = at < end ? bytes[at] : 0;
      while (at + 1 < end && bytes[at + 1] >> 6 === CONTINUATION) letter = (letter << 6) ^ bytes[++at];
      const bit = Math.imul(Math.imul(before, 256) + letter, 0x9e3779b1) >>> 26;
      sketches[2 * code + (bit >> 5)] |= 1 << bit;
      before = letter;
    }
  }
  const bigrams = new Uint8Array(size).map(
    (_, code) => bitsIn(sketches[2 * code]) + bitsIn(sketches[2 * code + 1]),
  );
  return { sketches, bigrams, hashes };
}

/** False for most unlike values, at a small fraction of the cost of comparing them. */
export function mayBeAlike(one: Field, a: number, other: Field, b: number): boolean {
  const shared =
    bitsIn(one.sketches[2 * a] & other.sketches[2 * b]) +
    bitsIn(one.sketches[2 * a + 1] & other.sketches[2 * b + 1]);
  return shared >= LEAST_SHARED[Math.min(one.bigrams[a], other.bigrams[b])];
}

/** Words with a number, as a street and its house have. */
export function isAddressColumn({ role, outlines, present }: ColumnProfile): boolean {
  if (role !== "name") return false;
  return (
    rowsIn(
      outlines,
      codesWhere(outlines, (outline) => outlines.texts.at(outline).includes("0")),
    ) >
    present / 2
  );
}
