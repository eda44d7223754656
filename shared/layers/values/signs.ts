import { lazy, sum } from "../../basics/lists.ts";
import { likely } from "../../findings/detection.ts";
import { areOneCurrency } from "../../parse/languages.ts";
import { isNumeric } from "../../parse/types.ts";
import { Distribution } from "../../profile/distribution.ts";
import { rowsByUnit, unitsOf } from "../../profile/units.ts";
import { codesWhere } from "../../table/column.ts";
import { type Detector, type Fault, faultsAmong } from "./fault.ts";

const MIN_ROWS = 20;
/** A currency that more of a column has may be one of several in use. */
const MAX_SLIPS = 0.1;

/** `12%` beside `0.12`, or `€5` among dollars: the sign changes what the number means. */
export const otherSigns: Detector = {
  kind: "format",
  subject: "sign",
  importance: "medium",
  showsUsual: true,
  phrase: () => ["has another unit than the rest", "have another unit than the rest"],
  find({ column }) {
    const { majorityType, present, valid, values } = column;
    const units = isNumeric(majorityType) && present >= MIN_ROWS ? rowsByUnit(column) : [];
    const unitOf = units.length > 1 && unitsOf(column);
    if (!unitOf) return new Map();
    const rowsOf = new Map(units);
    const currencies = units.filter(([unit]) => unit !== "" && unit !== "%");
    const [[usualCurrency = ""] = []] = currencies;
    const inCurrencies = sum(currencies.map(([, rows]) => rows));
    const percents = rowsOf.get("%") ?? 0;
    const quartiles = lazy(() => {
      const counts = column.counts.map((rows, code) => (unitOf(code) === "%" ? 0 : rows));
      const bare = new Distribution(column, { counts });
      return [bare.quantile(0.25), bare.quantile(0.75)];
    });

    function judge(text: string, code: number, unit: string): Fault | undefined {
      if ((unit === "%") !== percents > valid / 2) {
        // A percent sign on a number of the usual size is only a stray sign.
        const [q1, q3] = quartiles();
        const isUsualSize = Math.abs(values[code] - (q1 + q3) / 2) <= 3 * (q3 - q1);
        const isStray = unit === "%" && isUsualSize && inCurrencies === 0;
        return { suggestion: likely(isStray ? text.replace(/\s*%/, "") : undefined) };
      }
      if (unit === "" || unit === "%" || areOneCurrency(unit, usualCurrency)) return undefined;
      return { standing: (rowsOf.get(unit) ?? 0) > MAX_SLIPS * inCurrencies ? "note" : undefined };
    }
    return faultsAmong(
      column,
      codesWhere(column, (code) => Math.abs(values[code]) > 0),
      (text, code) => judge(text, code, unitOf(code)),
    );
  },
};
