import { capitalize, formatNumber, percent } from "../../../shared/basics/wording.ts";
import type { Report } from "../../../shared/check/report.ts";
import { layerTitle } from "../../../shared/export/describe.ts";
import { storedRun } from "../../../shared/workspace/open-run.ts";
import { useStored } from "../../state/queries.ts";
import { workspace } from "../../state/workspace.ts";

/** A score, traced to the layers that took from it, beside the dimensions. */
export function Arithmetic({ report }: { report: Report }) {
  const { breakdown, score, passMark, dimensions, verdict } = report;
  return (
    <div className="arithmetic">
      <div>
        <h2>Score</h2>
        <dl>
          <div>
            <dt>A file without findings</dt>
            <dd>100</dd>
          </div>
          {breakdown
            .filter(({ points }) => points > 0)
            .map(({ layer, points, taken }) => (
              <div key={layer}>
                <dt>
                  {layerTitle(layer)} {taken < points && <small>capped, from {formatNumber(points)}</small>}
                </dt>
                <dd>−{formatNumber(taken)}</dd>
              </div>
            ))}
          <div className="total">
            <dt>{verdict}</dt>
            <dd>{score}</dd>
          </div>
        </dl>
        <small>
          The pass mark is {formatNumber(passMark)}. A finding costs more the graver it is, and the more rows
          it has.
        </small>
      </div>
      <div>
        <h2>Dimensions</h2>
        <dl>
          {Object.entries(dimensions).map(([name, value]) => (
            <div key={name}>
              <dt>{capitalize(name)}</dt>
              <dd>{percent(value / 100)}</dd>
            </div>
          ))}
        </dl>
        <small>The share of cells that are sound in each respect.</small>
      </div>
    </div>
  );
}

export function StoredArithmetic({ dataset, run }: { dataset: string; run?: string }) {
  const { value, error } = useStored(["run", dataset, run], () => storedRun(workspace, dataset, run));
  return value ? <Arithmetic report={value.report} /> : <p className="arithmetic">{error}</p>;
}
