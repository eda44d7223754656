import { expect, test } from "vitest";
import { times } from "../../support/check.ts";
import { series } from "../../support/deliveries.ts";
import { steadySource } from "../../support/simulation.ts";

test("steady data of 50 columns alarms in at most 1 run in 20, and real changes are caught", async () => {
  const deliver = steadySource(1);
  const { runs, peek } = await series(times(44, () => deliver()));
  const judged = runs.slice(4);
  expect(judged.filter(({ findings }) => findings.length > 0).length).toBeLessThanOrEqual(judged.length / 20);

  expect((await peek(deliver({ rowFactor: 0.7 }))).kinds).toEqual(["rowCount"]);
  expect((await peek(deliver({ firstNulls: 0.15 }))).findings).toMatchObject([
    { kind: "nulls", columns: ["c0"] },
  ]);
});
