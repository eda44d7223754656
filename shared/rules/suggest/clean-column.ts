import type { ColumnProfile } from "../../profile/profile.ts";
import type { Grouping } from "../../table/column.ts";

/** A rule may be broken in this share of the rows that it was inferred from, or in one row among enough. */
const BAD_SHARE = 0.01;
const ENOUGH_FOR_ONE = 20;

export const isFew = (bad: number, among: number): boolean =>
  bad <= Math.max(among * BAD_SHARE, among >= ENOUGH_FOR_ONE ? 1 : 0);

/** A column without the cells that the layers flag. */
export interface CleanColumn {
  column: ColumnProfile;
  clean: Grouping;
  /** The codes that sound cells have, and how many rows those are. */
  codes: Int32Array;
  rows: number;
  /** Whether it is the whole of the proposed key. */
  isKey: boolean;
}

/** A suggested rule without its columns. Its name follows the column's, and holds no value from the file. */
export interface Suggestion {
  says: string;
  type: string;
  [parameter: string]: unknown;
}
