import { indices } from "../../basics/indices.ts";
import type { Detection } from "../../findings/detection.ts";
import { DAY } from "../../parse/calendar.ts";
import { namesCode, namesId } from "../../profile/names.ts";
import type { ColumnProfile, Profile } from "../../profile/profile.ts";
import { idsOf, isContact, isRowNumber, keyOf } from "../../profile/structure.ts";
import { codesWithAtLeast, type Grouping, groupingOf, rowsWith } from "../../table/column.ts";
import { combine, groupRows } from "../../table/combine.ts";
import { NULL } from "../../table/string-dictionary.ts";
import type { Context } from "../layer.ts";
import { isCareless } from "../values/near-misses.ts";
import { detectDuplicates } from "./detect.ts";
import { type Duplicates, equalRows } from "./exact.ts";
import { TOO_OFTEN } from "./repeats.ts";

/** The outline of two decimals in one cell. */
const COORDINATES = /0\.0+\D+0+\.0/;
/** The share of an identifier's values that occur once, from which any repeat is a fault. */
const STRICTLY_UNIQUE = 0.98;
/** Shorter codes are too few to be unique by design. */
const SHORTEST_OFFICIAL = 4;
/** So many numbers that recur are those of cases or lots with several rows, unless they are the table's only ids. */
const MANY_REPEATS = 15;
const MIN_PERIODS = 4;
const MIN_DATES = 30;
const SINGLE_DATES = 0.92;

/** Keys that different rows share. `copies` are already reported as repeated rows. */
export function repeatedKeys({ table, claims }: Context, copies: ReadonlySet<number>) {
  const cleanOf = (column: ColumnProfile): Grouping => {
    const codes = claims.clean(column).codes.slice();
    for (const row of copies) codes[row] = NULL;
    return groupingOf(codes, column.counts.length);
  };
  const ids = idsOf(table);
  const columns = table.columns.filter(
    (column) => column.role === "identifier" || ids.includes(column) || isCalendar(column),
  );
  const detections = columns
    .filter(({ distinct, nulls }) => distinct < table.rows - nulls)
    .flatMap((column) => repeatsIn(table, column, cleanOf(column)));

  const key = ids.length === 0 && table.rows >= MIN_DATES ? keyOf(table) : [];
  if (key.length < 2 || !isPanel(table, key)) return { detections: oncePerGroups(detections), columns };
  const found = equalRows([key.map(cleanOf).reduce(combine)]);
  return {
    detections: [...detections, ...detectDuplicates(found, { kind: "key", columns: key })],
    columns: [...columns, ...key],
  };
}

function repeatsIn(table: Profile, column: ColumnProfile, { codes, counts }: Grouping): Detection[] {
  const { length: unused } = indices(counts.length, (code) => code === NULL || counts[code] === 0);
  const repeated = codesWithAtLeast({ counts }, 2);
  const isDirty = isCareless(table);
  const isSeldom = repeated.length <= Math.max(1, (1 - STRICTLY_UNIQUE) * (counts.length - unused));
  const isStrict = isSeldom && canBeKey(column) && (isOnEveryRow(column) || namesCode(column.name));
  const least = isStrict ? 2 : TOO_OFTEN;
  const rows = rowsWith(
    { codes, counts },
    repeated.filter((code) => counts[code] >= least),
  );
  const found = { rows, groups: groupRows([{ codes, counts }], rows).codes };
  if (!isStrict && (isContact(column) || hasOwners(table, column, found))) return [];
  // Beside a sound key, another column that is nearly unique may be so by chance.
  const [first] = idsOf(table);
  const isOfficial =
    namesCode(column.name) && column.majorityType === "text" && column.texts.lengthAt(1) >= SHORTEST_OFFICIAL;
  const isTheKey =
    isStrict &&
    !isContact(column) &&
    (repeated.length < MANY_REPEATS || (namesId(column.name) && idsOf(table).every((id) => id === column))) &&
    (column === first ||
      column === table.columns[0] ||
      (column.role === "date" && (first === undefined || isRowNumber(first))) ||
      isOfficial ||
      (namesId(column.name) && first === undefined));
  return detectDuplicates(found, { kind: "key", columns: [column] }).map((detection) =>
    isTheKey || isDirty ? detection : { ...detection, standing: "note" },
  );
}

/** Rows that share a value and also agree in a varied column refer to one thing, as the lines of an invoice do. */
function hasOwners({ columns }: Profile, column: ColumnProfile, { rows, groups }: Duplicates): boolean {
  const firstRow = new Map<number, number>();
  for (const [at, row] of rows.entries()) if (!firstRow.has(groups[at])) firstRow.set(groups[at], row);
  return columns.some((other) => {
    const agreeing = rows.filter(
      (row, at) =>
        other.codes[row] === other.codes[firstRow.get(groups[at]) ?? row] && other.codes[row] !== NULL,
    );
    return other !== column && other.distinct >= column.distinct / 4 && agreeing.length >= 0.8 * rows.length;
  });
}

/** Several ids that the same rows share are one fact. */
const oncePerGroups = (detections: Detection[]) =>
  [
    ...new Map(detections.toReversed().map((detection) => [detection.flags.rows.join(), detection])).values(),
  ].reverse();

const isOnEveryRow = ({ nulls, codes }: ColumnProfile) => nulls <= (1 - STRICTLY_UNIQUE) * codes.length;

/** Dates are a key where they are on most days of their period. Coordinates are merely seldom shared. */
function canBeKey({ role, statistics, distinct, outlines }: ColumnProfile): boolean {
  if (role === "date") return statistics !== undefined && distinct >= (statistics.q3 - statistics.q1) / DAY;
  return !COORDINATES.test(outlines.texts.at(1));
}

/** A column in which nearly every date stands once is the key of a series. */
function isCalendar({ majorityType, counts, distinct }: ColumnProfile): boolean {
  if (majorityType !== "date" || distinct < MIN_DATES) return false;
  return counts.filter((count, code) => code !== NULL && count === 1).length >= SINGLE_DATES * distinct;
}

/** Most combinations occur, as those of countries and years do, so that they cannot be unique by chance. */
const isPanel = ({ rows }: Profile, key: readonly ColumnProfile[]) =>
  key.some(({ role, distinct }) => (role === "date" || role === "year") && distinct >= MIN_PERIODS) &&
  key.reduce((combinations, { distinct }) => combinations * distinct, 1) <= 2 * rows;
