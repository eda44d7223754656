import { formatNumber, quote } from "../../../shared/basics/wording.ts";
import type { GridCell, GridRow } from "../../../shared/grid/page.ts";
import { Button } from "../../ui/Button.tsx";
import { CellText, Flag } from "../../ui/CellText.tsx";
import { useTable } from "./table.ts";

interface Props {
  column: string;
  row?: GridRow;
  cell?: GridCell;
  onEdit?(): void;
}

/** The whole of the cell under the cursor, and why it is flagged or what it was. */
export function Inspector({ column, row, cell, onEdit }: Props) {
  const { findings, showFinding, rowAction, marksChanges } = useTable();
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
      {onEdit && (
        <Button look="link" onPress={onEdit}>
          Edit cell <kbd>F2</kbd>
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
      {highlights.map(({ finding, suggestion, grade }) =>
        marksChanges ? (
          <p key={finding}>
            <span className="muted">Changed from </span>
            {suggestion ? <CellText text={suggestion} /> : "a blank"}
          </p>
        ) : (
          <button key={finding} type="button" disabled={!showFinding} onClick={() => showFinding?.(finding)}>
            <Flag />
            {findings.find(({ id }) => id === finding)?.headline}.
            {suggestion !== undefined &&
              ` ${grade === "safe" ? "Safe" : "Likely"} suggestion: ${quote(suggestion)}.`}
          </button>
        ),
      )}
    </section>
  );
}
