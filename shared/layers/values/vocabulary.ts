import { mixHash } from "../../basics/hash.ts";
import { groupBy, sum } from "../../basics/lists.ts";
import { likely, type Suggestion } from "../../findings/detection.ts";
import { editDistance } from "../../parse/distance.ts";
import type { DictionaryColumn } from "../../table/column.ts";
import { commonestCodes } from "../../table/commonest.ts";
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
  /** A hash table with chains. Each link has the hash of a deletion and the position of its entry; 0 ends a chain. */
  readonly #firsts: Int32Array;
  readonly #links: Record<"key" | "entry" | "next", Int32Array>;
  readonly #byBareText: Map<string, Entry[]>;
  readonly #few: readonly Entry[];

  constructor(private readonly entries: readonly Entry[]) {
    const most = 1 + sum(entries.map(({ text }) => text.length + 1));
    const [keys, owners, next] = [new Int32Array(most), new Int32Array(most), new Int32Array(most)];
    const firsts = new Int32Array(2 ** Math.ceil(Math.log2(most)));
    // Backwards, so that each chain is in the order of the entries.
    for (let entry = entries.length - 1, link = 1; entry >= 0; entry--) {
      for (const key of deletions(entries[entry].text)) {
        const slot = key & (firsts.length - 1);
        keys[link] = key;
        owners[link] = entry;
        next[link] = firsts[slot];
        firsts[slot] = link++;
      }
    }
    [this.#firsts, this.#links] = [firsts, { key: keys, entry: owners, next }];
    this.#byBareText = groupBy(entries, ({ text }) => withoutStyle(text));
    this.#few = entries.length <= SMALL_VOCABULARY ? entries : [];
  }

  /** Whether no other text that is one typo away comes near this one in rows. */
  isClearly(text: string, meant: Entry): boolean {
    const isRival = (other: Entry) =>
      other.text !== meant.text && other.text !== text && CLEAR_LEAD * other.rows > meant.rows;
    return !this.#sharingDeletion(text).some(
      (other) => isRival(other) && editDistance(text, other.text, 1) === 1,
    );
  }

  /** The commonest other text with at least `minRows` rows that is one typo away, or for a long text two. */
  nearest(text: string, minRows: number): Entry | undefined {
    if (text.length > LONGEST_ENTRY) return undefined;
    function among(entries: readonly Entry[] = [], isNear: (other: string) => boolean = () => true) {
      let best: Entry | undefined;
      for (const entry of entries) {
        const isCommoner = best ? entry.rows > best.rows : entry.rows >= minRows;
        if (isCommoner && entry.text !== text && isNear(entry.text)) best = entry;
      }
      return best;
    }
    return (
      among(this.#byBareText.get(withoutStyle(text))) ??
      among(this.#sharingDeletion(text), (other) => editDistance(text, other, 1) === 1) ??
      among(this.#few, (other) => other.length === text.length && isReplacedThroughout(text, other)) ??
      among(this.#few, (other) => other.length >= LONG_TEXT && editDistance(text, other, 2) <= 2)
    );
  }

  #sharingDeletion(text: string): Entry[] {
    const [firsts, links] = [this.#firsts, this.#links];
    const found: Entry[] = [];
    for (const key of deletions(text)) {
      for (let link = firsts[key & (firsts.length - 1)]; link !== 0; link = links.next[link])
        if (links.key[link] === key) found.push(this.entries[links.entry[link]]);
    }
    return found;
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
  table.cache.ofColumn(column, "vocabulary", () => commonValuesOf(column));

function commonValuesOf(column: DictionaryColumn): Vocabulary {
  const { counts, texts } = column;
  const common = commonestCodes(counts, MAX_ENTRIES).filter((code) => counts[code] >= MIN_SUGGESTED);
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
