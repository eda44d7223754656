import { expect, test } from "vitest";
import { historyIn } from "../../cli/history.ts";
import { reportOf } from "../../shared/check/report.ts";
import { checkFile, times } from "../support/check.ts";
import { day } from "../support/deliveries.ts";
import { SAMPLE_FOLDER, SAMPLE_PLAN, sampleFile } from "../support/sample-history.ts";

test("every run of a history in format 1 opens, with its decisions", async () => {
  const history = historyIn(SAMPLE_FOLDER);
  const runs = await history.runs("data", await history.runKeys("data"), ["summary", "detail"]);
  const review = await history.review("data");
  expect(await history.datasets()).toEqual(["data"]);
  expect(runs.map((run) => reportOf(run, review))).toMatchObject(
    times(4, () => ({ score: 100, findings: [{ kind: "invalid", status: "accepted" }] })),
  );
});

test("a new run draws its bands, its lookback and its acceptances from a history in format 1", async () => {
  const history = historyIn(SAMPLE_FOLDER);
  const { finding } = await checkFile(sampleFile(4, 20, "twelve", 90), {
    history,
    plan: SAMPLE_PLAN,
    date: day(4),
    save: false,
  });
  expect(finding("rowCount").value).toBe(20);
  expect(finding("numeric").flagged).toEqual([2]);
  expect(finding("invalid").status).toBe("accepted");
  expect(history.damaged.size).toBe(0);
});
