import { indices } from "../../basics/indices.ts";
import { sum } from "../../basics/lists.ts";
import type { Detection } from "../../findings/detection.ts";
import { DAY } from "../../parse/calendar.ts";
import type { ColumnProfile, Profile } from "../../profile/profile.ts";
import { type Grouping, groupingOf } from "../../table/column.ts";
import { NULL } from "../../table/string-dictionary.ts";
import type { Context } from "../layer.ts";
import { detectDuplicates } from "./detect.ts";
import { comparable, equalRows } from "./exact.ts";

/** Folding a column costs a pass over its texts. One with more of them than this is compared as it stands. */
const MAX_FOLDED = 50_000;
/** Without an identifier, equal rows are a fault only if they are far more than chance gives, and yet the exception. */
const MAX_BY_CHANCE = 0.01;
const MAX_REPEATED = 0.1;
/** A file was loaded twice if nearly all its rows are in sets of even size, and those sets are neither few nor large. */
const TWICE_OVER = {
  inEvenSets: 0.9,
  maxCopies: 0.7,
  minSets: 3,
  minSetsIfNarrow: 10,
  narrowColumns: 2,
};
/** The outline of two decimals in one cell. */
const COORDINATES = /0\.0+\D+0+\.0/;
/** The share of an identifier's values that occur once, from which any repeat is a fault. */
const STRICTLY_UNIQUE = 0.98;
/** Below it, two or three rows may rightly share a value, as a household does its phone. */
const TOO_OFTEN = 5;
const MIN_DATES = 30;
const SINGLE_DATES = 0.92;

/** Whole rows that occur more than once, where rows are meant to differ. */
export function repeatedRows({ table }: Context): { detections: Detection[]; copies: Set<number> } {
  const columns = table.columns.map((column) =>
    column.majorityType === "text" && column.distinct <= MAX_FOLDED ? comparable(column) : column,
  );
  const found = equalRows(columns);
  const [sets, copies] = [new Set<number>(), new Set<number>()];
  for (const [at, set] of found.groups.entries()) {
    if (sets.has(set)) copies.add(found.rows[at]);
    else sets.add(set);
  }

  const pairs = (table.rows * (table.rows - 1)) / 2;
  const byChance = columns.reduce((expected, column) => expected * chanceOfMatch(column), pairs);
  const { counts: sizes } = groupingOf(found.groups, sets.size + 1);
  const inEvenSets = sum(sizes.filter((size) => size % 2 === 0));
  const isNarrow = columns.length <= TWICE_OVER.narrowColumns;
  const isTwiceOver =
    inEvenSets >= TWICE_OVER.inEvenSets * table.rows &&
    copies.size <= TWICE_OVER.maxCopies * table.rows &&
    sets.size >= (isNarrow ? TWICE_OVER.minSetsIfNarrow : TWICE_OVER.minSets);
  const hasIdentifier = table.columns.some(({ role }) => role === "identifier");
  const isBeyondChance = byChance <= MAX_BY_CHANCE * copies.size;
  const isException = copies.size <= MAX_REPEATED * table.rows || byChance <= MAX_BY_CHANCE ** 2;
  const isFault = isTwiceOver || hasIdentifier || (isBeyondChance && isException);
  if (!isFault) return { detections: [], copies };
  const detections = detectDuplicates(found, { kind: "exact", columns: table.columns, isWholeRow: true });
  return {
    detections: detections.map((detection) => ({ ...detection, isFatal: isTwiceOver || undefined })),
    copies,
  };
}

function chanceOfMatch({ counts, codes }: Grouping): number {
  let chance = 0;
  for (const count of counts) chance += (count / codes.length) ** 2;
  return chance;
}

/** Whether the row's id is so common that it is a placeholder, or is reported as a repeated key. */
export const hasOverusedId = ({ columns }: Profile, row: number): boolean =>
  columns.some(
    ({ role, codes, counts }) =>
      role === "identifier" && codes[row] !== NULL && counts[codes[row]] >= TOO_OFTEN,
  );

/** Values of an identifier that different rows share. `copies` are already reported as repeated rows. */
export function repeatedKeys({ table, claims }: Context, copies: ReadonlySet<number>) {
  const columns = table.columns.filter((column) => column.role === "identifier" || isCalendar(column));
  const detections: Detection[] = [];
  for (const column of columns.filter(({ distinct, nulls }) => distinct < table.rows - nulls)) {
    const codes = claims.clean(column).codes.slice();
    for (const row of copies) codes[row] = NULL;
    const { counts } = groupingOf(codes, column.counts.length);
    const used = indices(counts.length, (code) => code !== NULL && counts[code] > 0);
    const repeated = used.filter((code) => counts[code] > 1).length;
    const isStrict = repeated <= Math.max(1, (1 - STRICTLY_UNIQUE) * used.length) && isKey(column);
    const least = isStrict ? 2 : TOO_OFTEN;
    const suspects = groupingOf(
      codes.map((code) => (counts[code] >= least ? code : NULL)),
      counts.length,
    );
    const found = equalRows([suspects]);
    detections.push(...detectDuplicates(found, { kind: "key", columns: [column] }));
  }
  return { detections, columns };
}

/** A key is on every row; among dates, on most days of its period. Coordinates and the like are merely seldom shared. */
function isKey({ nulls, codes, role, statistics, distinct, outlines }: ColumnProfile): boolean {
  if (nulls > (1 - STRICTLY_UNIQUE) * codes.length) return false;
  if (role === "date") return statistics !== undefined && distinct >= (statistics.q3 - statistics.q1) / DAY;
  return !COORDINATES.test(outlines.texts.at(1));
}

/** A column in which nearly every date stands once is the key of a series. */
function isCalendar({ majorityType, counts, distinct }: ColumnProfile): boolean {
  if (majorityType !== "date" || distinct < MIN_DATES) return false;
  return counts.filter((count, code) => code !== NULL && count === 1).length >= SINGLE_DATES * distinct;
}
