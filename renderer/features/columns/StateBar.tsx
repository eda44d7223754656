import { formatNumber } from "../../../shared/basics/wording.ts";
import { statesOf } from "../../../shared/grid/describe.ts";
import type { CellState } from "../../../shared/grid/view.ts";
import type { ColumnSummary } from "../../../shared/profile/summary.ts";
import "./columns.css";

interface Props {
  column: ColumnSummary;
  rows: number;
  /** For the pointer. The column's menu has the same filters for the keyboard. */
  onPick(state: CellState): void;
}

/** The valid, invalid and missing cells of a column. One cell in a million still shows. */
export function StateBar({ column, rows, onPick }: Props) {
  const parts = statesOf(column, rows).filter(([, cells]) => cells > 0);
  const display = parts.map(([state, cells]) => `${formatNumber(cells)} ${state}`);
  return (
    <div className="state-bar" role="img" aria-label={display.join(", ") || "No cells"}>
      {parts.map(([state, cells], at) => (
        <span
          key={state}
          aria-hidden
          data-state={state}
          title={display[at]}
          style={{ flexGrow: cells }}
          onClick={() => onPick(state)}
        />
      ))}
    </div>
  );
}
