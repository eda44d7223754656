import type { Detection } from "../../findings/detection.ts";
import { isNumeric } from "../../parse/types.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { codesWhere, rowsWith } from "../../table/column.ts";
import { commonestCodes } from "../../table/commonest.ts";
import type { Context } from "../layer.ts";
import { unexplained } from "../unexplained.ts";
import { isCareless } from "../values/near-misses.ts";
import { numericDetection } from "./detect.ts";

const CONSTANT_SHARE = 0.7;
const MIN_OTHERS = 10;
/** Noise seldom repeats: it has at most this many rows for each value. */
const ROWS_PER_VALUE = 2;

/** Numbers scattered through a column that is otherwise one constant. A column that is mostly 0 is merely sparse. */
export function besideConstant({ table, claims }: Context, column: ColumnProfile): Detection[] {
  if (!isNumeric(column.majorityType)) return [];
  const clean = claims.clean(column);
  const [usual = 0] = commonestCodes(clean.counts, 1);
  const constant = column.values[usual];
  if (!constant || clean.counts[usual] < CONSTANT_SHARE * column.valid) return [];
  const others = codesWhere(
    clean,
    (code) => clean.counts[code] > 0 && Math.abs(column.values[code] - constant) > 0,
  );
  const rows = unexplained(
    rowsWith(clean, others),
    table.columns.filter(({ role }) => role === "category"),
  );
  // A count that is mostly 1 trails off to one side.
  const isOnBothSides = new Set(others.map((code) => Math.sign(column.values[code] - constant))).size > 1;
  if (
    others.length < MIN_OTHERS ||
    rows.length === 0 ||
    rows.length > ROWS_PER_VALUE * others.length ||
    !(isOnBothSides || constant !== 1)
  )
    return [];
  const box = { label: "", q1: constant, median: constant, q3: constant, low: constant, high: constant };
  const phrase = [
    "differs from the constant that the column otherwise holds",
    "differ from the constant that the column otherwise holds",
  ] as const;
  return [
    numericDetection({
      column,
      rows,
      boxOf: () => box,
      phrase,
      subject: "constant",
      standing: isCareless(table) ? undefined : "note",
    }),
  ];
}
