import { type Cells, cellAt } from "../table/column.ts";

/** For accepting rows by what they hold in some columns, wherever they stand in a later file. */
export const contentOf =
  (columns: readonly Cells[]) =>
  (row: number): string =>
    JSON.stringify(columns.map((column) => cellAt(column, row)));
