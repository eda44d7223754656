import { indices } from "../basics/indices.ts";
import { maxBy, median } from "../basics/lists.ts";
import { codesWhere, type Grouping } from "../table/column.ts";
import { groupRows, oneGroup, rowsByGroup } from "../table/combine.ts";
import { NULL } from "../table/string-dictionary.ts";
import { namesCode, namesId } from "./names.ts";
import type { ColumnProfile, Profile } from "./profile.ts";

// What a row of the table is, worked out once for every layer. Each part is computed when it is first asked for.

/** A key may be missing or repeated in this share of the rows, which are then faults. */
const MAX_FLAWED = 0.02;
const MIN_ROWS = 10;
/** Keys of several columns are sought among so many columns, and tried on so many rows before all. */
const [KEY_CANDIDATES, TRIED_ROWS] = [8, 5000];
const MIN_SERIES_LENGTH = 8;

/** Points in time, one for each value of `by` if there is such a column. */
export interface Series {
  time: ColumnProfile;
  by?: ColumnProfile;
}

const isFilled = ({ present, codes }: ColumnProfile) => present >= (1 - MAX_FLAWED) * codes.length;

const isTime = ({ role, majorityType }: ColumnProfile) =>
  role === "year" || (role === "date" && majorityType !== "time");

/** Whether the column's values are single words, as ids are even where they have no digits. */
function isWordless({ outlines, present }: ColumnProfile): boolean {
  let spaced = 0;
  for (let outline = 1; outline < outlines.texts.size && spaced <= present / 10; outline++)
    if (outlines.texts.bytesAt(outline).includes(0x20)) spaced += outlines.counts[outline];
  return spaced <= present / 10;
}

/** Phones and addresses of the web or of mail belong to an owner, who may have many rows. */
export const isContact = ({ kind }: ColumnProfile): boolean =>
  kind === "phone" || kind === "url" || kind === "email";

/** The columns that tell nearly every row apart by themselves, the likeliest key first. */
export const idsOf = (table: Profile): ColumnProfile[] =>
  table.cache.get(table, "ids", () =>
    table.columns
      .filter((column) => {
        const { role, distinct, name } = column;
        if (!isFilled(column) || distinct < (1 - MAX_FLAWED) * table.rows || isContact(column)) return false;
        if (table.rows < MIN_ROWS)
          return distinct === table.rows && (namesCode(name) || role === "identifier");
        return role === "identifier" || role === "code" || (role === "name" && isWordless(column));
      })
      .sort((a, b) => Number(namesId(b.name)) - Number(namesId(a.name))),
  );

/** Whether ids merely count the rows, and so say nothing of what a row describes. */
export function isRowNumber({ texts, codes }: ColumnProfile): boolean {
  const numbers = Array.from(codes.subarray(0, TRIED_ROWS), (code) => /^(\D*)(\d+)$/.exec(texts.at(code)));
  const values = numbers
    .flatMap((found) => (found && found[1] === numbers[0]?.[1] ? Number(found[2]) : []))
    .sort((a, b) => a - b);
  const range =
    (values[values.length - 1] - values[0]) *
    (numbers.length / codes.length) ** Number(codes.length > TRIED_ROWS);
  return values.length >= 0.98 * numbers.length && range <= 2 * values.length;
}

function surplusOf(columns: readonly Grouping[], rows: Int32Array): number {
  return rows.length - (groupRows(columns, rows).counts.length - 1);
}

function isNearlyKey(columns: readonly ColumnProfile[], rows: number): boolean {
  if (columns.reduce((product, { counts }) => product * counts.length, 1) < rows) return false;
  const isUniqueIn = (some: number) => surplusOf(columns, indices(some)) <= MAX_FLAWED * some;
  return (rows <= TRIED_ROWS || isUniqueIn(TRIED_ROWS)) && isUniqueIn(rows);
}

const partsOfKeys = ({ columns }: Profile) =>
  columns
    .filter((column) => column.role !== "prose" && column.distinct > 1 && isFilled(column))
    .filter(
      ({ role, majorityType, distinct }) =>
        role !== "measurement" || (majorityType === "integer" && distinct <= 100),
    )
    .slice(0, KEY_CANDIDATES);

/** The one to three columns that identify a row, but for a few faults. Empty if there are none. */
export const keyOf = (table: Profile): ColumnProfile[] => table.cache.get(table, "key", () => findKey(table));

function findKey(table: Profile): ColumnProfile[] {
  const [id] = idsOf(table);
  if (id) return [id];
  const parts = partsOfKeys(table);
  const pairs = parts.flatMap((first, at) => parts.slice(at + 1).map((second) => [first, second]));
  const triples = pairs.flatMap((pair) =>
    parts.slice(parts.indexOf(pair[1]) + 1).map((third) => [...pair, third]),
  );
  const tried = indices(Math.min(table.rows, TRIED_ROWS));
  let nearest: ColumnProfile[] | undefined;
  for (const candidates of [parts.map((part) => [part]), pairs, triples]) {
    const unique = candidates.filter((columns) => isNearlyKey(columns, table.rows));
    const best = maxBy(unique, (columns) => -surplusOf(columns, tried));
    // A few repeats may be faults, or a sign that one more column is needed.
    if (best && surplusOf(best, indices(table.rows)) === 0) return best;
    if (nearest) break;
    nearest = best;
  }
  return nearest ?? [];
}

/** Where each row is a point in time of one thing, or of one of several. */
export const seriesIn = (table: Profile): Series | undefined =>
  table.cache.get(table, "series", () => findSeries(table));

function findSeries(table: Profile): Series | undefined {
  const parts = partsOfKeys(table);
  const times = parts.filter(isTime).filter(({ distinct }) => distinct >= MIN_SERIES_LENGTH);
  const single = times.find((time) => isNearlyKey([time], table.rows));
  if (single) return { time: single };
  const isOwner = ({ counts, distinct }: ColumnProfile) =>
    distinct * MIN_SERIES_LENGTH <= table.rows && median(counts.subarray(NULL + 1)) >= MIN_SERIES_LENGTH;
  for (const time of times) {
    // Orders are nearly unique by their time and customer too, but there most pairs never occur.
    const isDense = (by: ColumnProfile) => 4 * table.rows >= by.distinct * time.distinct;
    const by = parts.find(
      (part) => !isTime(part) && isDense(part) && isOwner(part) && isNearlyKey([time, part], table.rows),
    );
    if (by) return { time, by };
  }
  return undefined;
}

/** Whether two columns say the same thing, as a code and its name do: nearly every value of each has one partner. */
export function sayTheSame(one: ColumnProfile, other: ColumnProfile): boolean {
  const [fewer, more] = [one.distinct, other.distinct].sort((a, b) => a - b);
  if (one === other || fewer < 2 || more > 1.1 * fewer + 2) return false;
  const rows = indices(Math.min(one.codes.length, 10 * TRIED_ROWS));
  const [ofOne, ofOther, ofBoth] = [[one], [other], [one, other]].map(
    (columns) => groupRows(columns, rows).counts.length - 1,
  );
  return ofBoth <= 1.05 * Math.min(ofOne, ofOther) + 1;
}

/** The rows of each series, in the order of time. */
export const rowsBySeries = (
  table: Profile,
  { time, by = oneGroup(table.rows) }: Omit<Series, "by"> & { by?: Grouping },
): Int32Array[] =>
  table.cache.get(table, "rows by series", () => {
    const { starts, rows } = rowsByGroup(by);
    const timeAt = (row: number) => time.values[time.codes[row]];
    return Array.from(codesWhere(by), (group) =>
      rows
        .subarray(starts[group], starts[group + 1])
        .filter((row) => !Number.isNaN(timeAt(row)))
        .sort((a, b) => timeAt(a) - timeAt(b)),
    );
  });
