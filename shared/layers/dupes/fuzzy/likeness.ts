import { editDistance } from "../../../parse/distance.ts";
import { NULL } from "../../../table/string-dictionary.ts";
import { type Field, mayBeAlike } from "./field.ts";
import type { Lexicon } from "./lexicon.ts";

/** How two values compare. Close is the same but for a typo, an abbreviation or the order of words. */
export const [SAME, CLOSE, SIMILAR, DIFFERENT, MISSING] = [0, 1, 2, 3, 4];
export type Level = number;

export const disagrees = (level: Level): boolean => level === SIMILAR || level === DIFFERENT;

/**
 * Whether an agreement follows from another, as that of the city does from the postcode. It then adds no
 * evidence.
 */
export const isImplied = ({ impliedBy }: Field, level: Level, levels: Uint8Array): boolean =>
  level <= CLOSE && impliedBy.some((other) => levels[other] <= CLOSE);

const SHORTEST_WITH_TYPO = 3;
const SHORTEST_WITH_TWO = 9;
const MAX_EDITS = 4;
/** A number of this many digits is still itself with a prefix, as a phone number is with its country code. */
const SHORTEST_TAIL = 7;

/** The fields differ only where their values may have been swapped. */
export function levelOf(one: Field, a: number, other: Field, b: number): Level {
  if (a === NULL || b === NULL) return MISSING;
  if (one === other ? a === b : one.hashes[a] === other.hashes[b]) return SAME;
  const { levels, counts } = one;
  if (!levels || one !== other) return compareValues(one, a, other, b);
  levels[a * counts.length + b] ||= 1 + compareValues(one, a, other, b);
  return levels[a * counts.length + b] - 1;
}

function compareValues(one: Field, a: number, other: Field, b: number): Level {
  if (!mayBeAlike(one, a, other, b)) return DIFFERENT;
  const first = one.textAt(a);
  const second = other.textAt(b);
  const length = Math.max(first.length, second.length);
  const maxEdits = Math.min(MAX_EDITS, Math.floor(length / 3));
  const edits = editDistance(first, second, maxEdits);
  const { majorityType, role } = one.column;
  if (majorityType !== "text" || (isDigits(first) && isDigits(second))) {
    const isTail =
      Math.min(first.length, second.length) >= SHORTEST_TAIL &&
      (first.endsWith(second) || second.endsWith(first));
    if (isTail || (edits === 1 && length >= SHORTEST_WITH_TYPO && role !== "measurement")) return CLOSE;
    const isNear =
      role === "date" ? isNearDate(valueAt(one, a), valueAt(other, b)) : edits <= Math.min(2, maxEdits);
    return isNear ? SIMILAR : DIFFERENT;
  }

  const isTypo = edits <= (length >= SHORTEST_WITH_TWO ? 2 : 1) && length >= SHORTEST_WITH_TYPO;
  const words = one.lexicon.wordsAt(a);
  const otherWords = other.lexicon.wordsAt(b);
  if (isTypo) return areSiblings(words, otherWords) ? SIMILAR : CLOSE;
  const fewer = words.length <= otherWords.length ? words : otherWords;
  const more = fewer === words ? otherWords : words;
  const ofFewer = shareFound(fewer, more, one.lexicon);
  // If none of these words is found, then none of those is.
  const ofMore = ofFewer && shareFound(more, fewer, one.lexicon);
  if (ofFewer === 1 && ofMore >= 0.5) return CLOSE;
  return edits <= maxEdits || ofFewer + ofMore >= 1 ? SIMILAR : DIFFERENT;
}

const startsWithDigit = (text: string) => text.charCodeAt(0) <= 0x39;
const isDigits = (text: string) => startsWithDigit(text) && /^\d+$/.test(text);

const valueAt = ({ column, written }: Field, code: number) => column.values[written[code]];

/** In the same month, or with day and month swapped. */
function isNearDate(a: number, b: number): boolean {
  const [one, other] = [new Date(a), new Date(b)];
  const isSwapped =
    one.getUTCDate() === other.getUTCMonth() + 1 && other.getUTCDate() === one.getUTCMonth() + 1;
  return (
    one.getUTCFullYear() === other.getUTCFullYear() &&
    (one.getUTCMonth() === other.getUTCMonth() || isSwapped)
  );
}

/** “Block A” and “Block B”, “Room 12” and “Room 14”, or “GMG Trust” and “SMG Trust” are two things. */
function areSiblings(a: readonly string[], b: readonly string[]): boolean {
  const isMark = (word: string) => word.length === 1 || /^(?:\d+|[ivx]+|[b-df-hj-np-tv-xz]{3})$/.test(word);
  return (
    a.length > 1 &&
    a.length === b.length &&
    a.some((word, at) => word !== b[at] && isMark(word) && isMark(b[at]))
  );
}

function shareFound(words: readonly string[], among: readonly string[], { weightOf }: Lexicon): number {
  let found = 0;
  for (const word of words) if (isFound(word, words, among)) found += weightOf(word);
  if (found === 0) return 0;
  let total = 0;
  for (const word of words) total += weightOf(word);
  return found / total;
}

/** As it is, or in another spelling that is not one of its own value's words. */
function isFound(word: string, own: readonly string[], among: readonly string[]): boolean {
  for (const other of among)
    if (word === other || (isSameWord(word, other) && !own.includes(other))) return true;
  return false;
}

function isSameWord(a: string, b: string): boolean {
  const short = a.length < b.length ? a : b;
  const long = a.length < b.length ? b : a;
  if (startsWithDigit(short)) return false;
  return isAbbreviation(short, long) || (short.length > SHORTEST_WITH_TYPO && editDistance(a, b, 1) <= 1);
}

/** The start of a word, or a few of its consonants, as in “Rd” and “Blvd”. */
function isAbbreviation(short: string, long: string): boolean {
  if (short.charCodeAt(0) !== long.charCodeAt(0)) return false;
  if (long.startsWith(short)) return true;
  if (short.length > 4 || !/^.[^aeiou]{1,3}$/.test(short)) return false;
  let found = 0;
  for (const letter of long) if (letter === short[found]) found++;
  return found === short.length;
}

/** Values that stand in each other's fields count as they would in their own. */
export function allowForSwaps(fields: readonly Field[], a: number, b: number, levels: Uint8Array): void {
  for (let at = 0; at < fields.length; at++) {
    if (levels[at] < SIMILAR) continue;
    for (let next = at + 1; next < fields.length; next++) {
      if (levels[next] < SIMILAR) continue;
      const one = fields[at];
      const other = fields[next];
      const areNames = one.column.role === "name" && other.column.role === "name";
      if (!areNames && !standsIn(one, a, other, b) && !standsIn(one, b, other, a)) continue;
      const there = levelOf(one, one.codes[a], other, other.codes[b]);
      const back = disagrees(there) ? there : levelOf(one, one.codes[b], other, other.codes[a]);
      if (disagrees(back) || Math.min(there, back) === MISSING) continue;
      [levels[at], levels[next]] = [Math.max(CLOSE, there), Math.max(CLOSE, back)];
    }
  }
}

/** Whether one row's value in a field is the other row's in another. */
export const standsIn = (one: Field, a: number, other: Field, b: number) =>
  one.codes[a] !== NULL && one.hashes[one.codes[a]] === other.hashes[other.codes[b]];
