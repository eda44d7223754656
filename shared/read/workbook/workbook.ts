import { UserError } from "../../basics/errors.ts";
import { quote } from "../../basics/wording.ts";
import type { Grid } from "./grid.ts";

export interface Workbook {
  format: "xlsx" | "xls" | "ods" | "html";
  sheets: { name: string; isHidden: boolean }[];
  /** Puts a sheet's cells in the grid, and pauses now and then to tell the share that is done, so that it can be left unfinished. */
  fill(sheet: string, grid: Grid): AsyncIterable<number> | Iterable<number>;
}

export const DAMAGED = "It is damaged, cut short or no workbook. Open it in a spreadsheet and save it again.";

export const damagedSheet = (sheet: string): UserError =>
  new UserError(`The sheet ${quote(sheet)} is damaged. Save the workbook again.`);
