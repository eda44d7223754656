import { sum } from "../../basics/lists.ts";
import type { FaultKind, Inspected } from "./fault.ts";
import { habitOf, habitsIn, habitsOf, type NearMiss, nearMissesIn } from "./near-misses.ts";
import { misspeltWords } from "./words.ts";

/** With this many plain typos of one kind, a column is carelessly typed. */
const CARELESS_TYPOS = 5;
/** Otherwise a typo must be this many times rarer than what was meant. */
const RARER = 5;
const NEARLY_CONSTANT = 0.9;
/** And unless it differs only in style, it has this few rows, or is this many times rarer still. */
const SELDOM = { rows: 2, rarer: 10 };
/** A typo of habit may have so many spare rows, beyond these multiples of what the column's rate of typos gives. */
const BY_HABIT = { spareRows: 3, substitution: 2, edit: 0.9 };

export const variant: FaultKind = {
  kind: "variant",
  phrase: ({ majorityType }) =>
    majorityType === "text" ? ["looks misspelt", "look misspelt"] : ["looks mistyped", "look mistyped"],
  find(inspected) {
    const whole = new Map(likelyTypos(inspected).map(({ code, meant }) => [code, meant]));
    const isTaken = (code: number) => whole.has(code) || inspected.isTaken(code);
    return new Map([...whole, ...misspeltWords({ ...inspected, isTaken })]);
  },
};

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
