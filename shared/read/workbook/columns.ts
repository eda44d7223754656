import { utils } from "@e965/xlsx";
import { maxBy, sum } from "../../basics/lists.ts";
import { cellAt } from "../../table/column.ts";
import { NULL } from "../../table/string-dictionary.ts";
import { HEAD_ROWS } from "../frame/frame.ts";
import type { Cells, GridRow } from "../frame/kinds.ts";
import type { Flaws } from "../table.ts";
import type { Sheet } from "./grid.ts";

/** More empty columns in a row than this are no part of a table. */
const WIDEST_GAP = 20;

/** The positions of a sheet's columns, in the runs that wide gaps part. */
export function blocksOf({ columns }: Sheet): number[][] {
  const blocks: number[][] = [[]];
  let next = 0;
  for (const position of columns.keys()) {
    if (position - next > WIDEST_GAP) {
      blocks.push([]);
      next = position;
    }
    while (next <= position) blocks[blocks.length - 1].push(next++);
  }
  return blocks;
}

export const cellsIn = ({ columns }: Sheet, positions: readonly number[], slot: number): Cells =>
  positions.map((position) => {
    const column = columns.get(position);
    return column ? cellAt(column, slot) : null;
  });

/** The first rows that are not blank, or those around the header. */
export function headOf(sheet: Sheet, headerRow = 0): GridRow[] {
  const { lines, filled } = sheet;
  const positions = blocksOf(sheet).flat();
  const first = filled.findIndex((slot) => lines[slot] >= headerRow - HEAD_ROWS / 2);
  const slots = first < 0 ? [] : [...filled.subarray(first, first + HEAD_ROWS)];
  const rows = slots.map((slot) => cellsIn(sheet, positions, slot));
  const width = Math.max(...rows.map((cells) => cells.findLastIndex((cell) => cell !== null) + 1));
  return slots.map((slot, at) => ({ line: lines[slot], cells: rows[at].slice(0, width) }));
}

/** The cells outside the block that has the most. */
export function strayCellsOf(sheet: Sheet): Flaws["strayCells"] {
  const { lines, columns } = sheet;
  const cellsOf = (block: number[]) =>
    sum(block.map((position) => lines.length - (columns.get(position)?.counts[NULL] ?? lines.length)));
  const blocks = blocksOf(sheet);
  const table = maxBy(blocks, cellsOf);
  const strays = blocks.filter((block) => block !== table).flat();
  const position = strays.find((at) => columns.has(at));
  if (position === undefined) return undefined;
  const slot = columns.get(position)?.codes.findIndex((code) => code !== NULL) ?? 0;
  return { count: cellsOf(strays), first: utils.encode_cell({ r: lines[slot] - 1, c: position }) };
}
