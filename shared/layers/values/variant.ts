import { sum } from "../../basics/lists.ts";
import { likely } from "../../findings/detection.ts";
import { countryNamed } from "../../parse/regions.ts";
import type { Detector, Fault, Faults, Inspected, TableColumn } from "./fault.ts";
import { habitOf, habitsIn, habitsOf, isCareless, type NearMiss, nearMissesIn } from "./near-misses.ts";
import { hasOwnPartner } from "./partners.ts";
import { inKnownPhrases } from "./phrases.ts";
import { vocabularyOf } from "./vocabulary.ts";
import { misspeltWords, wordsOf } from "./words.ts";

/** With this many plain typos of one kind, a column is carelessly typed. */
const CARELESS_TYPOS = 5;
/** Otherwise a typo must be this many times rarer than what was meant. */
const RARER = 5;
const LONG_WORD = 7;
/** A shorter value is a letter away from many right ones. */
const SHORTEST_MEANT = 3;
/** A word that other values have in so many rows is no slip. */
const IN_USE = 8;
/** Two typos are mended only in a text of this length. */
const LONG_TEXT = 20;
const NEARLY_CONSTANT = 0.9;
/** And unless it differs only in style, it has this few rows, or is this many times rarer still. */
const SELDOM = { rows: 2, rarer: 10 };
/** A typo of habit may have so many spare rows, beyond these multiples of what the column's rate of typos gives. */
const BY_HABIT = { spareRows: 3, substitution: 2, edit: 0.9 };

export const variant: Detector = {
  kind: "variant",
  importance: "medium",
  phrase: ({ majorityType }) =>
    majorityType === "text" ? ["looks misspelt", "look misspelt"] : ["looks mistyped", "look mistyped"],
  find(inspected) {
    const typos = likelyTypos(inspected).filter(
      (miss) => miss.kind !== "style" && (isCareless(inspected.table) || !isReal(inspected, miss)),
    );
    const whole: Faults = new Map(typos.map((miss) => [miss.code, judged(inspected, miss)]));
    const isTaken = (code: number) => whole.has(code) || inspected.isTaken(code);
    return new Map([
      ...whole,
      ...inKnownPhrases({ ...inspected, isTaken }),
      ...misspeltWords({ ...inspected, isTaken }),
    ]);
  },
};

/** Siblings in a family of codes, countries, words that other values have too, and values with a code of their own. */
function isReal(inspected: Inspected, miss: NearMiss): boolean {
  const { typed, meant, kind } = miss;
  const differing =
    /^[\p{L}\d]*/u.exec(typed.slice(typed.slice(0, miss.at).search(/[\p{L}\d]*$/u)))?.[0] ?? "";
  const isInCode =
    /^[\p{Lu}\d]{1,3}$|^[IVXL]+$/u.test(differing) && /\p{Ll}/u.test(typed) && typed.length > 6;
  const isCode = /^\s*[\p{Lu}\d]{1,6}\s*$|^\p{Lu}\p{Ll}{1,3}\p{Lu}$/u.test(typed) && kind !== "swap";
  return (
    isCode ||
    isInCode ||
    (countryNamed(typed, true) !== undefined && countryNamed(typed, true) !== countryNamed(meant, true)) ||
    isWordInUse(inspected, differing, miss) ||
    hasOwnPartner(inspected, miss)
  );
}

const isWordInUse = (where: TableColumn, word: string, { rows, meant }: NearMiss) =>
  !meant.includes(word) && (wordsOf(where).uses.get(word) ?? 0) >= rows + IN_USE;

/** Another first letter, last letter or sign often makes another word, as in Cannes and Vannes, or Cristina and Cristian. */
function judged({ table, column }: Inspected, { typed, meant, meantRows, kind, at }: NearMiss): Fault {
  const isAtEdge = /^\P{L}?$/u.test(meant[at - 1] ?? "") || /^\P{L}?$/u.test(meant[at + 1] ?? "");
  const isShort =
    (/\p{L}*$/u.exec(meant.slice(0, at))?.[0].length ?? 0) +
      (/^\p{L}*/u.exec(meant.slice(at))?.[0].length ?? 0) <
    LONG_WORD;
  const isEnding =
    /^\P{L}?$/u.test((kind === "insertion" ? typed : meant)[at + 1] ?? "") &&
    /[aeos?]/i.test((kind === "insertion" ? typed : meant)[at]);
  const isOtherWord =
    column.role === "name"
      ? isAtEdge || isShort || kind === "substitution"
      : isEnding || (isAtEdge && kind === "substitution");
  const mayBeWord =
    kind === "swap"
      ? column.role === "name" && /^\p{L}+$/u.test(meant) && at + 2 === meant.length
      : isOtherWord || (kind === "several" && column.role !== "category");
  if ((mayBeWord || meant.length < SHORTEST_MEANT) && !isCareless(table)) return { standing: "note" };
  const isClear =
    (kind !== "several" || meant.length >= LONG_TEXT) &&
    vocabularyOf({ table, column }).isClearly(typed, { text: meant, rows: meantRows });
  return { suggestion: likely(isClear ? meant : undefined) };
}

/**
 * A doubtful near miss counts if its class of typo is frequent in the column, and it is no commoner than such a
 * typo would be.
 */
function likelyTypos({ table, column }: Inspected): NearMiss[] {
  const { present, majorityType, role } = column;
  const misses = nearMissesIn({ table, column });
  const columnHabits = habitsIn(misses, Math.max(CARELESS_TYPOS, misses.length / 10));
  const habits = new Set([
    ...columnHabits,
    ...(majorityType === "text" || role === "date" ? habitsOf(table) : []),
  ]);
  const typoRate = sum(misses.map(({ rows }) => rows)) / present;

  return misses.filter((miss) => {
    const { kind, rows, meant, meantRows, isPlain } = miss;
    if (isPlain) {
      const isSeldom = kind === "style" || rows <= Math.max(SELDOM.rows, meantRows / SELDOM.rarer);
      return columnHabits.size > 0 || (rows * RARER <= meantRows && isSeldom);
    }
    if (habits.has(habitOf(miss))) {
      const times = kind === "substitution" ? BY_HABIT.substitution : BY_HABIT.edit;
      // The shorter a value, the fewer the typos that it can have, and the more often each of them comes.
      return rows <= BY_HABIT.spareRows + (meantRows * typoRate * times) / meant.length;
    }
    const isNearlyConstant = majorityType === "text" && meantRows >= NEARLY_CONSTANT * present;
    return isNearlyConstant && (kind === "swap" || kind === "insertion");
  });
}
