import { isDated, isNumeric } from "../../parse/types.ts";
import { codesWhere } from "../../table/column.ts";
import { type FaultKind, faultsOf } from "./fault.ts";
import { likelyMeant } from "./vocabulary.ts";

/** In a column without a type, a form with digits that this many rows have is a second format, such as `12a` among house numbers. */
const SECOND_FORMAT = 0.04;

export const invalid: FaultKind = {
  kind: "invalid",
  claim({ leaning }) {
    const what = isNumeric(leaning)
      ? "number"
      : isDated(leaning)
        ? "date"
        : leaning === "time"
          ? "time"
          : "yes or no";
    return [`is not a ${what}`, leaning === "boolean" ? "are neither yes nor no" : `are not ${what}s`];
  },
  find({ column }) {
    const { type, leaning, values, outlines, present, blanks } = column;
    if (leaning === "text" || (type === "text" && leaning === "boolean")) return new Map();
    const isSecondFormat = (code: number) => {
      const outline = outlines.ofCode[code];
      return (
        type === "text" &&
        isNumeric(leaning) &&
        outlines.counts[outline] >= SECOND_FORMAT * present &&
        outlines.texts.at(outline).includes("0")
      );
    };
    const codes = codesWhere(
      column,
      (code) => Number.isNaN(values[code]) && !blanks.includes(code) && !isSecondFormat(code),
    );
    return faultsOf(codes, (code) => likelyMeant(column, code));
  },
};
