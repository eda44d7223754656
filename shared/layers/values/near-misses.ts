import { evenSample } from "../../basics/indices.ts";
import { countBy, sum } from "../../basics/lists.ts";
import { editDistance } from "../../parse/distance.ts";
import { rowsIn } from "../../profile/basic.ts";
import type { ColumnProfile, Profile } from "../../profile/profile.ts";
import { codesWhere, codesWithAtLeast } from "../../table/column.ts";
import { codesByCount, commonestCodes } from "../../table/commonest.ts";
import type { TableColumn } from "./fault.ts";
import { isPlainTypo, type Typo, typoBetween } from "./typo.ts";
import { vocabularyOf } from "./vocabulary.ts";

// Frequency-based spelling correction: a rare value one edit from a much commoner one is probably a typo of it.

/** A near miss is at least this many times rarer than the value that it misses. */
const RARER = 3;
const MIN_MEANT = 5;
/** In a column of numbers or dates one value is always a typo away from another, so only a dominant one counts. */
const DOMINANT_SHARE = 0.2;
/** A long list of rare values is judged on a sample first, since most such lists are simply long. */
const SAMPLED_VALUES = 600;
/** Among many rare values, some lie near a common one by chance. Typos show as a far larger share than that. */
const MIN_NEAR_SHARE = 0.3;
/** Where the common values of a long list hold fewer of its rows than this, they are common by chance. */
const MIN_COMMON_SHARE = 0.02;
/** A count that fewer values than this are expected to have is no chance. */
const LEAST_EXPECTED = 0.001;
const FEW_VALUES = 30;
/**
 * A column is crowded if this share of its commonest values, up to a share of its rows, are one edit from
 * another.
 */
const CROWD = { least: 10, most: 100, ofRows: 0.7, share: 0.25 };

export interface NearMiss extends Typo {
  code: number;
  typed: string;
  rows: number;
  meant: string;
  meantCode: number;
  meantRows: number;
  isPlain: boolean;
}

/**
 * A column's rare values that are one typo away from a commoner one. In an open vocabulary, such as surnames,
 * that proves nothing, and only those are given that differ in case, accents or punctuation.
 */
export const nearMissesIn = ({ table, column }: TableColumn): NearMiss[] =>
  table.cache.ofColumn(column, "near misses", () => findNearMisses({ table, column }));

function findNearMisses({ table, column }: TableColumn): NearMiss[] {
  const { counts, majorityType, values, role, present, distinct } = column;
  if (role === "identifier" || majorityType === "boolean") return [];
  const isTyped = majorityType !== "text";
  const most = mostRows(counts, values);
  const minMeant = Math.max(MIN_MEANT, isTyped ? DOMINANT_SHARE * present : 0);
  if (most < minMeant) return [];

  const among = (codes: Int32Array) =>
    [...codes].flatMap((code) => nearMiss({ table, column }, code, minMeant) ?? []);
  const rare = codesWhere(column, (code) => counts[code] * RARER <= most);
  const commonRows = rowsIn(column, codesWithAtLeast(column, minMeant));
  if (rare.length > SAMPLED_VALUES && (commonRows < MIN_COMMON_SHARE * present || isByChance(column, most)))
    return [];
  const sample = evenSample(rare, SAMPLED_VALUES).filter(
    (code) => counts[code] <= Math.max(2, present / 200),
  );
  const sampled = among(sample);
  const isClosed =
    distinct <= FEW_VALUES || (sampled.length >= MIN_NEAR_SHARE * sample.length && !isCrowded(column));
  const isTelling = (miss: NearMiss) => isClosed || miss.kind === "style" || isTellingSwap(miss);
  return rare.length <= SAMPLED_VALUES || sampled.some((miss) => miss.isPlain && isTelling(miss))
    ? among(rare).filter(isTelling)
    : [];
}

/** Those of the commonest value that is not invalid. */
function mostRows(counts: Int32Array, values: Float64Array): number {
  let most = 0;
  for (let code = 1; code < counts.length; code++)
    if (counts[code] > most && (code >= values.length || !Number.isNaN(values[code]))) most = counts[code];
  return most;
}

/** Whether random draws from a list would give a value so many rows. Those that came once and twice give Poisson's mean. */
function isByChance(column: ColumnProfile, rows: number): boolean {
  const [, once, twice] = codesByCount(column.counts);
  const mean = Math.min((2 * twice) / once, column.present / column.distinct);
  let expected = once;
  for (let times = 2; times <= rows && expected >= LEAST_EXPECTED; times++) expected *= mean / times;
  return expected >= LEAST_EXPECTED;
}

/** Two real words of some length hardly ever differ by a swap. */
const isTellingSwap = ({ kind, meant, rows, meantRows, isPlain }: NearMiss) =>
  kind === "swap" && isPlain && meant.length >= 8 && meantRows >= 10 * rows;

/** Where even the commonest words are a typo apart, as short names are, a rare one that is proves nothing. */
function isCrowded({ texts, counts, present, majorityType }: ColumnProfile): boolean {
  let covered = 0;
  const commonest = commonestCodes(counts, CROWD.most).filter((code) => {
    covered += counts[code];
    return covered <= CROWD.ofRows * present;
  });
  const areNeighbours = (a: number, b: number) => {
    const [one, other] = [texts.at(a), texts.at(b)];
    const isEven = Math.max(counts[a], counts[b]) < RARER * Math.min(counts[a], counts[b]);
    return isEven && editDistance(one, other, 1) === 1 && isPlainTypo(one, other, typoBetween(one, other));
  };
  const crowded = commonest.filter((code) => commonest.some((other) => areNeighbours(code, other)));
  const isOfWords = majorityType === "text" && commonest.every((code) => !/\d/.test(texts.at(code)));
  return isOfWords && commonest.length >= CROWD.least && crowded.length >= CROWD.share * commonest.length;
}

function nearMiss({ table, column }: TableColumn, code: number, minMeant: number): NearMiss | undefined {
  const [typed, rows] = [column.texts.at(code), column.counts[code]];
  const near = vocabularyOf({ table, column }).nearest(typed, Math.max(minMeant, RARER * rows));
  if (!near) return undefined;
  const typo = typoBetween(typed, near.text);
  // An invalid value is reported as such, but it is also evidence of how its column was typed.
  const isPlain =
    column.majorityType === "text" ? isPlainTypo(typed, near.text, typo) : Number.isNaN(column.values[code]);
  return {
    ...typo,
    code,
    typed,
    rows,
    meant: near.text,
    meantCode: near.code ?? 0,
    meantRows: near.rows,
    isPlain,
  };
}

/**
 * The class of a typo. Substitutions are classed by the new character, since valid values often differ by one
 * substitution too.
 */
export const habitOf = ({ kind, typed, at }: NearMiss): string =>
  kind === "substitution" ? `to ${typed[at]}` : "edit";

/** The kinds of typo that come at least so often among some plain ones. */
export function habitsIn(misses: readonly NearMiss[], least: number): Set<string> {
  const plain = misses.filter(({ isPlain, kind }) => isPlain && kind !== "style");
  return new Set(
    countBy(plain, habitOf).flatMap(([habit, typos]) =>
      typos >= Math.max(least, plain.length / 5) ? habit : [],
    ),
  );
}

/** A table has habits from so many different typos, and so many for each of its rows. */
const TABLE_HABIT = { typos: 20, perRow: 0.03 };

/** In more rows than this the same typos recur, and few new ones come. */
const SATURATING_ROWS = 10_000;

/** The classes of typo that are frequent in the whole table. What is clear in one column is likely in the others. */
export const habitsOf = (table: Profile): Set<string> =>
  table.cache.get(table, "typo habits", () => {
    const typos = table.columns
      .flatMap((column) => nearMissesIn({ table, column }))
      .filter(({ isPlain, kind }) => isPlain && kind !== "style");
    const areFrequent =
      typos.length >= TABLE_HABIT.perRow * Math.min(table.rows, SATURATING_ROWS) &&
      sum(typos.map(({ rows }) => rows)) >= TABLE_HABIT.perRow * table.rows;
    return habitsIn(areFrequent ? typos : [], TABLE_HABIT.typos);
  });

/** In a table that is full of typos, what would otherwise be in doubt is more likely an error than not. */
export const isCareless = (table: Profile): boolean => habitsOf(table).size > 0;
