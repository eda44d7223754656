import { type Sql, sql } from "../engine/sql.ts";

/** DuckDB's measures of likeness count bytes, which makes `é` for `e` two edits. */
export const COUNTS_BYTES =
  /^(?:(?:damerau_)?levenshtein|editdist3|hamming|mismatches|jaccard|jaro(?:_winkler)?_similarity)$/;

const ONE_BYTE = String.fromCharCode(...Array.from({ length: 127 }, (_, at) => at + 1));

/** Calls such a function with each letter of its two texts written as one byte, unless they have too many different ones. */
export function byLetters(name: Sql, [a, b, ...rest]: readonly Sql[]): Sql {
  const letters = sql`array_to_string(list_distinct(string_split(t[1] || t[2], '')), '')`;
  const recoded = sql`list_transform([${letters}], l -> CASE WHEN length(l) > ${ONE_BYTE.length} THEN t
    ELSE [translate(t[1], l, ${ONE_BYTE}), translate(t[2], l, ${ONE_BYTE})] END)[1]`;
  return sql`list_transform([[${a}, ${b}]::VARCHAR[]], t ->
    list_transform([CASE WHEN strlen(t[1] || t[2]) = length(t[1] || t[2]) THEN t ELSE ${recoded} END],
      u -> ${name}(${[sql`u[1]`, sql`u[2]`, ...rest]}))[1])[1]`;
}
