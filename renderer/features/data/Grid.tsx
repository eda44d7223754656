// biome-ignore-all lint/a11y/useSemanticElements: a table cannot place its cells freely
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus and names its active cell
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { count } from "../../../shared/basics/wording.ts";
import type { View } from "../../../shared/grid/view.ts";
import { attempt, notice } from "../../state/notices.ts";
import { askRows } from "../../state/worker.ts";
import { ColumnHeader } from "./ColumnHeader.tsx";
import { Inspector } from "./Inspector.tsx";
import { cellId, Row } from "./Row.tsx";
import { HEADER_ROW, moved, type Position, rangeOf, type Selection } from "./selection.ts";
import { useTable } from "./table.ts";
import { useWindow } from "./window.ts";

interface Props {
  view: View;
  rows: number;
  /** The findings whose cells are marked. */
  highlighted: readonly string[];
  children: ReactNode;
}

export function Grid({ view, rows, highlighted, children }: Props) {
  const table = useTable();
  const sight = useWindow(view, rows, highlighted);
  const last = { row: rows - 1, column: table.columns.length - 1 };
  const [selection, setSelection] = useState<Selection>({
    cursor: { row: 0, column: 0 },
    anchor: { row: 0, column: 0 },
  });
  const [menuColumn, setMenuColumn] = useState<number>();
  const { cursor } = selection;
  const range = rangeOf(selection);

  const select = (to: Position, isExtending = false) =>
    setSelection({ cursor: to, anchor: isExtending ? selection.anchor : to });

  // A new view starts at its top; one of a single finding, at that finding's column.
  const restart = useEffectEvent((_: string) => {
    const [only, ...others] = view.filters.flatMap((filter) =>
      filter.kind === "flagged" ? filter.findings : [],
    );
    const name =
      others.length === 0 &&
      menuColumn === undefined &&
      table.findings.find(({ id }) => id === only)?.columns[0];
    const column = table.columns.findIndex((candidate) => candidate.name === name);
    const start = { row: Math.min(0, last.row), column: column >= 0 ? column : cursor.column };
    select(start);
    if (column >= 0) sight.reveal(start);
    else sight.scroller.current?.scrollTo({ top: 0 });
  });
  const viewKey = JSON.stringify(view);
  useEffect(() => restart(viewKey), [viewKey]);

  async function copy() {
    await navigator.clipboard.writeText(await askRows(table.id, "copy", view, range));
    notice.set({ text: `Copied ${count((range.bottom - range.top) * (range.right - range.left), "cell")}.` });
  }

  const cursorRow = sight.rowAt(cursor.row);
  const edit = table.editCell && cursorRow && (() => table.editCell?.(cursorRow.row - 1, cursor.column));

  function press(event: KeyboardEvent) {
    if (event.target !== event.currentTarget) return;
    const shortcut = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : undefined;
    const to = moved(cursor, event, last, sight.rowsInSight);
    if (to) {
      select(to, event.shiftKey);
      sight.reveal(to);
    } else if (shortcut === "a") setSelection({ cursor: { row: 0, column: 0 }, anchor: last });
    else if (shortcut === "c") void attempt(copy);
    else if (event.key === "F2" && edit) edit();
    else if (event.key === "Enter") setMenuColumn(cursor.column);
    else return;
    event.preventDefault();
  }

  const isCursorDrawn =
    sight.columns.some(({ index }) => index === cursor.column) &&
    [HEADER_ROW, ...sight.rows].includes(cursor.row);
  return (
    <div className="pane grid-frame">
      <div
        className="grid"
        role="grid"
        aria-label="Rows"
        aria-readonly={!table.editCell}
        aria-multiselectable
        aria-rowcount={rows + 1}
        aria-colcount={table.columns.length + sight.gutters}
        aria-activedescendant={isCursorDrawn ? cellId(cursor) : undefined}
        aria-describedby="inspector"
        tabIndex={0}
        ref={sight.scroller}
        onScroll={sight.onScroll}
        onKeyDown={press}
      >
        <div className="grid-head" role="row" aria-rowindex={1} style={{ width: sight.size.width }}>
          <div className="gutter" role="columnheader" aria-colindex={1} style={{ width: sight.gutter }}>
            Row
          </div>
          {table.hasLines && (
            <div
              className="gutter"
              role="columnheader"
              aria-colindex={2}
              style={{ width: sight.gutter, left: sight.gutter }}
            >
              Line
            </div>
          )}
          {sight.columns.map((slot) => (
            <ColumnHeader
              key={slot.index}
              slot={slot}
              gutters={sight.gutters}
              hasCursor={cursor.row === HEADER_ROW && cursor.column === slot.index}
              isOpen={menuColumn === slot.index}
              onOpenChange={(isOpen) => setMenuColumn(isOpen ? slot.index : undefined)}
            />
          ))}
        </div>
        <div className="grid-body" role="rowgroup" style={sight.size}>
          {sight.rows.map((row) => (
            <Row key={row} row={row} sight={sight} range={range} cursor={cursor} onSelect={select} />
          ))}
        </div>
      </div>
      {children}
      <Inspector
        column={table.columns[cursor.column]?.name}
        row={cursorRow}
        onEdit={edit}
        cell={sight.cellAt(cursor)}
      />
    </div>
  );
}
