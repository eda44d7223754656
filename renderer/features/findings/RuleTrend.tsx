import { trendOf } from "../../../shared/workspace/rules.ts";
import { useKept, workspace } from "../../state/workspace.ts";
import { Chart } from "../../ui/Chart.tsx";
import { useRun } from "../run/current.ts";

export function RuleTrend({ rule }: { rule: string }) {
  const { summary } = useRun();
  const trend = useKept([summary.key, rule], () => trendOf(workspace, summary, rule)).value;
  if (!trend || trend.points.length < 2) return null;
  return (
    <div>
      <h3>Failures in each run</h3>
      <Chart evidence={trend} label={`Failures of ${rule}`} />
    </div>
  );
}
