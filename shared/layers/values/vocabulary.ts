import { mixHash } from "../../basics/hash.ts";
import { groupBy, maxBy } from "../../basics/lists.ts";
import { likely, type Suggestion } from "../../findings/detection.ts";
import { editDistance } from "../../parse/distance.ts";
import { codesWhere, type DictionaryColumn } from "../../table/column.ts";
import type { TableColumn } from "./fault.ts";
import { isReplacedThroughout, withoutStyle } from "./typo.ts";

// Spelling lookup by symmetric deletion, as in SymSpell: two texts one edit apart are equal once at most one
// character is deleted from each.

const MAX_ENTRIES = 5000;
const LONGEST_ENTRY = 300;
/** Up to this size, a vocabulary is also searched for typos that the index cannot find. */
const SMALL_VOCABULARY = 500;
const LONG_TEXT = 12;
/** A suggestion must have this many rows. */
const MIN_SUGGESTED = 5;
/** And this many times those of any other candidate. */
const CLEAR_LEAD = 5;

export interface Entry {
  text: string;
  rows: number;
  /** Where it is a whole value of a column. */
  code?: number;
}

/** Common texts, indexed so that a rare one finds its near neighbours without being compared with them all. */
export class Vocabulary {
  readonly #byDeletion = new Map<number, Entry[]>();
  readonly #byBareText: Map<string, Entry[]>;
  readonly #few: readonly Entry[];

  constructor(entries: readonly Entry[]) {
    for (const entry of entries) {
      for (const key of deletions(entry.text)) {
        const sharing = this.#byDeletion.get(key);
        if (sharing) sharing.push(entry);
        else this.#byDeletion.set(key, [entry]);
      }
    }
    this.#byBareText = groupBy(entries, ({ text }) => withoutStyle(text));
    this.#few = entries.length <= SMALL_VOCABULARY ? entries : [];
  }

  /** Whether no other text that is one typo away comes near this one in rows. */
  isClearly(text: string, meant: Entry): boolean {
    const others = deletions(text).flatMap((key) => this.#byDeletion.get(key) ?? []);
    const isRival = (other: Entry) =>
      other.text !== meant.text && other.text !== text && CLEAR_LEAD * other.rows > meant.rows;
    return !others.some((other) => isRival(other) && editDistance(text, other.text, 1) === 1);
  }

  /** The commonest other text with at least `minRows` rows that is one typo away, or for a long text two. */
  nearest(text: string, minRows: number): Entry | undefined {
    if (text.length > LONGEST_ENTRY) return undefined;
    const among = (entries: readonly Entry[] = [], isNear: (other: string) => boolean = () => true) =>
      maxBy(
        entries.filter((entry) => entry.rows >= minRows && entry.text !== text && isNear(entry.text)),
        ({ rows }) => rows,
      );
    return (
      among(this.#byBareText.get(withoutStyle(text))) ??
      among(
        deletions(text).flatMap((key) => this.#byDeletion.get(key) ?? []),
        (other) => editDistance(text, other, 1) === 1,
      ) ??
      among(this.#few, (other) => other.length === text.length && isReplacedThroughout(text, other)) ??
      among(this.#few, (other) => other.length >= LONG_TEXT && editDistance(text, other, 2) <= 2)
    );
  }
}

/** Hashes of the text, and of it less each one character. Texts that are one edit apart share one. */
function deletions(text: string): number[] {
  const BASE = 0x01000193;
  const prefixes = [0];
  for (let at = 0; at < text.length; at++)
    prefixes.push((Math.imul(prefixes[at], BASE) + text.charCodeAt(at)) | 0);
  const keys = [mixHash(prefixes[text.length], text.length) >> 1];
  for (let at = text.length - 1, suffix = 0, power = 1; at >= 0; at--) {
    if (text[at] !== text[at + 1])
      keys.push(mixHash((Math.imul(prefixes[at], power) + suffix) | 0, text.length - 1) >> 1);
    suffix = (suffix + Math.imul(text.charCodeAt(at), power)) | 0;
    power = Math.imul(power, BASE);
  }
  return keys;
}

export const commonEntries = (entries: readonly Entry[]): Entry[] =>
  entries
    .filter(({ text }) => text.length <= LONGEST_ENTRY)
    .sort((a, b) => b.rows - a.rows)
    .slice(0, MAX_ENTRIES);

/** A column's commonest values, as far as they are common enough to be suggested. */
export const vocabularyOf = ({ table, column }: TableColumn): Vocabulary =>
  table.cache.get(column, "vocabulary", () => commonValuesOf(column));

function commonValuesOf(column: DictionaryColumn): Vocabulary {
  const { counts, texts } = column;
  const least = Math.max(MIN_SUGGESTED, counts.slice(1).sort().at(-MAX_ENTRIES) ?? 0);
  const common = codesWhere(column, (code) => counts[code] >= least);
  return new Vocabulary(
    commonEntries(Array.from(common, (code) => ({ text: texts.at(code), rows: counts[code], code }))),
  );
}

/** For a value that is known to be wrong: the common value that is one typo away, if the column has such. */
export function likelyMeant({ table, column }: TableColumn, code: number): Suggestion | undefined {
  if (column.distinct > MAX_ENTRIES) return undefined;
  const [text, vocabulary] = [column.texts.at(code), vocabularyOf({ table, column })];
  const near = vocabulary.nearest(text, Math.max(MIN_SUGGESTED, column.counts[code] + 1));
  return near && vocabulary.isClearly(text, near) ? likely(near.text) : undefined;
}
