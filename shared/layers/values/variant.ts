import { sum } from "../../basics/lists.ts";
import type { FaultKind, Inspected } from "./fault.ts";
import { habitOf, habitsIn, habitsOf, type NearMiss, nearMissesIn } from "./near-misses.ts";
import { misspeltWords } from "./words.ts";

/** With this many plain slips of one kind, a column is carelessly typed. */
const CARELESS_SLIPS = 5;
/** Otherwise a slip must be this many times rarer than what was meant. */
const RARER = 5;
const NEARLY_CONSTANT = 0.9;
/** And unless it differs only in style, it has this few rows, or is this many times rarer still. */
const SELDOM = { rows: 2, rarer: 10 };
/** A slip of habit may have so many spare rows, beyond these multiples of what the column's rate of slips gives. */
const BY_HABIT = { spareRows: 3, substitution: 2, edit: 0.9 };

export const variant: FaultKind = {
  kind: "variant",
  claim: ({ leaning }) =>
    leaning === "text" ? ["looks misspelt", "look misspelt"] : ["looks mistyped", "look mistyped"],
  find(inspected) {
    const whole = new Map(likelySlips(inspected).map(({ code, meant }) => [code, meant]));
    const isTaken = (code: number) => whole.has(code) || inspected.isTaken(code);
    return new Map([...whole, ...misspeltWords({ ...inspected, isTaken })]);
  },
};

/** A doubtful near miss counts where plain slips of its kind abound, and it is no commoner than a slip would be. */
function likelySlips({ table, column }: Inspected): NearMiss[] {
  const { present, leaning, role } = column;
  const misses = nearMissesIn(column);
  const own = habitsIn(misses, Math.max(CARELESS_SLIPS, misses.length / 10));
  const habits = new Set([...own, ...(leaning === "text" || role === "date" ? habitsOf(table) : [])]);
  const slipRate = sum(misses.map(({ rows }) => rows)) / present;

  return misses.filter((miss) => {
    const { kind, rows, meant, meantRows, isPlain } = miss;
    if (isPlain) {
      const isSeldom = kind === "style" || rows <= Math.max(SELDOM.rows, meantRows / SELDOM.rarer);
      return own.size > 0 || (rows * RARER <= meantRows && isSeldom);
    }
    if (habits.has(habitOf(miss))) {
      const times = kind === "substitution" ? BY_HABIT.substitution : BY_HABIT.edit;
      // The shorter a value, the fewer the slips that it can have, and the more often each of them comes.
      return rows <= BY_HABIT.spareRows + (meantRows * slipRate * times) / meant.length;
    }
    const isNearlyConstant = leaning === "text" && meantRows >= NEARLY_CONSTANT * present;
    return isNearlyConstant && (kind === "swap" || kind === "insertion");
  });
}
