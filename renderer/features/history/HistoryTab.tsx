import { useState } from "react";
import { formatNumber } from "../../../shared/basics/wording.ts";
import { scoresOf } from "../../../shared/workspace/trends.ts";
import { Button } from "../../ui/Button.tsx";
import { Chart } from "../../ui/Chart.tsx";
import { Select } from "../../ui/fields.tsx";
import { openFiles } from "../intake/intake.tsx";
import { useRun } from "../run/current.ts";
import { Changes } from "./Changes.tsx";
import { Metrics } from "./Metrics.tsx";
import { RunTable } from "./RunTable.tsx";
import "./history.css";

/** Reading every metric of a run is the costly part, so a long history starts with its end. */
const SPANS = [60, 365];

export default function HistoryTab() {
  const { runs, report } = useRun();
  const current = runs.filter(({ isSuperseded }) => !isSuperseded);
  const spans = [...SPANS.filter((span) => span < current.length), current.length];
  const [chosen, setChosen] = useState<number>();
  const span = chosen ?? spans[0];
  const adaptive = report.layers.find(({ layer }) => layer === "adaptive");

  return (
    <div className="page history">
      <section className="stack">
        <div className="row">
          <h2>Score before review</h2>
          <small>
            {current.length > 1 && "The shaded band passes. "}
            {adaptive?.message}
          </small>
          {spans.length > 1 && (
            <Select
              className="quiet push"
              aria-label="Period"
              value={String(span)}
              onChange={(runs) => setChosen(Number(runs))}
              options={spans.map((runs) => [String(runs), `Last ${formatNumber(runs)} runs`])}
            />
          )}
        </div>
        {current.length > 1 && (
          <Chart label="Score of each run" evidence={scoresOf(current.slice(-span), report.passMark)} />
        )}
        {current.length === 1 && (
          <div className="row">
            <p>One date so far. Earlier or later files of this dataset show what is normal for it.</p>
            <Button onPress={openFiles}>Add files</Button>
          </div>
        )}
      </section>
      <Changes />
      {current.length > 1 && <Metrics span={span} />}
      <RunTable />
    </div>
  );
}
