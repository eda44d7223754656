import { useState } from "react";
import { capitalize } from "../../../shared/basics/wording.ts";
import { metricsOf } from "../../../shared/workspace/trends.ts";
import { useStored } from "../../state/queries.ts";
import { workspace } from "../../state/workspace.ts";
import { Chart } from "../../ui/Chart.tsx";
import { Select } from "../../ui/fields.tsx";
import { useRun } from "../run/current.ts";

export function Metrics({ span }: { span: number }) {
  const { dataset } = useRun().summary;
  const { value: metrics = [], error } = useStored(["metrics", dataset, span], () =>
    metricsOf(workspace, dataset, span),
  );
  // No column has an empty name, so that stands for the table.
  const [chosen, setSubject] = useState("");
  const subjects = [...new Set(metrics.map(({ column = "" }) => column))];
  const subject = subjects.includes(chosen) ? chosen : "";
  const breaches = new Set(
    metrics.filter(({ points }) => points.at(-1)?.isFlagged).map(({ column = "" }) => column),
  );
  return (
    <section className="stack">
      <div className="row">
        <h2>Metrics of</h2>
        <Select
          aria-label="Metrics of"
          value={subject}
          onChange={setSubject}
          options={subjects.map((name) => [
            name,
            (name || "The whole table") + (breaches.has(name) ? " (outside its band)" : ""),
          ])}
        />
        <small>The shaded band is what was expected. A metric that is not watched has none.</small>
      </div>
      {error && <p className="fail">{error}</p>}
      <div className="metrics">
        {metrics
          .filter(({ column = "" }) => column === subject)
          .map((metric) => (
            <div key={metric.metric}>
              <h3>{capitalize(metric.label)}</h3>
              <Chart label={capitalize(metric.label)} evidence={metric} />
            </div>
          ))}
      </div>
    </section>
  );
}
