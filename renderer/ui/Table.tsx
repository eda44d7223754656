// biome-ignore-all lint/suspicious/noArrayIndexKey: rows and cells have only their positions
import type { ReactNode } from "react";
import { formatNumber } from "../../shared/basics/wording.ts";
import { CellText, Flag } from "./CellText.tsx";

/** A table that is wider than its place scrolls, and so must be reachable by keyboard. */
export function TableFrame({ label, children }: { label: string; children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section className="table-frame" tabIndex={0}>
      <table className="table" aria-label={label}>
        {children}
      </table>
    </section>
  );
}

interface Props {
  label: string;
  head: readonly string[];
  rows: readonly { cells: readonly (string | number | null | undefined)[]; isFlagged?: boolean }[];
}

/** Figures and the user's texts, with the odd rows marked. */
export function Table({ label, head, rows }: Props) {
  const aligned = head.map((_, at) =>
    rows.some(({ cells }) => typeof cells[at] === "number") ? "number" : undefined,
  );
  return (
    <TableFrame label={label}>
      <thead>
        <tr>
          {head.map((title, at) => (
            <th key={at} scope="col" className={aligned[at]}>
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ cells, isFlagged }, row) => (
          <tr key={row} className={isFlagged ? "flagged" : undefined}>
            {cells.map((cell, at) => (
              <td key={at} className={aligned[at]}>
                {isFlagged && at === 0 && <Flag />}
                {typeof cell === "number"
                  ? formatNumber(cell)
                  : cell !== undefined && <CellText text={cell} />}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </TableFrame>
  );
}
