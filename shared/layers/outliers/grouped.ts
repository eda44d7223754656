import { difference, indices } from "../../basics/indices.ts";
import { maxBy, median } from "../../basics/lists.ts";
import { quote } from "../../basics/wording.ts";
import type { Detection } from "../../findings/detection.ts";
import { isCoordinate } from "../../profile/kinds.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { seriesIn } from "../../profile/structure.ts";
import { rowsByGroup } from "../../table/combine.ts";
import { quoteCell } from "../explain.ts";
import type { Context } from "../layer.ts";
import { type Box, numericDetection } from "./detect.ts";

// Outliers within a category: a pen at a laptop's price, or a shop placed in another state. They are sought only where
// the category accounts for nearly all of a column's spread.

const MIN_GROUP = 12;
const MAX_GROUPS = 500;
const SAMPLED_ROWS = 20_000;
const [VISITS, STRIDE] = [1000, 7919];
const MAX_CATEGORIES = 12;
/** A whole number that many rows have, among so few different ones, may be a code. */
const MAX_CODES = 100;
/** Within groups, values spread less than this share of what they do in all. */
const EXPLAINED = 0.25;
/** The empty stretch before a stray value: in widths of its group, and at least in powers of ten or in degrees. */
const GAP = { widths: 2, powers: 0.9, degrees: 5 };
/** In powers of ten. Amounts that vary more than this have no usual size. */
const MAX_WIDTH = 0.5;
/** A group has at most so many strays, and the table at most this share. */
const [MAX_STRAYS, MAX_SHARE] = [2, 0.01];

export function farWithinGroups({ table, claims }: Context, column: ColumnProfile): Detection[] {
  if (column.role !== "measurement" || column.distinct < MIN_GROUP) return [];
  const { codes } = claims.clean(column);
  const isPlace = isCoordinate(column.kind);
  const at = (row: number) =>
    isPlace ? column.values[codes[row]] : Math.log10(column.values[codes[row]] || Number.NaN);
  const sample = indices(Math.min(table.rows, SAMPLED_ROWS), (row) => !Number.isNaN(at(row)));
  const spread = median(stepsWithin(() => 0, sample, at));
  // Whole numbers that follow a fine division are mostly numbers of places, such as blocks.
  const maxGroups = column.majorityType === "integer" ? MAX_GROUPS / 20 : MAX_GROUPS;
  const categories = table.columns
    .filter(
      ({ role, majorityType, distinct }) =>
        (role === "category" || role === "code") &&
        majorityType === "text" &&
        distinct > 1 &&
        distinct <= maxGroups,
    )
    .slice(0, MAX_CATEGORIES)
    .map((key) => ({ key, within: median(stepsWithin((row) => key.codes[row], sample, at)) }))
    .filter(({ within }) => within > 0 && within <= EXPLAINED * spread);
  const key = maxBy(categories, ({ key: { distinct } }) => -distinct)?.key;
  // A series grows and shrinks, and is judged along its time.
  if (!key || key === seriesIn(table)?.by) return [];

  const { starts, rows } = rowsByGroup(key);
  const boxes = new Map<number, Box>();
  const [outsiders, cores]: [number[], number[][]] = [[], []];
  for (let group = 1; group < key.counts.length; group++) {
    const members = rows.subarray(starts[group], starts[group + 1]).filter((row) => !Number.isNaN(at(row)));
    if (members.length < MIN_GROUP) continue;
    const sorted = Float64Array.from(members, at).sort();
    const [low, high] = coreOf(sorted, isPlace ? GAP.degrees : GAP.powers);
    cores.push([low, high]);
    // From 1 to 10 is as many powers as from 100 to 1,000, but for a count it is no distance.
    const isSmallCount = (row: number) => column.majorityType === "integer" && at(row) < 1;
    const outside = members.filter(
      (row) =>
        (at(row) < low && !isSmallCount(row)) ||
        (at(row) > high && !(column.majorityType === "integer" && high < 1)),
    );
    if (outside.length === 0 || (!isPlace && high - low > MAX_WIDTH)) continue;
    const back = (value: number) => (isPlace ? value : Number((10 ** value).toPrecision(12)));
    const [q1, middle, q3] = [0.25, 0.5, 0.75].map((share) =>
      back(sorted[Math.floor(share * sorted.length)]),
    );
    boxes.set(group, {
      label: quoteCell(key, members[0]),
      q1,
      median: middle,
      q3,
      low: back(low),
      high: back(high),
    });
    outsiders.push(...outside);
  }
  // A remote island lies far from its region too, but not amid another one.
  const isAmidOthers = (row: number) =>
    !isPlace || cores.some(([low, high]) => at(row) >= low && at(row) <= high);
  const mayBeCode = (row: number) =>
    column.majorityType === "integer" &&
    column.counts[codes[row]] >= MIN_GROUP &&
    column.distinct <= MAX_CODES;
  const strays = outsiders.filter((row) => isAmidOthers(row) && !mayBeCode(row));
  if (strays.length === 0 || strays.length > Math.max(1, MAX_SHARE * table.rows)) return [];
  const boxOf = (row: number) => boxes.get(key.codes[row]) as Box;
  const phrase = [
    `is far from the others of its ${quote(key.name)}`,
    `are far from the others of their ${quote(key.name)}`,
  ] as const;
  return [
    numericDetection({
      column,
      key,
      rows: Int32Array.from(strays).sort(),
      boxOf,
      phrase,
      importance: "medium",
    }),
  ];
}

/** How far apart rows of one group lie. Rows are visited in strides, since neighbours are alike in a sorted file. */
function stepsWithin(
  groupOf: (row: number) => number,
  rows: Int32Array,
  at: (row: number) => number,
): number[] {
  const last = new Map<number, number>();
  const steps: number[] = [];
  for (let visit = 0; visit < Math.min(rows.length, VISITS); visit++) {
    const row = rows[(visit * STRIDE) % rows.length];
    const before = last.get(groupOf(row));
    if (before !== undefined) steps.push(Math.abs(at(row) - before));
    last.set(groupOf(row), at(row));
  }
  return steps;
}

/** The ends of a sorted group without the few values that a wide gap cuts off. */
function coreOf(sorted: Float64Array, minGap: number): [number, number] {
  const last = sorted.length - 1;
  const width = sorted[last - MAX_STRAYS] - sorted[MAX_STRAYS];
  const isGap = (below: number) => sorted[below + 1] - sorted[below] >= Math.max(minGap, GAP.widths * width);
  const ends = [...indices(MAX_STRAYS)];
  return [
    sorted[1 + ends.findLastIndex(isGap)],
    sorted[last - 1 - ends.findLastIndex((end) => isGap(last - 1 - end))],
  ];
}

/** A slip is in one cell. Rows that stray in several amounts, as in their quantity and their total, are simply large. */
export const withoutLargeRows = (detections: readonly Detection[]): Detection[] =>
  detections.map((detection) => {
    const isAmount = ({ flags }: Detection) => !flags.columns.some(({ kind }) => isCoordinate(kind));
    const isShared = detections.some(
      (other) =>
        other !== detection &&
        isAmount(other) &&
        difference(detection.flags.rows, other.flags.rows).length === 0,
    );
    return isShared ? { ...detection, importance: "low", standing: "note" } : detection;
  });
