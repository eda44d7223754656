import { difference, filter } from "../../basics/indices.ts";
import { timestampOf } from "../../history/naming.ts";
import { DAY } from "../../parse/calendar.ts";
import { Distribution } from "../../profile/distribution.ts";
import { isCoordinate } from "../../profile/kinds.ts";
import { namesCode, namesEnd } from "../../profile/names.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { mayBeCodes } from "../../profile/roles.ts";
import { NULL } from "../../table/string-dictionary.ts";
import type { Context } from "../layer.ts";
import { unexplained } from "../unexplained.ts";
import { isCareless } from "../values/near-misses.ts";

// Real tables have true extremes: a capital's population, the largest grant. A far value is a fault only where no tail
// that the column has could reach it, and nothing in its row accounts for it.

const YEAR = 365.25 * DAY;
/** In powers of ten past the last plausible value: the least, and so many times what the top values span. */
const ABSURD = { gap: 0.9, timesTail: 2 };
const TAIL_VALUES = 10;
const NEAR_DEGREES = 2;
/** So many far values among what may be codes are codes of another scheme. */
const SECOND_SCHEME = 8;
/** A date is absurd this many years past a run's date and past all the others, or this many times their range away. */
const ABSURD_DATE = { years: 3, timesRange: 3, minYears: 40 };
/** A row that is also at the top of another column of amounts is simply a large one, and likewise a small one. The top has room for all far rows. */
const TOP = { share: 0.01, timesFar: 1.25 };

interface Bulk {
  low: number;
  high: number;
}

/** Parts far values into faults and those that may well be real. What a row explains is neither. */
export function judgeFar(
  context: Context,
  column: ColumnProfile,
  all: Distribution,
  rows: Int32Array,
  bulk: Bulk,
) {
  const { table } = context;
  const valueAt = (row: number) => column.values[column.codes[row]];
  const isAbsurd =
    column.role === "measurement" ? absurdAmounts(column, all, bulk) : absurdDates(context, column, bulk);
  const categories = table.columns.filter(({ role }) => role === "category");
  const isDirty = isCareless(table);
  const open = isDirty ? rows : unexplained(rows, categories);
  const topShare = Math.max(TOP.share, (TOP.timesFar * rows.length) / table.rows);
  const mayBeCode =
    column.role === "measurement" &&
    column.majorityType === "integer" &&
    (namesCode(column.name) || (mayBeCodes(column) && rows.length >= SECOND_SCHEME));
  // Rows of totals lack the names that the records have.
  const mayBeTotals =
    column.role === "measurement" &&
    open.length > 1 &&
    table.columns.some(
      ({ role, nulls, codes }) =>
        role === "name" && nulls <= 2 * open.length && open.every((row) => codes[row] === NULL),
    );
  // No category accounts for an impossible date.
  const faults = filter(
    column.role === "measurement" ? open : rows,
    (row) =>
      isAbsurd(valueAt(row)) &&
      !mayBeCode &&
      !mayBeTotals &&
      !isLikeItsRow(context, column, row, valueAt(row) > bulk.high, topShare),
  );
  return isDirty
    ? { faults: rows, doubts: rows.subarray(0, 0) }
    : { faults, doubts: difference(open, faults) };
}

function absurdAmounts(
  { kind, majorityType }: ColumnProfile,
  all: Distribution,
  { low, high }: Bulk,
): (value: number) => boolean {
  // Among coordinates, one that stands at 0, or that would lie near another with the other sign.
  const isNearOne = (value: number) => all.values[all.indexOf(value - NEAR_DEGREES)] <= value + NEAR_DEGREES;
  if (isCoordinate(kind)) return (value) => value === 0 || (low * high > 0 && isNearOne(-value));
  const top = all.indexOf(high);
  const tail = Math.log10(high / all.values[Math.max(0, top - TAIL_VALUES)]);
  // A count that is mostly 1 or 2 may well reach the hundreds.
  const size = Math.max(Math.abs(low), Math.abs(high), majorityType === "integer" && low <= 1 ? 50 : 0);
  const minGap = Math.max(ABSURD.gap, ABSURD.timesTail * (Number.isFinite(tail) ? tail : 1));
  // Small amounts come in every size, so only a narrow column has ones that are too small.
  const isNarrow = low >= (majorityType === "integer" ? 100 : Number.MIN_VALUE) && high < 5 * low;
  return (value) => Math.log10(Math.abs(value) / size) >= minGap || (isNarrow && value < low / 5);
}

function absurdDates(
  { until }: Context,
  { role, name }: ColumnProfile,
  bulk: Bulk,
): (value: number) => boolean {
  const inYears = (value: number) => (role === "year" ? value : 1970 + value / YEAR);
  const [low, high, now] = [inYears(bulk.low), inYears(bulk.high), 1970 + timestampOf(until) / YEAR];
  const reach = Math.max(ABSURD_DATE.minYears, ABSURD_DATE.timesRange * (high - low));
  return (value) => {
    const year = inYears(value);
    const isFuture = !namesEnd(name) && high <= now && year > Math.max(now, high + ABSURD_DATE.years);
    return isFuture || year > high + reach || year < low - reach;
  };
}

/** Whether the row is as large, or as small, in another column of amounts. */
function isLikeItsRow(
  { table }: Context,
  column: ColumnProfile,
  row: number,
  isLarge: boolean,
  share: number,
): boolean {
  if (
    column.role !== "measurement" ||
    (!isLarge && (isCoordinate(column.kind) || column.values[column.codes[row]] < 0))
  )
    return false;
  return table.columns.some((other) => {
    if (other === column || other.role !== "measurement" || other.distinct < 20 || isCoordinate(other.kind))
      return false;
    const all = table.cache.ofColumn(other, "distribution", () => new Distribution(other, other));
    const value = other.values[other.codes[row]];
    return isLarge
      ? value >= all.quantile(1 - share) && value > 3 * all.quantile(0.75) && value > 0
      : value <= all.quantile(share) && value >= 0 && 3 * value < all.quantile(0.25);
  });
}
