import { visible } from "../basics/wording.ts";
import type { Finding } from "../check/report.ts";
import type { Excerpt } from "../findings/evidence.ts";

/**
 * An excerpt's columns in the order to show them, each with its place among the cells: the flagged ones, then those
 * that they do not fit, then the others. One that is empty and has no part in the finding is left out.
 */
export function columnsToShow({ columns, rows }: Excerpt, evidence?: Finding["evidence"]) {
  const premises = evidence?.kind === "breaks" ? evidence.breaks.flatMap((found) => found.premises) : [];
  const placed = columns.map((column, at) => ({ ...column, at }));
  const unflagged = placed.filter(({ isFlagged }) => !isFlagged);
  const given = unflagged.filter(({ name }) => premises.some(({ column }) => column === name));
  const isFilled = ({ at }: { at: number }) => rows.some(({ cells }) => cells[at] !== null);
  return {
    flagged: placed.filter(({ isFlagged }) => isFlagged),
    others: [...given, ...unflagged.filter((column) => !given.includes(column) && isFilled(column))],
  };
}

/** A value as it is shown, in parts. Every second part is a run of stray spaces. */
export const splitAtStraySpaces = (text: string): string[] => visible(text).split(/(^ +| +$| {2,})/);
