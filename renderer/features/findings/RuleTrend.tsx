import { trendOf } from "../../../shared/workspace/trends.ts";
import { useStored } from "../../state/queries.ts";
import { workspace } from "../../state/workspace.ts";
import { Chart } from "../../ui/Chart.tsx";
import { useRun } from "../run/current.ts";

export function RuleTrend({ id, name }: { id: string; name: string }) {
  const { summary } = useRun();
  const trend = useStored(["rule trend", summary.dataset, summary.key, id], () =>
    trendOf(workspace, summary, id),
  ).value;
  if (!trend || trend.points.length < 2) return null;
  return (
    <div>
      <h3>Failures in each run</h3>
      <Chart evidence={trend} label={`Failures of ${name}`} />
    </div>
  );
}
