import { useVirtualizer } from "@tanstack/react-virtual";
import { useCallback, useRef, useState } from "react";
import type { View } from "../../../shared/grid/view.ts";
import { useComputed } from "../../state/queries.ts";
import { askRows } from "../../state/worker.ts";
import { useSize } from "../../ui/size.ts";
import { gutterWidth, HEADER_HEIGHT, scrolling, widthOf } from "./geometry.ts";
import type { Position } from "./selection.ts";
import { useTable } from "./table.ts";

/** Cells are fetched in blocks, with one to spare above and below, so most scrolling needs no new page. */
const BLOCK = { rows: 64, columns: 8 };
const SPARE_ROWS = 4;

/** The part of the grid that is in sight, and its cells. */
export function useWindow(view: View, rows: number, highlighted: readonly string[]) {
  const table = useTable();
  const scroller = useRef<HTMLDivElement>(null);
  const [scrollTop, setScrollTop] = useState(0);
  const vertical = scrolling(rows, Math.max(0, useSize(scroller).height - HEADER_HEIGHT));
  const { first, end, origin } = vertical.at(scrollTop);
  const gutter = gutterWidth(table.rows);
  const gutters = table.hasLines ? 2 : 1;
  const horizontal = useVirtualizer({
    horizontal: true,
    count: table.columns.length,
    getScrollElement: () => scroller.current,
    estimateSize: (at) => widthOf(table.columns[at]),
    paddingStart: gutters * gutter,
    scrollPaddingStart: gutters * gutter,
    // A new key makes it measure the columns again, as it must once they have been profiled.
    getItemKey: useCallback((at: number) => `${table.version} ${at}`, [table.version]),
    overscan: 2,
  });
  const columns = horizontal.getVirtualItems();

  const floor = (value: number, size: number) => size * Math.floor(value / size);
  const range = {
    top: Math.max(0, floor(first, BLOCK.rows) - BLOCK.rows),
    bottom: floor(end, BLOCK.rows) + 2 * BLOCK.rows,
    left: floor(columns.at(0)?.index ?? 0, BLOCK.columns),
    right: floor(columns.at(-1)?.index ?? 0, BLOCK.columns) + BLOCK.columns,
  };
  const { value: page } = useComputed(
    ["page", table.id, table.version, view, range, highlighted],
    async () => ({
      ...range,
      rows: await askRows(table.id, "page", view, range, highlighted),
    }),
  );
  const rowAt = (row: number) => page?.rows[row - page.top];
  const top = Math.max(0, first - SPARE_ROWS);

  return {
    scroller,
    onScroll: () => setScrollTop(scroller.current?.scrollTop ?? 0),
    size: { width: horizontal.getTotalSize(), height: vertical.scrollHeight },
    gutter,
    gutters,
    origin,
    columns,
    rows: Array.from({ length: Math.max(0, Math.min(rows, end + SPARE_ROWS) - top) }, (_, at) => top + at),
    rowsInSight: end - first - 1,
    rowAt,
    cellAt: ({ row, column }: Position) => rowAt(row)?.cells[column - (page?.left ?? 0)],
    reveal({ row, column }: Position) {
      horizontal.scrollToIndex(column);
      scroller.current?.scrollTo({ top: vertical.revealing(Math.max(0, row), scroller.current.scrollTop) });
    },
  };
}

export type GridWindow = ReturnType<typeof useWindow>;
