import { indices } from "../../basics/indices.ts";
import { groupBy } from "../../basics/lists.ts";
import { quote } from "../../basics/wording.ts";
import type { Inference } from "../../findings/evidence.ts";
import { monthNamed, weekdayNamed } from "../../parse/languages.ts";
import { isDated } from "../../parse/types.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { NULL } from "../../table/string-dictionary.ts";
import type { Context } from "../layer.ts";
import type { Inconsistency } from "./blame.ts";
import { sampleOf } from "./variable.ts";

// Columns that are made from others: the weekday of a date, or a code that is put together from its parts.

const MIN_ROWS = 30;
/** With more rows that differ, the column is made in another way, as a financial year is. */
const MAX_BROKEN = 0.01;
/** A date has but one weekday. */
const MAX_WRONG_WEEKDAYS = 0.05;
const SPARE_IN_SAMPLE = 2;
const MIN_STEADY = 1 / 6;
const MIN_PART_VALUES = 20;

/** The rows that fail a test which nearly all others pass. The test gives undefined where it cannot tell. */
function exceptions(
  rows: number,
  holds: (row: number) => boolean | undefined,
  maxBroken = MAX_BROKEN,
): Int32Array {
  const sample = Array.from(sampleOf(rows), holds);
  const passing = sample.filter(Boolean).length;
  if (
    rows < MIN_ROWS ||
    passing < sample.length / 3 ||
    sample.filter((result) => result === false).length > SPARE_IN_SAMPLE + maxBroken * sample.length
  )
    return new Int32Array(0);
  const failing = indices(rows, (row) => holds(row) === false);
  return failing.length <= Math.max(1, (maxBroken * rows * passing) / sample.length)
    ? failing
    : failing.subarray(0, 0);
}

/** Whether a fair share of a sample has values that stand with one part only. Others may be words such as “Holiday”. */
function goesWith(codes: Int32Array, partAt: (row: number) => number): boolean {
  const sample = [...sampleOf(codes.length)];
  const rows = sample.filter((row) => codes[row] !== NULL && !Number.isNaN(partAt(row)));
  const steady = [...groupBy(rows, (row) => codes[row]).values()].filter(
    (some) => new Set(some.map(partAt)).size === 1,
  );
  return steady.flat().length >= MIN_STEADY * sample.length;
}

const DATE_PARTS = [
  {
    noun: "weekday",
    maxValues: 7,
    maxBroken: MAX_WRONG_WEEKDAYS,
    read: weekdayNamed,
    of: (date: Date) => (date.getUTCDay() === 0 ? 7 : date.getUTCDay()),
  },
  {
    noun: "month",
    maxValues: 12,
    maxBroken: MAX_BROKEN,
    read: (text: string) => Number(text) || monthNamed(text),
    of: (date: Date) => date.getUTCMonth() + 1,
  },
] as const;

export function wrongDateParts({ table, claims }: Context): Inconsistency[] {
  const dates = table.columns.filter(({ majorityType, hasZone }) => isDated(majorityType) && !hasZone);
  return dates.flatMap((date) =>
    DATE_PARTS.flatMap(({ noun, maxValues, maxBroken, read, of }) =>
      table.columns
        .filter(({ distinct }) => distinct > 4 && distinct <= maxValues)
        .flatMap((column) => {
          const { codes } = claims.clean(date);
          const partAt = (row: number) => of(new Date(date.values[codes[row]]));
          // Reading the names may load those of all languages, so that comes second.
          if (!goesWith(claims.clean(column).codes, partAt)) return [];
          const parts = column.texts.all().map((text) => (text ? read(text.trim()) : Number.NaN));
          const wrong = exceptions(
            table.rows,
            (row) => {
              const [stated, timestamp] = [parts[column.codes[row]], date.values[codes[row]]];
              return Number.isNaN(stated + timestamp) ? undefined : stated === partAt(row);
            },
            maxBroken,
          );
          return Array.from(wrong, (row) =>
            inferred(row, column, date, noun, `the ${noun} of ${date.texts.at(date.codes[row])}`),
          );
        }),
    ),
  );
}

/** A part that a longer code otherwise ends in, after a separator. */
export function wrongCodeParts({ table, claims }: Context): Inconsistency[] {
  const codes = table.columns.filter(
    ({ role, distinct, kind }) =>
      role !== "prose" && role !== "date" && role !== "measurement" && !kind && distinct >= MIN_PART_VALUES,
  );
  const wholes = codes.filter(({ outlines }) => /^[X0]+[-_./][X0]/.test(outlines.texts.at(1)));
  return wholes.flatMap((whole) =>
    codes.flatMap((part) => {
      const [wholeCodes, partCodes] = [claims.clean(whole).codes, claims.clean(part).codes];
      const wrong = exceptions(part === whole ? 0 : table.rows, (row) => {
        const [long, short] = [whole.texts.at(wholeCodes[row]), part.texts.at(partCodes[row])];
        return long && short
          ? long.endsWith(short) && /[-_./]/.test(long.at(-short.length - 1) ?? "")
          : undefined;
      });
      return Array.from(wrong, (row) =>
        inferred(row, part, whole, "codePart", `the end of ${quote(whole.texts.at(whole.codes[row]))}`),
      );
    }),
  );
}

const inferred = (
  row: number,
  column: ColumnProfile,
  source: ColumnProfile,
  inference: Inference,
  expected: string,
): Inconsistency => ({
  row,
  column,
  given: [source],
  expected,
  inference,
  support: source.present,
});
