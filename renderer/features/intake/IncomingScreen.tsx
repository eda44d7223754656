import { useState } from "react";
import { count, formatNumber } from "../../../shared/basics/wording.ts";
import { layerTitle } from "../../../shared/export/describe.ts";
import { TableView } from "../data/TableView.tsx";
import { UNFILTERED } from "../data/table.ts";
import { Importance } from "../findings/Importance.tsx";
import { Progress } from "../shell/Activity.tsx";
import type { Incoming } from "./incoming.ts";

/** A file's rows while it is being checked, beside the findings so far. */
export default function IncomingScreen({ table }: { table: Incoming }) {
  const [view, setView] = useState(UNFILTERED);
  const { file, rows, columns } = table;
  const findings = table.findings.filter(({ standing }) => standing !== "note");
  return (
    <>
      <header className="incoming-header" data-has-cancel>
        <div>
          <h1 className="clip" title={file}>
            <bdi>{file}</bdi>
          </h1>
          <small>
            {table.version === "started" && "The first "}
            {count(rows, "row")} · {count(columns.length, "column")}
          </small>
        </div>
        <Progress />
      </header>
      <div className="incoming">
        <section aria-label="Findings so far">
          <h2 className="toolbar">
            Findings so far <small>{formatNumber(findings.length)}</small>
          </h2>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
          <section tabIndex={0}>
            <ul>
              {findings.map((finding) => (
                <li key={finding.id}>
                  <Importance finding={{ ...finding, status: "open" }} />
                  <span>{finding.headline}</span>
                  <small>{layerTitle(finding.layer)}</small>
                </li>
              ))}
            </ul>
            {findings.length === 0 && (
              <p className="muted">None yet. They are listed here as they are found.</p>
            )}
          </section>
        </section>
        <TableView table={table} view={view} onView={setView} highlighted={findings.map(({ id }) => id)} />
      </div>
    </>
  );
}
