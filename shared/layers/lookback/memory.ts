import { indices } from "../../basics/indices.ts";
import { countBy, groupBy } from "../../basics/lists.ts";
import { relation } from "../../engine/sql.ts";
import type { MemoryEntry } from "../../history/run.ts";
import type { Grouping } from "../../table/column.ts";
import { firstRows } from "../../table/combine.ts";
import { NULL } from "../../table/string-dictionary.ts";
import { contentOf } from "../content.ts";
import type { Context } from "../layer.ts";
import { binsOf, type Subject, type TimeWindow } from "./window.ts";

/** What a run remembers of one group in one period is exact up to this many different values. */
const VALUES_REMEMBERED = 100;
const ENTRIES_REMEMBERED = 50_000;

interface Observed {
  groups: Grouping;
  rows: Int32Array;
  values: Float64Array;
  /** Where each cohort's lookback starts. */
  since: Float64Array;
}

/** Takes from earlier runs the periods that this file lacks, and leaves its own latest periods for later runs. */
export async function exchangeWithPast(
  { past }: Context,
  { layer, column, keys, isNumeric }: Subject,
  window: TimeWindow,
  observed: Observed,
) {
  const { groups, rows, values, since } = observed;
  // Days are kept apart within longer bins, so that daily files add up to their week or month.
  const grain = window.by === "hour" ? "hour" : "day";
  const subject = JSON.stringify([
    layer,
    grain,
    isNumeric,
    window.date.name,
    column.name,
    ...keys.map(({ name }) => name),
  ]);
  const periods = binsOf(window.date, grain);
  const groupTexts = Array.from(firstRows(groups), contentOf(keys));

  const held = new Set(periods.starts);
  const groupOf = new Map(groupTexts.map((text, group) => [text, group]));
  const earliest = since.reduce((least, start) => Math.min(least, start), Infinity);
  const entries = (await past.recall(subject, earliest)).filter(
    ([period, group]) => !held.has(period) && groupOf.has(group),
  );
  const texts = isNumeric ? [] : column.texts.all();
  const codeOf = new Map(texts.map((text, code) => [text, code]));
  const numberOf = (value: number | string) => {
    if (typeof value === "number") return value;
    if (!codeOf.has(value)) codeOf.set(value, texts.push(value) - 1);
    return codeOf.get(value) ?? NULL;
  };
  const recalled = relation({
    period: Float64Array.from(entries, ([period]) => period),
    grp: Int32Array.from(entries, ([, group]) => groupOf.get(group) ?? NULL),
    value: Float64Array.from(entries, ([, , value]) => numberOf(value)),
    weight: Float64Array.from(entries, ([, , , weight]) => weight),
  });

  const keepFrom = since.reduce((latest, start) => Math.max(latest, start), -Infinity);
  const periodAt = (at: number) => periods.starts[periods.codes[rows[at]]];
  const recent = past.isKept ? indices(rows.length, (at) => periodAt(at) >= keepFrom) : [];
  const cells = groupBy(recent, (at) => periods.codes[rows[at]] * groupTexts.length + groups.codes[rows[at]]);
  const remembered = [...cells.values()].flatMap((members) =>
    condense(
      members.map((at) => values[at]),
      isNumeric,
    ).map(
      ([value, weight]): MemoryEntry => [
        periodAt(members[0]),
        groupTexts[groups.codes[rows[members[0]]]],
        isNumeric ? value : texts[value],
        weight,
      ],
    ),
  );
  const memories = [{ subject, entries: latestWholePeriods(remembered) }];
  return { recalled, memories, textOf: (code: number) => texts[code] };
}

/** Values with their counts. Too many numbers become the middles of equal slices. */
function condense(values: number[], isNumeric: boolean): [value: number, weight: number][] {
  const exact = countBy(values, (value) => value);
  if (!isNumeric || exact.length <= VALUES_REMEMBERED) return exact;
  const sorted = Float64Array.from(values).sort();
  const edge = (slice: number) => Math.floor((slice * sorted.length) / VALUES_REMEMBERED);
  return Array.from({ length: VALUES_REMEMBERED }, (_, slice) => [
    sorted[(edge(slice) + edge(slice + 1)) >> 1],
    edge(slice + 1) - edge(slice),
  ]);
}

/** A period that was kept in part would make values look new that were not. */
function latestWholePeriods(entries: MemoryEntry[]): MemoryEntry[] {
  const periods = [...groupBy(entries, ([period]) => period)]
    .sort(([a], [b]) => b - a)
    .map(([, ofPeriod]) => ofPeriod);
  const kept: MemoryEntry[][] = [];
  let room = ENTRIES_REMEMBERED;
  for (const ofPeriod of periods) {
    room -= ofPeriod.length;
    if (room < 0) break;
    kept.push(ofPeriod);
  }
  return kept.flat();
}
