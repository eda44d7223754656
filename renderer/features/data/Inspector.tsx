import { figure, quote } from "../../../shared/basics/wording.ts";
import type { GridCell, GridRow } from "../../../shared/grid/page.ts";
import { go } from "../../state/place.ts";
import { CellText, Flag } from "../../ui/CellText.tsx";
import { useRun } from "../run/current.ts";

/** The whole of the cell under the cursor, and why it is flagged. */
export function Inspector({ column, row, cell }: { column: string; row?: GridRow; cell?: GridCell }) {
  const { findings } = useRun().report;
  const marks: GridCell["marks"] = [
    ...(cell?.marks ?? []),
    ...(row?.findings ?? []).map((finding) => ({ finding })),
  ];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section className="inspector" id="inspector" aria-label="Selected cell" tabIndex={0}>
      {row && cell ? (
        <p>
          <span className="muted">
            Row {figure(row.row)}, <bdi>{column}</bdi>:{" "}
          </span>
          <CellText text={cell.text} longest={Infinity} />
        </p>
      ) : (
        <p className="muted">Enter, or a click on a column's name, sorts and filters by it.</p>
      )}
      {marks.map(({ finding, suggestion }) => (
        <button key={finding} type="button" onClick={() => go({ tab: "findings", picked: [finding] })}>
          <Flag />
          {findings.find(({ id }) => id === finding)?.headline}.
          {suggestion !== undefined && ` Likely ${quote(suggestion)}.`}
        </button>
      ))}
    </section>
  );
}
