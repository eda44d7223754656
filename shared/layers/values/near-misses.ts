import { memoize, tally } from "../../basics/lists.ts";
import { editDistance } from "../../parse/distance.ts";
import type { ColumnProfile, Profile } from "../../profile/profile.ts";
import { commonestCodes } from "../../profile/summary.ts";
import { codesWhere } from "../../table/column.ts";
import { isPlainSlip, type Slip, slipBetween } from "./slip.ts";
import { vocabularyOf } from "./vocabulary.ts";

/** A near miss is at least this many times rarer than the value that it misses. */
const RARER = 3;
const LEAST_MEANT = 5;
/** In a column of numbers or dates one value is always a slip away from another, so only a dominant one counts. */
const DOMINANT_SHARE = 0.2;
/** A long list of rare values is judged on a sample first, since most such lists are simply long. */
const SAMPLED_VALUES = 600;
/** Among many rare values, some lie near a common one by chance. Slips show as a far larger share than that. */
const LEAST_NEAR_SHARE = 0.3;
const FEW_VALUES = 30;
/** A column is crowded if, of its commonest values up to a share of its rows, this share have a rival. */
const CROWD = { least: 10, most: 100, ofRows: 0.7, share: 0.25 };

export interface NearMiss extends Slip {
  code: number;
  typed: string;
  rows: number;
  meant: string;
  meantRows: number;
  isPlain: boolean;
}

/**
 * A column's rare values that are one slip away from a commoner one. In an open vocabulary, such as surnames,
 * that proves nothing, and only those are given that differ in case, accents or punctuation.
 */
export const nearMissesIn = memoize((column: ColumnProfile): NearMiss[] => {
  const { counts, leaning, values, role, present, distinct } = column;
  if (role === "identifier" || leaning === "boolean") return [];
  const isTyped = leaning !== "text";
  const most = counts.reduce(
    (top, rows, code) => (rows > top && code > 0 && !Number.isNaN(values[code]) ? rows : top),
    0,
  );
  const leastMeant = Math.max(LEAST_MEANT, isTyped ? DOMINANT_SHARE * present : 0);
  if (most < leastMeant) return [];

  const among = (codes: Int32Array) => [...codes].flatMap((code) => nearMiss(column, code, leastMeant) ?? []);
  const rare = codesWhere(column, (code) => counts[code] * RARER <= most);
  const step = Math.ceil(rare.length / SAMPLED_VALUES);
  const sample = rare.filter((code, at) => at % step === 0 && counts[code] <= Math.max(2, present / 200));
  const sampled = among(sample);
  const isClosed =
    distinct <= FEW_VALUES || (sampled.length >= LEAST_NEAR_SHARE * sample.length && !isCrowded(column));
  const isTelling = (miss: NearMiss) => isClosed || miss.kind === "style";
  return step === 1 || sampled.some((miss) => miss.isPlain && isTelling(miss))
    ? among(rare).filter(isTelling)
    : [];
});

/** Where even the commonest words are a slip apart, as short names are, a rare one that is proves nothing. */
function isCrowded({ texts, counts, present, leaning }: ColumnProfile): boolean {
  let covered = 0;
  const commonest = commonestCodes(counts, CROWD.most).filter((code) => {
    covered += counts[code];
    return covered <= CROWD.ofRows * present;
  });
  const areRivals = (a: number, b: number) => {
    const [one, other] = [texts.at(a), texts.at(b)];
    const isEven = Math.max(counts[a], counts[b]) < RARER * Math.min(counts[a], counts[b]);
    return isEven && editDistance(one, other, 1) === 1 && isPlainSlip(one, other, slipBetween(one, other));
  };
  const crowded = commonest.filter((code) => commonest.some((other) => areRivals(code, other)));
  const isOfWords = leaning === "text" && commonest.every((code) => !/\d/.test(texts.at(code)));
  return isOfWords && commonest.length >= CROWD.least && crowded.length >= CROWD.share * commonest.length;
}

function nearMiss(column: ColumnProfile, code: number, leastMeant: number): NearMiss | undefined {
  const [typed, rows] = [column.texts.at(code), column.counts[code]];
  const near = vocabularyOf(column).nearest(typed, Math.max(leastMeant, RARER * rows));
  if (!near) return undefined;
  const slip = slipBetween(typed, near.text);
  // An invalid value is reported as such, but it is also evidence of how its column was typed.
  const isPlain =
    column.leaning === "text" ? isPlainSlip(typed, near.text, slip) : Number.isNaN(column.values[code]);
  return { ...slip, code, typed, rows, meant: near.text, meantRows: near.rows, isPlain };
}

/** Substitutions are told apart by the character that they put in, since real siblings differ by substitution too. */
export const habitOf = ({ kind, typed, at }: NearMiss): string =>
  kind === "substitution" ? `to ${typed[at]}` : "edit";

/** The kinds of slip that come at least so often among some plain ones. */
export function habitsIn(misses: readonly NearMiss[], least: number): Set<string> {
  const plain = misses.filter(({ isPlain, kind }) => isPlain && kind !== "style");
  return new Set(
    tally(plain, habitOf).flatMap(([habit, slips]) =>
      slips >= Math.max(least, plain.length / 5) ? habit : [],
    ),
  );
}

const TABLE_HABIT = 20;

/** How the table as a whole is mistyped, if it is. What shows plainly in one column is likely in the others too. */
export const habitsOf = memoize(({ columns }: Profile) =>
  habitsIn(columns.flatMap(nearMissesIn), TABLE_HABIT),
);
