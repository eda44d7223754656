import { groupBy } from "../../basics/lists.ts";
import { editDistance } from "../../parse/distance.ts";
import { rowsIn } from "../../profile/basic.ts";
import { rowsWith } from "../../table/column.ts";
import { commonestCodes } from "../../table/commonest.ts";
import { unexplained } from "../unexplained.ts";
import { type Faults, faultsOf, type Inspected } from "./fault.ts";
import { isCareless } from "./near-misses.ts";
import { likelyMeant } from "./vocabulary.ts";

/** Slips are few: at most this share of a column, and so many different values of one form. */
const SLIPS = { share: 0.03, ofOneForm: 6 };
/** A format is firm if this share of a column has one very outline. */
const FIRM = 0.8;

/**
 * Judges values that are not in their column's form. Real errors are few, scattered and one slip away from that form.
 * A form that many rows share, or that another column explains, is a convention.
 */
export function judgedForms(inspected: Inspected, odd: readonly number[], isCode: boolean): Faults {
  const { table, column } = inspected;
  if (odd.length === 0) return new Map();
  if (isCareless(table)) return faultsOf(odd, (code) => ({ suggestion: likelyMeant(inspected, code) }));

  const { outlines, present, counts } = column;
  const [usual] = commonestCodes(outlines.counts, 1);
  const isFirm =
    isCode &&
    outlines.counts[usual] >= FIRM * present &&
    rowsIn(column, odd) <= Math.max(2, SLIPS.share * present);
  const others = table.columns.filter((other) => other !== column);
  const faults: Faults = new Map();
  for (const [outline, codes] of groupBy(odd, (code) => outlines.ofCode[code])) {
    const [form, usualForm] = [outlines.texts.at(outline).trim(), outlines.texts.at(usual)];
    if (unexplained(rowsWith(column, codes), others).length === 0) continue;
    const hasCountedUp =
      form.length > usualForm.length &&
      codes.every((code) => /(?<!\d)10+\d?(?!\d)/.test(column.texts.at(code)));
    const isShared = codes.length > SLIPS.ofOneForm || codes.some((code) => counts[code] > SLIPS.ofOneForm);
    const isFault = isFirm && !isShared && !hasCountedUp && isSlip(form, usualForm);
    for (const code of codes) faults.set(code, { standing: isFault ? undefined : "note" });
  }
  return faults;
}

/** A digit or sign too many or too few, or a small letter. Capitals and digits take each other's places in many codes. */
function isSlip(form: string, usual: string): boolean {
  const isSibling =
    form.replaceAll("X", "0") === usual.replaceAll("X", "0") ||
    form.replaceAll("X", "") === usual.replaceAll("X", "");
  return (
    !isSibling &&
    !/^[-+]/.test(form) &&
    !/^[-+]/.test(usual) &&
    usual.length >= 5 &&
    editDistance(form, usual, 1) <= 1
  );
}
