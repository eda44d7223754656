import { filter, indices } from "../../basics/lists.ts";
import type { Engine } from "../../engine/engine.ts";
import { identifier, relation, sql } from "../../engine/sql.ts";
import { foldCase, tidy } from "../../parse/words.ts";
import { type DictionaryColumn, type Grouping, recode } from "../../table/column.ts";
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

/** The rows that are equal in every column. Null equals null, but rows of nothing but nulls match nothing. */
export async function equalRows(engine: Engine, columns: readonly Grouping[]): Promise<Duplicates> {
  // A row with a value that occurs once has no twin, which leaves the engine few rows to group.
  const mostVariedFirst = columns.toSorted((a, b) => b.counts.length - a.counts.length);
  const repeating = mostVariedFirst.reduce(
    (rows, { codes, counts }) => filter(rows, (row) => counts[codes[row]] > 1),
    indices(columns[0].codes.length),
  );
  const candidates = filter(repeating, (row) => columns.some(({ codes }) => codes[row] !== NULL));
  if (candidates.length === 0) return { rows: candidates, groups: candidates };
  const named = columns.map(({ codes }, at) => [`c${at}`, candidates.map((row) => codes[row])] as const);
  const found = await engine.numbers<"row" | "number">(sql`
    WITH sets AS (
      SELECT list(row) AS members, row_number() OVER (ORDER BY min(row)) AS number
      FROM ${relation({ row: candidates, ...Object.fromEntries(named) })}
      GROUP BY ${named.map(([name]) => identifier(name))}
      HAVING count(*) > 1
    )
    SELECT unnest(members) AS row, number FROM sets ORDER BY row`);
  return { rows: Int32Array.from(found.row), groups: Int32Array.from(found.number) };
}
