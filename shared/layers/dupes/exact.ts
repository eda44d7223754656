import { filter, indices } from "../../basics/indices.ts";
import { foldCase, tidy } from "../../parse/words.ts";
import { type DictionaryColumn, type Grouping, recode, take } from "../../table/column.ts";
import { groupRows } from "../../table/combine.ts";
import { NULL } from "../../table/string-dictionary.ts";

/** Sets of duplicates, numbered from 1 by their first rows. */
export interface Duplicates {
  /** Ascending. */
  rows: Int32Array;
  /** The set of each of those rows. */
  groups: Int32Array;
  /** From 0 to 100, by set. Left out where all are exact. */
  scores?: number[];
}

/** The column as matching sees it: with tidy white space and, unless told otherwise, in one case. */
export const comparable = (cells: DictionaryColumn, caseSensitive = false): DictionaryColumn =>
  recode(cells, (text) => (caseSensitive ? tidy(text) : foldCase(tidy(text))) || null);

/** A row with a value that occurs once has no twin, which leaves few rows to group. */
export const rowsWithoutSingles = (columns: readonly Grouping[], rows: number): Int32Array =>
  columns
    .toSorted((a, b) => b.counts.length - a.counts.length)
    .reduce((rest, { codes, counts }) => filter(rest, (row) => counts[codes[row]] > 1), indices(rows));

/** The rows that are equal in every column. Null equals null, but rows of nothing but nulls match nothing. */
export function equalRows(columns: readonly Grouping[]): Duplicates {
  const repeating = rowsWithoutSingles(columns, columns[0].codes.length);
  const candidates = filter(repeating, (row) => columns.some(({ codes }) => codes[row] !== NULL));
  const { codes, counts } = groupRows(columns, candidates);
  const repeated = indices(candidates.length, (at) => counts[codes[at]] > 1);
  return { rows: take(repeated, candidates), groups: groupRows([{ codes, counts }], repeated).codes };
}
