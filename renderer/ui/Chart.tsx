import { useRef, useState } from "react";
import { chartOf } from "../../shared/export/charts/chart.ts";
import { tableOf } from "../../shared/export/charts/table.ts";
import type { Evidence } from "../../shared/findings/evidence.ts";
import { useComputed } from "../state/queries.ts";
import { useSize } from "./size.ts";
import { Table } from "./Table.tsx";

const WIDEST = 1200;
/** Room for the drawing's own margins and its axis. */
const MARGIN = { width: 4, height: 8 };

/** Evidence as a chart with its table behind it. Some evidence is a table alone. */
export function Chart({ evidence, label }: { evidence: Evidence; label: string }) {
  const frame = useRef<HTMLDivElement>(null);
  const width = Math.min(WIDEST, useSize(frame).width - MARGIN.width);
  const spec = chartOf(evidence, Math.max(width, 1));
  const { value: svg, error } = useComputed(["chart", evidence, width], async () =>
    spec && width > 0 ? (await import("../../shared/export/charts/draw.ts")).draw(spec) : undefined,
  );
  const [isTableOpen, setIsTableOpen] = useState(false);
  const { head, rows, addsToChart } = tableOf(evidence);
  const table = <Table label={label} head={head} rows={rows} />;
  const minHeight = spec && "height" in spec ? Number(spec.height) + MARGIN.height : undefined;

  return (
    <div className="chart stack" ref={frame}>
      {error && <p className="fail">The chart could not be drawn: {error}</p>}
      {spec && (
        <div
          role="img"
          aria-label={`Chart: ${label}`}
          style={{ minHeight }}
          // biome-ignore lint/security/noDangerouslySetInnerHtml: Vega escapes all text
          dangerouslySetInnerHTML={{ __html: svg ?? "" }}
        />
      )}
      {!spec ? (
        addsToChart && table
      ) : (
        <details onToggle={({ currentTarget }) => setIsTableOpen(currentTarget.open)}>
          <summary>Show as a table</summary>
          {isTableOpen && table}
        </details>
      )}
    </div>
  );
}
