import { expect, test } from "vitest";
import { indexMetrics } from "../../../shared/history/metrics.ts";
import { earlierFigures } from "../../../shared/rules/earlier.ts";

test("a run that did not count its numbers has only the sum that the rule kept", () => {
  const ofColumn = Object.entries({ mean: 2.5, nulls: 0, empties: 0 }).map(([metric, value]) => ({
    metric,
    column: "v",
    value,
  }));
  const metrics = indexMetrics({
    columns: [],
    measurements: [{ metric: "rowCount", value: 4 }, ...ofColumn],
  });
  const runs = [[], [{ name: "Steady", figure: 10 }]].map((rules) => ({ ...metrics, rules }));
  const judged = { id: "Steady", names: ["v"], past: { runs }, view: { find: (name) => ({ name }) } };
  expect([earlierFigures(judged, "sum"), earlierFigures(judged, "mean")[0]]).toEqual([[10], 2.5]);
});
