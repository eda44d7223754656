import type { Detection } from "../../findings/detection.ts";
import { Distribution } from "../../profile/distribution.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { codesWhere, rowsWith } from "../../table/column.ts";
import type { Context } from "../layer.ts";
import { boxFrom, numericDetection } from "./detect.ts";

const MIN_ROWS = 300;
const MAX_ZEROS = 2;
/** The smallest value is at least this many times the step to the next ones, so the column does not run down to 0. */
const CLEARANCE = 10;
const NEXT_VALUES = 10;

/** A lone 0 in a column of amounts that stay clear of it, such as prices. It mostly stands for a missing value. */
export function loneZeros({ claims }: Context, column: ColumnProfile): Detection[] {
  if (column.role !== "measurement" || column.statistics?.min !== 0 || column.valid < MIN_ROWS) return [];
  const clean = claims.clean(column);
  const rows = rowsWith(
    clean,
    codesWhere(clean, (code) => column.values[code] === 0),
  );
  if (rows.length === 0 || rows.length > MAX_ZEROS || column.distinct < 5 * NEXT_VALUES) return [];
  const all = new Distribution(column, clean);
  const [, least] = all.values;
  const step = (all.values[NEXT_VALUES + 1] - least) / all.rowsIn(2, NEXT_VALUES + 2);
  if (!(least >= CLEARANCE * step) || (column.majorityType === "integer" && least < CLEARANCE)) return [];
  const box = boxFrom(all, least, all.values[all.values.length - 1]);
  const phrase = [
    "lies below all others, as a stand-in for no value does",
    "lie below all others, as stand-ins for no value do",
  ] as const;
  return [numericDetection({ column, rows, boxOf: () => box, phrase, subject: "zero" })];
}
