import { likely } from "../../findings/detection.ts";
import { rowsIn } from "../../profile/basic.ts";
import { usualOutline } from "../../profile/outlines.ts";
import { parseColumn } from "../../profile/parse-column.ts";
import { TYPED_PERCENT } from "../../profile/typing.ts";
import { codesWhere } from "../../table/column.ts";
import { type Detector, faultsAmong } from "./fault.ts";

const DAY_AND_MONTH = /^(\s*)(\d\d?)([-/.])(\d\d?)(?=\3\d\d)/;
/** Fewer may as well be typos. */
const MIN_VALUES = 3;

/** Dates from two sources, of which one writes the day first and the other the month. */
export const otherDateOrder: Detector = {
  kind: "invalid",
  subject: "order",
  importance: "high",
  phrase: () => ["has its day and month in the other order", "have their day and month in the other order"],
  remark: "Where both numbers are 12 or less, such a date cannot be told from the rest.",
  find({ column }) {
    const { outlines, present, dateOrder } = column;
    const hasOrder = dateOrder !== "ymd" && DAY_AND_MONTH.test(outlines.texts.at(usualOutline(outlines)));
    if (!hasOrder || column.valid === present) return new Map();
    const [usual, other] = (["mdy", "dmy"] as const)
      .flatMap((order) => parseColumn(column, "timestamp", { decimal: ".", dateOrder: order }) ?? [])
      .sort(
        (a, b) => Number(b.dateOrder === dateOrder) - Number(a.dateOrder === dateOrder) || b.valid - a.valid,
      );
    const codes = codesWhere(
      column,
      (code) => Number.isNaN(usual.values[code]) && !Number.isNaN(other.values[code]),
    );
    const areDates = 100 * (usual.valid + rowsIn(column, codes)) >= TYPED_PERCENT * present;
    return faultsAmong(column, areDates && codes.length >= MIN_VALUES ? codes : [], (text) => ({
      suggestion: likely(text.replace(DAY_AND_MONTH, "$1$4$3$2")),
    }));
  },
};
