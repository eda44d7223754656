import { likely } from "../../findings/detection.ts";
import { isNumeric } from "../../parse/types.ts";
import { type Detector, faultsAmong } from "./fault.ts";
import { formsOf } from "./forms.ts";

const MIN_ROWS = 20;
/** A currency that more of a column has is one of several in use. */
const MAX_OTHER_CURRENCY = 0.1;

/** `12%` beside `0.12`, or `€5` among dollars: the sign changes what the number means. */
export const otherSigns: Detector = {
  kind: "format",
  subject: "sign",
  importance: "medium",
  showsUsual: true,
  phrase: () => ["has another unit than the rest", "have another unit than the rest"],
  find(inspected) {
    const { majorityType, present, values, statistics } = inspected.column;
    if (!isNumeric(majorityType) || present < MIN_ROWS) return new Map();
    const percents = formsOf(inspected, (outline) => (outline.includes("%") ? "%" : ""));
    const currencies = formsOf(inspected, (outline) => /\p{Sc}/u.exec(outline)?.[0]);
    const rare = currencies.forms
      .slice(1)
      .filter(([, rows]) => rows <= MAX_OTHER_CURRENCY * currencies.total);
    const odd = [
      ...percents.codesOf((form) => form !== percents.forms[0][0]),
      ...currencies.codesOf((form) => rare.some(([sign]) => sign === form)),
    ];
    const { q1 = 0, q3 = 0 } = statistics ?? {};
    // A percent sign on a number of the usual size is only a stray sign.
    const isUsualSize = (code: number) => Math.abs(values[code] - (q1 + q3) / 2) <= 3 * (q3 - q1);
    return faultsAmong(inspected.column, odd, (text, code) => {
      const isStray = text.includes("%") && isUsualSize(code) && currencies.total === 0;
      return (
        Math.abs(values[code]) > 0 && { suggestion: likely(isStray ? text.replace(/\s*%/, "") : undefined) }
      );
    });
  },
};
