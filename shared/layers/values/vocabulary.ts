import { stir } from "../../basics/hash.ts";
import { best, groupBy, memoize } from "../../basics/lists.ts";
import { editDistance } from "../../parse/distance.ts";
import type { Cells } from "../../table/column.ts";
import { codesWhere } from "../../table/column.ts";

const MOST_ENTRIES = 5000;
const LONGEST_ENTRY = 300;
/** Up to this size, a vocabulary is also searched for slips that the index cannot find. */
const SMALL_VOCABULARY = 300;
/** A value is a slip for another only if that one is this many times commoner. */
export const COMMONER = 5;

export interface Entry {
  text: string;
  rows: number;
}

/** How a text differs from the one that it was meant to be. */
export type Slip = "style" | "edit" | "substitution";

/** Without case, accents, spaces and punctuation between letters. */
export const bare = (text: string) =>
  text
    .normalize("NFD")
    .toLowerCase()
    .replace(/\p{M}|[\s._'’,-]+(?=\p{L})|(?<=\p{L})[\s._'’,]+/gu, "");

/** Common texts, indexed so that a rare one finds its near neighbours without being compared with them all. */
export class Vocabulary {
  readonly #byDeletion = new Map<number, Entry[]>();
  readonly #byBareText: Map<string, Entry[]>;
  readonly #byLength: Map<number, Entry[]>;

  constructor(readonly entries: readonly Entry[]) {
    for (const entry of entries) {
      for (const key of deletions(entry.text)) {
        const sharing = this.#byDeletion.get(key);
        if (sharing) sharing.push(entry);
        else this.#byDeletion.set(key, [entry]);
      }
    }
    this.#byBareText = groupBy(entries, ({ text }) => bare(text));
    this.#byLength = groupBy(entries.slice(0, SMALL_VOCABULARY), ({ text }) => text.length);
  }

  /** The commonest other text with at least `leastRows` rows that is one slip away. */
  nearest(text: string, leastRows: number): (Entry & { slip: Slip }) | undefined {
    if (text.length > LONGEST_ENTRY) return undefined;
    const among = (
      slip: Slip,
      entries: readonly Entry[] = [],
      isNear: (other: string) => boolean = () => true,
    ) => {
      const found = best(
        entries.filter((entry) => entry.rows >= leastRows && entry.text !== text && isNear(entry.text)),
        ({ rows }) => rows,
      );
      return found && { ...found, slip };
    };
    return (
      among("style", this.#byBareText.get(bare(text))) ??
      among(
        "edit",
        deletions(text).flatMap((key) => this.#byDeletion.get(key) ?? []),
        (other) => editDistance(text, other, 1) === 1,
      ) ??
      among("substitution", this.#byLength.get(text.length), (other) => isOneSubstitution(other, text))
    );
  }
}

/** Hashes of the text, and of it less each one character. Texts that are one edit apart share one. */
function deletions(text: string): number[] {
  const BASE = 0x01000193;
  const prefixes = [0];
  for (let at = 0; at < text.length; at++)
    prefixes.push((Math.imul(prefixes[at], BASE) + text.charCodeAt(at)) | 0);
  const keys = [stir(prefixes[text.length], text.length) >> 1];
  for (let at = text.length - 1, suffix = 0, power = 1; at >= 0; at--) {
    if (text[at] !== text[at + 1])
      keys.push(stir((Math.imul(prefixes[at], power) + suffix) | 0, text.length - 1) >> 1);
    suffix = (suffix + Math.imul(text.charCodeAt(at), power)) | 0;
    power = Math.imul(power, BASE);
  }
  return keys;
}

/** Whether one character was replaced by another throughout, as a broken key or a careless search-and-replace does. */
function isOneSubstitution(meant: string, typed: string): boolean {
  let at = 0;
  while (meant[at] === typed[at] && at < meant.length) at++;
  return /[\p{L}]/u.test(typed[at] ?? "") && meant.replaceAll(meant[at], () => typed[at]) === typed;
}

export const commonEntries = (entries: readonly Entry[]): Entry[] =>
  entries
    .filter(({ text }) => text.length <= LONGEST_ENTRY)
    .sort((a, b) => b.rows - a.rows)
    .slice(0, MOST_ENTRIES);

/** A column's values that occur more than once. */
export const vocabularyOf = memoize((column: Cells) => {
  const { counts, texts } = column;
  const repeated = codesWhere(column, (code) => counts[code] > 1)
    .sort((a, b) => counts[b] - counts[a] || a - b)
    .subarray(0, MOST_ENTRIES);
  return new Vocabulary(
    commonEntries(Array.from(repeated, (code) => ({ text: texts.at(code), rows: counts[code] }))),
  );
});

/** For a value that is known to be wrong: the common value that is one slip away, if the column has such. */
export function likelyMeant(
  column: Cells & { distinct: number; present: number },
  code: number,
): string | undefined {
  if (column.distinct > MOST_ENTRIES) return undefined;
  return vocabularyOf(column).nearest(column.texts.at(code), Math.max(COMMONER, column.counts[code] + 1))
    ?.text;
}
