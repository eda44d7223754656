import { rowsIn } from "../../profile/basic.ts";
import { rowsWith } from "../../table/column.ts";
import { NULL } from "../../table/string-dictionary.ts";
import { unexplained } from "../unexplained.ts";
import { type FaultKind, faultsOf } from "./fault.ts";

/** A column with more gaps than this is optional. */
const MAX_GAPS = 0.02;

export const missing: FaultKind = {
  kind: "missing",
  phrase: () => [
    "is missing, though the column is otherwise filled",
    "are missing, though the column is otherwise filled",
  ],
  find({ table, column }) {
    const codes = [NULL, ...column.blanks].filter((code) => column.counts[code] > 0);
    if (codes.length === 0 || rowsIn(column, codes) > MAX_GAPS * table.rows) return new Map();
    const categories = table.columns.filter((other) => other !== column && other.role === "category");
    return faultsOf(unexplained(rowsWith(column, codes), categories).length > 0 ? codes : []);
  },
};
