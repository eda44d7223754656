// biome-ignore-all lint/a11y/useSemanticElements: a table cannot place its cells freely
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus and names its active cell
import type { VirtualItem } from "@tanstack/react-virtual";
import { ArrowDown, ArrowUp, ChevronDown } from "lucide-react";
import { useRef } from "react";
import { Popover } from "react-aria-components";
import { withFilter } from "../../../shared/grid/view.ts";
import { StateBar } from "../columns/StateBar.tsx";
import { ColumnMenu } from "./ColumnMenu.tsx";
import { cellId } from "./Row.tsx";
import { HEADER_ROW } from "./selection.ts";
import { isProfiled, useTable } from "./table.ts";

const SORT_ICONS = { ascending: ArrowUp, descending: ArrowDown, none: ChevronDown };

interface Props {
  slot: VirtualItem;
  gutters: number;
  hasCursor: boolean;
  isOpen: boolean;
  onOpenChange(isOpen: boolean): void;
}

export function ColumnHeader({
  slot: { index, start, size },
  gutters,
  hasCursor,
  isOpen,
  onOpenChange,
}: Props) {
  const { columns, rows, view, onView } = useTable();
  const column = columns[index];
  const header = useRef<HTMLDivElement>(null);
  const direction = view.sort?.isDescending ? "descending" : "ascending";
  const sorting = view.sort?.column === index ? direction : "none";
  const Icon = SORT_ICONS[sorting];
  return (
    <div
      className="cell"
      role="columnheader"
      id={cellId({ row: HEADER_ROW, column: index })}
      ref={header}
      aria-colindex={index + gutters + 1}
      aria-sort={sorting}
      data-cursor={hasCursor || undefined}
      style={{ left: start, width: size }}
    >
      <button
        type="button"
        tabIndex={-1}
        title={column.name}
        disabled={!isProfiled(column)}
        onClick={() => onOpenChange(true)}
      >
        <strong className="clip">
          <bdi>{column.name}</bdi>
        </strong>
        {isProfiled(column) && <Icon size={14} />}
        <small>{column.type}</small>
      </button>
      {isProfiled(column) && (
        <>
          <StateBar
            column={column}
            rows={rows}
            onPick={(state) => onView(withFilter(view, { kind: "state", column: index, state }))}
          />
          <Popover
            className="popover flyout"
            aria-label={`Sort and filter ${column.name}`}
            triggerRef={header}
            placement="bottom start"
            offset={0}
            isOpen={isOpen}
            onOpenChange={onOpenChange}
          >
            <ColumnMenu at={index} column={column} close={() => onOpenChange(false)} />
          </Popover>
        </>
      )}
    </div>
  );
}
