import { indices } from "../../basics/indices.ts";
import { cellsOfRow } from "../../table/column.ts";
import { isEmptyLine, type Table } from "../table.ts";
import { Body } from "./body.ts";
import { HEAD_ROWS } from "./frame.ts";
import type { GridRow } from "./kinds.ts";

/** The lines below a header, before it is known which of them are records. */
export interface Lines {
  table: Table;
  body: Body;
  at(row: number): GridRow;
  /** Whether an empty line sets the row apart from those above. */
  followsGap(row: number): boolean;
}

export function linesOf(table: Table): Lines {
  const at = (row: number) => ({ line: table.lines[row], cells: cellsOfRow(table, row) });
  const firstHalf = Math.min(HEAD_ROWS, (table.rows + 1) >> 1);
  const isEmpty = new Uint8Array((table.lines.at(-1) ?? 0) + 1);
  for (const skip of table.skipped) if (isEmptyLine(skip)) isEmpty[skip.line] = 1;
  const isAfterEmpty = (row: number) => row > 0 && isEmpty[table.lines[row] - 1] === 1;
  const isDoubleSpaced = firstHalf > 1 && indices(firstHalf, isAfterEmpty).length === firstHalf - 1;
  return {
    table,
    body: new Body(Array.from(indices(firstHalf), at)),
    at,
    followsGap: (row) => !isDoubleSpaced && isAfterEmpty(row),
  };
}
