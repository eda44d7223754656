import { useState } from "react";
import { capitalize } from "../../../shared/basics/wording.ts";
import { metricsBySubject, metricsOf } from "../../../shared/workspace/trends.ts";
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
  const [chosen, setSubject] = useState("");
  const { subjects, subject, shown } = metricsBySubject(metrics, chosen);
  return (
    <section className="stack">
      <div className="row">
        <h2>Metrics of</h2>
        <Select
          aria-label="Metrics of"
          value={subject}
          onChange={setSubject}
          options={subjects.map(({ name, isOutside }) => [
            name,
            (name || "The whole table") + (isOutside ? " (outside its band)" : ""),
          ])}
        />
        <small>The shaded band is what was expected. A metric that is not watched has none.</small>
      </div>
      {error && <p className="fail">{error}</p>}
      <div className="metrics">
        {shown.map((metric) => (
          <div key={metric.metric}>
            <h3>{capitalize(metric.label)}</h3>
            <Chart label={capitalize(metric.label)} evidence={metric} />
          </div>
        ))}
      </div>
    </section>
  );
}
