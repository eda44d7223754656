import { maxBy, sum } from "../../basics/lists.ts";
import type { Detection } from "../../findings/detection.ts";
import type { ColumnProfile, Profile } from "../../profile/profile.ts";
import { type Grouping, groupingOf, pairsAlike, selectRows, take } from "../../table/column.ts";
import { NULL } from "../../table/string-dictionary.ts";
import type { Context } from "../layer.ts";
import { detectDuplicates } from "./detect.ts";
import type { Duplicates } from "./exact.ts";
import { comparable, equalRows, rowsWithoutSingles } from "./exact.ts";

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
/** Two or three rows may rightly share a value, as a household does its phone. */
export const TOO_OFTEN = 5;
const USUAL_REPEATS = { sets: 30, share: 0.01 };
const MIN_THINGS = 20;

/** Whole rows that occur more than once, where rows are meant to differ. */
export function repeatedRows({ table }: Context): { detections: Detection[]; copies: Set<number> } {
  const { columns } = table;
  const found = copiedRows(table);
  const [sets, copies] = [new Set<number>(), new Set<number>()];
  for (const [at, set] of found.groups.entries()) {
    if (sets.has(set)) copies.add(found.rows[at]);
    else sets.add(set);
  }

  if (copies.size === 0) return { detections: [], copies };

  const hasIdentifier = columns.some(({ role }) => role === "identifier");
  const pairs = (table.rows * (table.rows - 1)) / 2;
  // With an identifier, no copy is by chance.
  const byChance = hasIdentifier
    ? 0
    : columns.reduce(
        (expected, column) => expected * chanceOfMatch(isFolded(column) ? comparable(column) : column),
        pairs,
      );
  const { counts: sizes } = groupingOf(found.groups, sets.size + 1);
  const inEvenSets = sum(sizes.filter((size) => size % 2 === 0));
  const isNarrow = columns.length <= TWICE_OVER.narrowColumns;
  const isTwiceOver =
    inEvenSets >= TWICE_OVER.inEvenSets * table.rows &&
    copies.size <= TWICE_OVER.maxCopies * table.rows &&
    sets.size >= (isNarrow ? TWICE_OVER.minSetsIfNarrow : TWICE_OVER.minSets);
  const isBeyondChance = byChance <= MAX_BY_CHANCE * copies.size;
  const isException = copies.size <= MAX_REPEATED * table.rows || byChance <= MAX_BY_CHANCE ** 2;
  const isFault =
    isTwiceOver || hasIdentifier || isListOfThings(table, copies) || (isBeyondChance && isException);
  if (!isFault && !isBeyondChance) return { detections: [], copies };
  const detections = detectDuplicates(found, { kind: "exact", columns: table.columns, isWholeRow: true });
  // In a ledger without ids, like lines of one document recur all over. A load that was repeated makes one block.
  const isLedger = !hasIdentifier && table.columns.some(({ role }) => role === "measurement");
  const isBlock = [...copies].filter((row) => copies.has(row - 1)).length >= 0.8 * copies.size;
  // Rows that lack what tells the others apart may be different things that are not described yet.
  const telling = maxBy(table.columns, ({ distinct }) => distinct) ?? table.columns[0];
  const areUnnamed = found.rows.every((row) => telling.codes[row] === NULL);
  const areUsual =
    isLedger &&
    !isTwiceOver &&
    !isBlock &&
    sets.size > Math.max(USUAL_REPEATS.sets, USUAL_REPEATS.share * table.rows);
  return {
    detections: detections.map((detection) => ({
      ...detection,
      isFatal: isTwiceOver || undefined,
      standing: !isFault || areUsual || areUnnamed ? "note" : undefined,
    })),
    copies,
  };
}

const isFolded = ({ majorityType, distinct }: ColumnProfile) =>
  majorityType === "text" && distinct <= MAX_FOLDED;

/** The columns that are compared as they stand go first, so that few texts of the others need folding. */
function copiedRows({ columns, rows }: Profile): Duplicates {
  const suspects = rowsWithoutSingles(
    columns.filter((column) => !isFolded(column)),
    rows,
  );
  const found = equalRows(
    columns.map((column) =>
      isFolded(column)
        ? comparable(selectRows(column, suspects))
        : groupingOf(take(suspects, column.codes), column.counts.length),
    ),
  );
  return { ...found, rows: take(found.rows, suspects) };
}

/** Without its copies it names each thing once, and has no amounts or dates by which a thing could recur as an event. */
function isListOfThings({ columns, rows }: Profile, copies: ReadonlySet<number>): boolean {
  const distinct = rows - copies.size;
  const isEventful = columns.some(({ role }) => role === "measurement" || role === "date");
  const names = columns.filter((column) => column.majorityType === "text" && column.distinct >= distinct / 2);
  return !isEventful && columns.length >= 3 && distinct >= MIN_THINGS && names.length > 0;
}

const chanceOfMatch = ({ counts, codes }: Grouping) => pairsAlike(counts) / codes.length ** 2;

/** Whether the row's id is so common that it is a placeholder, or is reported as a repeated key. */
export const hasOverusedId = ({ columns }: Profile, row: number): boolean =>
  columns.some(
    ({ role, codes, counts }) =>
      role === "identifier" && codes[row] !== NULL && counts[codes[row]] >= TOO_OFTEN,
  );
