import { cellAt, type DictionaryColumn } from "../table/column.ts";

/**
 * A row's values in some columns, as the text that an acceptance is tied to. It does not depend on the row's
 * position.
 */
export const contentOf =
  (columns: readonly DictionaryColumn[]) =>
  (row: number): string =>
    JSON.stringify(columns.map((column) => cellAt(column, row)));
