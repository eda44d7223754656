import { createContext, type ReactNode, use } from "react";
import type { View } from "../../../shared/grid/view.ts";
import type { ColumnSummary } from "../../../shared/profile/summary.ts";

/** A column has only its name until it has been profiled. */
export type GridColumn = Pick<ColumnSummary, "name"> & Partial<ColumnSummary>;

export const isProfiled = (column: GridColumn): column is ColumnSummary => column.type !== undefined;

/** Any table that the worker has: a run's, that of a file being checked, or a query's result. */
export interface GridTable {
  id: string;
  /** Changes whenever the id comes to stand for other cells. */
  version: string;
  rows: number;
  columns: readonly GridColumn[];
  findings: readonly { id: string; headline: string; columns: readonly string[] }[];
  /** Whether its rows come from lines of a file. */
  hasLines: boolean;
  showFinding?(id: string): void;
  /** Its marks are cells that a step changed, each with its old value, and no findings. */
  marksChanges?: boolean;
  /** By position in the whole table, from 0. */
  editCell?(row: number, column: number): void;
  /** For the foot of a column's menu. */
  columnActions?(column: string, closeMenu: () => void): ReactNode;
  /** Offered for the row under the cursor, which it gets by its number from 1. */
  rowAction?: { title: string; run(row: number): void };
}

export const UNFILTERED: View = { filters: [] };

interface ViewedTable extends GridTable {
  /** As the user has set it. The rows follow a moment later. */
  view: View;
  onView(view: View): void;
}

export const TableContext = createContext<ViewedTable | undefined>(undefined);

export const useTable = (): ViewedTable => use(TableContext) as ViewedTable;
