import type { Operand } from "../../expression/operand.ts";
import type { Part } from "../../expression/part.ts";
import { DAY, HOUR } from "../../parse/calendar.ts";

/**
 * Bounds on where matches can lie, read from the form of a match expression. Every candidate is still tested by
 * the expression.
 */
export interface MatchBounds {
  /** Expressions over `a` that are equal for values that match. */
  keys: Part[][];
  /** How far from a number or timestamp its matches can be. */
  distance?(value: number): number;
  /** How many edits apart matches can be, in small letters. */
  edits?: number;
}

const NUMBER = String.raw`([\d.]+)`;
const GAP = String.raw`abs\((?:a-b|b-a)\)`;
const EITHER = String.raw`(?:[ab]|(?:lower|upper)\([ab]\))`;
const LONGEST: Record<string, number> = {
  second: 1000,
  minute: 60_000,
  hour: HOUR,
  day: DAY,
  week: 7 * DAY,
  month: 31 * DAY,
  year: 366 * DAY,
};

const FORMS: [pattern: string, bounds: (found: string[], column: Operand) => Partial<MatchBounds>][] = [
  [
    `${GAP}<=?${NUMBER}`,
    ([max], { type }) => ({ distance: () => Number(max) * (type === "date" ? DAY : 1) }),
  ],
  [
    String.raw`${GAP}<=?(?:(0\.\d+)\*(?:[ab]|abs\([ab]\))|(?:[ab]|abs\([ab]\))\*(0\.\d+))`,
    ([before, share = before]) => ({ distance: (value) => Math.abs(value) / (1 / Number(share) - 1) }),
  ],
  [
    String.raw`abs\(date_?diff\('(${Object.keys(LONGEST).join("|")})s?',(?:a,b|b,a)\)\)<=?${NUMBER}`,
    ([unit, max]) => ({ distance: () => (Number(max) + 1) * LONGEST[unit] }),
  ],
  [
    String.raw`abs\(epoch\((?:a-b|b-a|a\)-epoch\(b|b\)-epoch\(a)\)\)<=?${NUMBER}`,
    ([max]) => ({ distance: () => Number(max) * LONGEST.second }),
  ],
  [
    String.raw`(damerau_)?(?:levenshtein|editdist3)\(${EITHER},${EITHER}\)(<|<=|=)(\d+)`,
    ([swaps, operator, max]) => ({
      edits: Math.max(0, Number(max) - Number(operator === "<")) * (swaps ? 2 : 1),
    }),
  ],
];

export function boundsOf(parts: readonly Part[], column: Operand): MatchBounds {
  const conditions = conditionsOf(parts);
  const bounds: MatchBounds = { keys: conditions.flatMap(keysIn) };
  for (const condition of conditions) {
    for (const [pattern, read] of FORMS) {
      const found = new RegExp(`^${pattern}$`).exec(spell(condition).toLowerCase());
      if (found) Object.assign(bounds, read(found.slice(1), column));
    }
  }
  return bounds;
}

/** The conditions that must each be true for the whole to be. */
function conditionsOf(parts: readonly Part[]): Part[][] {
  // Under these, a condition may be false and the whole still true.
  if (splitAt(parts, /^(?:or|not|case|between|is)$/i).length > 1) return [];
  return splitAt(parts, /^and$/i).flatMap((condition) => {
    const [first] = condition;
    return condition.length === 1 && first.kind === "group" ? conditionsOf(first.parts) : [condition];
  });
}

/** In `lower(a) = lower(b)`, either way round, the side over `a`. */
function keysIn(condition: readonly Part[]): Part[][] {
  const sides = splitAt(condition, /^==?$/);
  const isKey = (side: Part[], at: number) =>
    spell(side, "a") === spell(sides[1 - at], "b") && !spell(side, "b").includes("?");
  // Under a collation, texts that differ may be equal.
  return sides.length === 2 && !/collate/i.test(spell(condition)) ? sides.filter(isKey) : [];
}

function splitAt(parts: readonly Part[], separator: RegExp): Part[][] {
  const pieces: Part[][] = [[]];
  for (const part of parts) {
    if ((part.kind === "word" || part.kind === "symbol") && separator.test(part.text)) pieces.push([]);
    else pieces[pieces.length - 1].push(part);
  }
  return pieces;
}

/** The expression without spaces, and with `?` for the masked name. */
const spell = (parts: readonly Part[], masked?: string): string =>
  parts
    .map((part) => {
      if (part.kind === "call") return `${part.text}(${part.args.map((arg) => spell(arg, masked))})`;
      if (part.kind === "group") return `(${spell(part.parts, masked)})`;
      if (part.kind === "string") return `'${encodeURIComponent(part.text)}'`;
      return part.kind === "column" && part.text.toLowerCase() === masked ? "?" : part.text;
    })
    .join("");
