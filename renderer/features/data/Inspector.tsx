import { formatNumber, quote } from "../../../shared/basics/wording.ts";
import type { GridCell, GridRow } from "../../../shared/grid/page.ts";
import { Button } from "../../ui/Button.tsx";
import { CellText, Flag } from "../../ui/CellText.tsx";
import { useTable } from "./table.ts";

/** The whole of the cell under the cursor, and why it is flagged. */
export function Inspector({ column, row, cell }: { column: string; row?: GridRow; cell?: GridCell }) {
  const { findings, showFinding, rowAction } = useTable();
  const highlights: GridCell["highlights"] = [
    ...(cell?.highlights ?? []),
    ...(row?.findings ?? []).map((finding) => ({ finding })),
  ];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section className="inspector" id="inspector" aria-label="Selected cell" tabIndex={0}>
      {row && rowAction && (
        <Button look="link" onPress={() => rowAction.run(row.row)}>
          {rowAction.title}
        </Button>
      )}
      {row && cell ? (
        <p>
          <span className="muted">
            Row {formatNumber(row.row)}, <bdi>{column}</bdi>:{" "}
          </span>
          <CellText text={cell.text} longest={Infinity} />
        </p>
      ) : (
        <p className="muted">Enter, or a click on a column's name, sorts and filters by it.</p>
      )}
      {highlights.map(({ finding, suggestion, grade }) => (
        <button key={finding} type="button" disabled={!showFinding} onClick={() => showFinding?.(finding)}>
          <Flag />
          {findings.find(({ id }) => id === finding)?.headline}.
          {suggestion !== undefined &&
            ` ${grade === "safe" ? "Safe" : "Likely"} suggestion: ${quote(suggestion)}.`}
        </button>
      ))}
    </section>
  );
}
