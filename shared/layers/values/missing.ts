import { rowsIn } from "../../profile/survey.ts";
import { NULL } from "../../table/texts.ts";
import { type FaultKind, faultsOf } from "./fault.ts";

/** A column with more gaps than this is optional. */
const MOST_GAPS = 0.02;

export const missing: FaultKind = {
  kind: "missing",
  claim: () => [
    "is missing, though the column is otherwise filled",
    "are missing, though the column is otherwise filled",
  ],
  find({ column }) {
    const codes = [NULL, ...column.blanks].filter((code) => column.counts[code] > 0);
    return faultsOf(rowsIn(column, codes) <= MOST_GAPS * column.codes.length ? codes : []);
  },
};
