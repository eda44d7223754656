// biome-ignore-all lint/a11y/useSemanticElements: a table cannot place its cells freely
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus and names its active cell

import { Pencil } from "lucide-react";
import { formatNumber } from "../../../shared/basics/wording.ts";
import type { Range } from "../../../shared/grid/page.ts";
import { isNumeric } from "../../../shared/parse/types.ts";
import { CellText, Flag } from "../../ui/CellText.tsx";
import { ROW_HEIGHT } from "./geometry.ts";
import { contains, type Position } from "./selection.ts";
import { useTable } from "./table.ts";
import type { GridWindow } from "./window.ts";

const PRIMARY_BUTTON = 1;

export const cellId = ({ row, column }: Position): string => `cell_${row}_${column}`;

interface Props {
  row: number;
  sight: GridWindow;
  range: Range;
  cursor: Position;
  onSelect(to: Position, isExtending: boolean): void;
}

export function Row({ row, sight, range, cursor, onSelect }: Props) {
  const { columns, hasLines, marksChanges, editCell } = useTable();
  const content = sight.rowAt(row);
  const isFlagged = Boolean(content?.findings.length);
  return (
    <div
      className={`grid-row ${isFlagged ? "flagged" : ""}`}
      role="row"
      aria-rowindex={row + 2}
      style={{ top: sight.origin + row * ROW_HEIGHT }}
    >
      <div className="gutter" role="gridcell" aria-colindex={1} style={{ width: sight.gutter }}>
        {isFlagged && <Flag />}
        {content && formatNumber(content.row)}
      </div>
      {hasLines && (
        <div
          className="gutter"
          role="gridcell"
          aria-colindex={2}
          style={{ width: sight.gutter, left: sight.gutter }}
        >
          {content && formatNumber(content.line)}
        </div>
      )}
      {sight.columns.map(({ index: column, start, size }) => {
        const position = { row, column };
        const cell = sight.cellAt(position);
        const isMarked = Boolean(cell?.highlights.length);
        return (
          <div
            key={column}
            id={cellId(position)}
            role="gridcell"
            aria-colindex={column + sight.gutters + 1}
            aria-selected={contains(range, position)}
            className={`cell ${cell?.state ?? ""} ${isMarked ? (marksChanges ? "changed" : "flagged") : ""} ${isNumeric(columns[column].type ?? "text") ? "number" : ""}`}
            data-cursor={(cursor.row === row && cursor.column === column) || undefined}
            style={{ left: start, width: size }}
            onPointerDown={({ shiftKey }) => onSelect(position, shiftKey)}
            onDoubleClick={() => content && editCell?.(content.row - 1, column)}
            onPointerEnter={({ buttons }) => buttons === PRIMARY_BUTTON && onSelect(position, true)}
          >
            {isMarked &&
              (marksChanges ? (
                <Pencil className="flag" size={12} role="img" aria-label="Changed" />
              ) : (
                <Flag />
              ))}
            {cell && <CellText text={cell.text} longest={80} />}
          </div>
        );
      })}
    </div>
  );
}
