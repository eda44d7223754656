import { groupBy, sum } from "../basics/lists.ts";
import { DisjointSets } from "../basics/sets.ts";
import { wordsIn } from "../layers/dupes/fuzzy/field.ts";
import { SpellingIndex } from "../parse/spelling-index.ts";
import { digitsOf } from "../profile/kinds.ts";
import { codesWhere, type DictionaryColumn } from "../table/column.ts";

export const CLUSTER_METHODS = ["words", "spelling"] as const;
const LETTERS_PER_EDIT = 6;
const MAX_EDITS = 2;

/** Spellings that may be of one value, the commonest first. */
export type SimilarValues = { text: string; rows: number }[];

/**
 * Clusters a column's values, those with the most rows first. `words` is key collision: the same words in any order, case
 * and punctuation. `spelling` also joins keys that are a typo or two apart, unless their digits differ.
 */
export function similarValues(
  column: DictionaryColumn,
  method: (typeof CLUSTER_METHODS)[number],
): SimilarValues[] {
  const values = Array.from(codesWhere(column), (code) => ({
    text: column.texts.at(code),
    rows: column.counts[code],
  }));
  const byKey = groupBy(values, ({ text }) => wordsIn(text).sort().join(" "));
  byKey.delete("");
  const keys = [...byKey.keys()];
  const sets = new DisjointSets(keys.length);
  if (method === "spelling") {
    const index = new SpellingIndex(keys, (length) =>
      Math.min(MAX_EDITS, Math.floor(length / LETTERS_PER_EDIT)),
    );
    for (const [at, key] of keys.entries())
      for (const other of index.near(
        at,
        key.length,
        (candidate) => digitsOf(keys[candidate]) === digitsOf(key),
      ))
        sets.join(at, other);
  }
  return [...groupBy(keys.keys(), (at) => sets.setOf(at)).values()]
    .map((places) => places.flatMap((at) => byKey.get(keys[at]) ?? []).sort((a, b) => b.rows - a.rows))
    .filter(({ length }) => length > 1)
    .sort((a, b) => sum(b.map(({ rows }) => rows)) - sum(a.map(({ rows }) => rows)));
}
