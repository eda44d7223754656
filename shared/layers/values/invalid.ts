import { isDated, isNumeric } from "../../parse/types.ts";
import type { ColumnProfile, Profile } from "../../profile/profile.ts";
import { cellAt, codesWhere, rowsWith } from "../../table/column.ts";
import { type FaultKind, faultsOf } from "./fault.ts";
import { likelyMeant } from "./vocabulary.ts";

/** In a column without a type, a form with digits that this many rows have is a second format, such as `12a` among house numbers. */
const SECOND_FORMAT = 0.04;
/** The share of a marker's rows in which another column has it too. */
const SHARED_MARKS = 0.7;

export const invalid: FaultKind = {
  kind: "invalid",
  phrase({ majorityType }) {
    if (majorityType === "boolean") return ["is neither yes nor no", "are neither yes nor no"];
    const kind = isNumeric(majorityType) ? "number" : isDated(majorityType) ? "date" : "time";
    return [`is not a ${kind}`, `are not ${kind}s`];
  },
  find({ table, column }) {
    const { type, majorityType, values, outlines, present, blanks } = column;
    if (majorityType === "text" || (type === "text" && majorityType === "boolean")) return new Map();
    const isSecondFormat = (code: number) => {
      const outline = outlines.ofCode[code];
      return (
        type === "text" &&
        isNumeric(majorityType) &&
        outlines.counts[outline] >= SECOND_FORMAT * present &&
        outlines.texts.at(outline).includes("0")
      );
    };
    const codes = codesWhere(
      column,
      (code) =>
        Number.isNaN(values[code]) &&
        !blanks.includes(code) &&
        !isSecondFormat(code) &&
        !isMarker(table, column, code),
    );
    return faultsOf(codes, (code) => likelyMeant({ table, column }, code));
  },
};

/** A letter or two that fills the same rows in several columns is a deliberate mark, such as `s` for suppressed. */
function isMarker({ columns }: Profile, column: ColumnProfile, code: number): boolean {
  const text = column.texts.at(code);
  const isCommon = column.counts[code] >= SECOND_FORMAT * column.present;
  if (column.type !== "text" || !isCommon || !/^\D{1,3}$/.test(text)) return false;
  const rows = rowsWith(column, [code]);
  return columns.some(
    (other) =>
      other !== column &&
      rows.filter((row) => cellAt(other, row) === text).length > SHARED_MARKS * rows.length,
  );
}
