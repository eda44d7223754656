import type { KeyboardEvent } from "react";
import type { Range } from "../../../shared/grid/page.ts";

export const HEADER_ROW = -1;

export interface Position {
  row: number;
  column: number;
}

/** The cursor, and the corner from which it has been dragged. */
export interface Selection {
  cursor: Position;
  anchor: Position;
}

export const rangeOf = ({ cursor, anchor }: Selection): Range => ({
  top: Math.max(0, Math.min(cursor.row, anchor.row)),
  bottom: Math.max(cursor.row, anchor.row) + 1,
  left: Math.min(cursor.column, anchor.column),
  right: Math.max(cursor.column, anchor.column) + 1,
});

export const contains = ({ top, bottom, left, right }: Range, { row, column }: Position): boolean =>
  row >= top && row < bottom && column >= left && column < right;

/** Where a key takes the cursor, as in a spreadsheet. Undefined for a key that moves nothing. */
export function moved(
  { row, column }: Position,
  { key, ctrlKey, metaKey }: KeyboardEvent,
  last: Position,
  rowsInSight: number,
): Position | undefined {
  const isFar = ctrlKey || metaKey;
  const step = isFar ? Infinity : 1;
  const targets: Partial<Record<string, [row: number, column: number]>> = {
    ArrowUp: [isFar ? 0 : row - 1, column],
    ArrowDown: [row + step, column],
    ArrowLeft: [row, column - step],
    ArrowRight: [row, column + step],
    PageUp: [Math.max(0, row - rowsInSight), column],
    PageDown: [row + rowsInSight, column],
    Home: [isFar ? 0 : row, 0],
    End: [isFar ? last.row : row, last.column],
  };
  const target = targets[key];
  return (
    target && {
      row: Math.max(HEADER_ROW, Math.min(last.row, target[0])),
      column: Math.max(0, Math.min(last.column, target[1])),
    }
  );
}
