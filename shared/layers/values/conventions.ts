import { likely } from "../../findings/detection.ts";
import { type ColumnType, isDated, isNumeric } from "../../parse/types.ts";
import { rowsIn } from "../../profile/basic.ts";
import { usualOutline } from "../../profile/outlines.ts";
import { type Conventions, parseColumn } from "../../profile/parse-column.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { TYPED_PERCENT } from "../../profile/typing.ts";
import { codesWhere } from "../../table/column.ts";
import { type Detector, type Faults, faultsAmong } from "./fault.ts";

// A column that was merged from two sources, which write their dates or numbers in different ways.

const DAY_AND_MONTH = /^(\s*)(\d\d?)([-/.])(\d\d?)(?=\3\d\d)/;
/** Fewer may as well be typos. */
const MIN_VALUES = 3;
/** Of two ways that together read a column, one reads at least this share. */
const LEAST_USUAL = 0.4;

const merged = { kind: "invalid", importance: "high" } as const;

export const otherDateOrder: Detector = {
  ...merged,
  subject: "order",
  phrase: () => ["has its day and month in the other order", "have their day and month in the other order"],
  remark: "Where both numbers are 12 or less, such a date cannot be told from the rest.",
  find({ column }) {
    const { outlines, majorityType, dateOrder } = column;
    const mayBeDates = isDated(majorityType) ? dateOrder !== "ymd" : majorityType === "text";
    if (!mayBeDates || !DAY_AND_MONTH.test(outlines.texts.at(usualOutline(outlines)))) return new Map();
    const orders = dateOrder === "dmy" ? (["dmy", "mdy"] as const) : (["mdy", "dmy"] as const);
    const ways = orders.map((order): Conventions => ({ decimal: ".", dateOrder: order }));
    return inRarerWay(column, "timestamp", ways, (text) => text.replace(DAY_AND_MONTH, "$1$4$3$2"));
  },
};

export const otherDecimalMark: Detector = {
  ...merged,
  subject: "mark",
  phrase: () => ["has the other decimal mark", "have the other decimal mark"],
  find({ column }) {
    const { majorityType, outlines, role } = column;
    const has = (mark: string) =>
      codesWhere(outlines).some((outline) => outlines.texts.at(outline).includes(mark));
    const mayBeNumbers = isNumeric(majorityType) || (majorityType === "text" && role !== "prose");
    if (!mayBeNumbers || !has("0,0") || !has("0.0")) return new Map();
    const marks = column.decimal === "," ? ([",", "."] as const) : ([".", ","] as const);
    const ways = marks.map((decimal): Conventions => ({ decimal, dateOrder: "mdy" }));
    return inRarerWay(column, "decimal", ways, (text) =>
      text.replace(/(?<=\d)[.,](?=\d)/g, (mark) => (mark === "." ? "," : ".")),
    );
  },
};

/** The values that read only in the rarer of two ways, which together read the column. The column's own way comes first. */
function inRarerWay(
  column: ColumnProfile,
  type: ColumnType,
  ways: readonly Conventions[],
  rewrite: (text: string) => string,
): Faults {
  const { present, valid } = column;
  if (present - valid < MIN_VALUES) return new Map();
  // The outlines soon show that a column of words has no such way.
  if (valid === 0 && !ways.some((way) => parseColumn(column, type, way, { minValid: LEAST_USUAL * present })))
    return new Map();
  const parse = (way: Conventions) => parseColumn(column, type, way) ?? [];
  const [usual, other] =
    valid > 0
      ? [column, ...ways.slice(1).flatMap(parse)]
      : ways.flatMap(parse).sort((a, b) => b.valid - a.valid);
  const only = (one: Float64Array, but: Float64Array) =>
    codesWhere(column, (code) => !Number.isNaN(one[code]) && Number.isNaN(but[code]));
  const codes = only(other.values, usual.values);
  const isWhole = 100 * (usual.valid + rowsIn(column, codes)) >= TYPED_PERCENT * present;
  if (!isWhole || Math.min(codes.length, only(usual.values, other.values).length) < MIN_VALUES)
    return new Map();
  // Mending only those that can be told would hide that others may be wrong.
  const hasDoubts = usual.values.some((value, code) => Math.abs(value - other.values[code]) > 0);
  return faultsAmong(column, codes, (text) => ({
    suggestion: likely(hasDoubts ? undefined : rewrite(text)),
  }));
}
