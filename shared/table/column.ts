import { indices } from "../basics/indices.ts";
import { DictionaryBuilder } from "./dictionary-builder.ts";
import { NULL, StringDictionary } from "./string-dictionary.ts";

/** Rows sorted into numbered groups. Group 0 is the rows that have no value. */
export interface Grouping {
  /** The group of each row. */
  codes: Int32Array;
  /** The rows in each group. */
  counts: Int32Array;
}

/** Every cell as the file had it: each distinct text once, and for each row the code of its text. */
export interface DictionaryColumn extends Grouping {
  texts: StringDictionary;
}

export interface Column extends DictionaryColumn {
  name: string;
}

export function cellAt({ codes, texts }: DictionaryColumn, row: number): string | null {
  return codes[row] === NULL ? null : texts.at(codes[row]);
}

export const cellsOfRow = (
  { columns }: { columns: readonly DictionaryColumn[] },
  row: number,
): (string | null)[] => columns.map((column) => cellAt(column, row));

/** The codes of real texts that pass the test. */
export const codesWhere = (
  { counts }: Pick<Grouping, "counts">,
  passes: (code: number) => boolean = () => true,
): Int32Array => indices(counts.length, (code) => code !== NULL && passes(code));

/** The codes of real texts that so many rows have, or more. */
export function codesWithAtLeast({ counts }: Pick<Grouping, "counts">, rows: number): number[] {
  const codes: number[] = [];
  for (let code = 1; code < counts.length; code++) if (counts[code] >= rows) codes.push(code);
  return codes;
}

export function rowsWith({ codes, counts }: Grouping, wanted: Iterable<number>): Int32Array {
  const isWanted = new Uint8Array(counts.length);
  let total = 0;
  for (const code of wanted) {
    if (!isWanted[code]) total += counts[code];
    isWanted[code] = 1;
  }
  return markedRows(codes, isWanted, total);
}

/** The codes of real texts whose group is marked. */
export function markedCodes(groupOfCode: Int32Array, isWanted: Uint8Array): number[] {
  const codes: number[] = [];
  for (let code = 1; code < groupOfCode.length; code++) if (isWanted[groupOfCode[code]]) codes.push(code);
  return codes;
}

function markedRows(codes: Int32Array, isWanted: Uint8Array, total: number): Int32Array {
  const rows = new Int32Array(total);
  for (let row = 0, found = 0; found < total; row++) if (isWanted[codes[row]]) rows[found++] = row;
  return rows;
}

export const groupingOf = (codes: Int32Array, groups: number): Grouping => ({
  codes,
  counts: tally(codes, groups),
});

function tally(codes: Int32Array, groups: number): Int32Array {
  const counts = new Int32Array(groups);
  for (let row = 0; row < codes.length; row++) counts[codes[row]]++;
  return counts;
}

/** The rows in each group, once the codes are sorted into groups of their own. */
export function countsBy(groupOfCode: Int32Array, groups: number, counts: Int32Array): Int32Array {
  const rows = new Int32Array(groups);
  for (let code = 0; code < groupOfCode.length; code++) rows[groupOfCode[code]] += counts[code];
  return rows;
}

/** The same rows, with each code replaced by its group. */
export const regroup = ({ codes, counts }: Grouping, groupOfCode: Int32Array, groups: number): Grouping => ({
  codes: take(codes, groupOfCode),
  counts: countsBy(groupOfCode, groups, counts),
});

/** The ordered pairs of rows that have the same code, from that code on. Each row is paired with itself too. */
export function pairsAlike(counts: Int32Array, firstCode = 0): number {
  let pairs = 0;
  for (let code = firstCode; code < counts.length; code++) pairs += counts[code] * counts[code];
  return pairs;
}

/** The same rows with each text replaced. Texts that become equal merge, and null makes a value missing. */
export function recode(
  cells: DictionaryColumn,
  replace: (text: string, code: number) => string | null,
): DictionaryColumn {
  const dictionary = new DictionaryBuilder();
  const newCodes = new Int32Array(cells.texts.size);
  for (let code = 1; code < newCodes.length; code++) {
    const text = replace(cells.texts.at(code), code);
    if (text !== null) newCodes[code] = dictionary.internText(text);
  }
  const texts = dictionary.texts();
  return { texts, ...regroup(cells, newCodes, texts.size) };
}

/** For each row, what its code has in `byCode`. */
export function take(codes: Int32Array, byCode: Int32Array): Int32Array {
  const found = new Int32Array(codes.length);
  for (let row = 0; row < codes.length; row++) found[row] = byCode[codes[row]];
  return found;
}

/** Some of the rows, as a column of their own that holds no other texts. */
export function selectRows(cells: DictionaryColumn, rows: Int32Array): DictionaryColumn {
  const [newCodes, oldCodes] = [new Int32Array(cells.texts.size), new Int32Array(cells.texts.size)];
  const codes = take(rows, cells.codes);
  let size = 1;
  for (let row = 0; row < codes.length; row++) {
    const code = codes[row];
    if (code !== NULL && newCodes[code] === NULL) {
      oldCodes[size] = code;
      newCodes[code] = size++;
    }
    codes[row] = newCodes[code];
  }
  const texts = StringDictionary.from(cells.texts.pick(oldCodes.subarray(0, size)));
  return { texts, ...groupingOf(codes, size) };
}

/** The column with other texts in some rows. */
export function patched(
  cells: DictionaryColumn,
  texts: ReadonlyMap<number, string | null>,
): DictionaryColumn {
  const dictionary = DictionaryBuilder.holding(cells.texts);
  const codes = cells.codes.slice();
  for (const [row, text] of texts) codes[row] = text === null ? NULL : dictionary.internText(text);
  return selectRows({ ...cells, texts: dictionary.texts(), codes }, indices(codes.length));
}
