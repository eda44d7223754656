import { describe, expect, test } from "vitest";
import { reachOfShare } from "../../../shared/findings/finalize.ts";
import { Review } from "../../../shared/scoring/review.ts";
import { scoreRun } from "../../../shared/scoring/score.ts";
import { movedByTags, overallScore } from "../../../shared/scoring/tags.ts";
import { times } from "../../support/check.ts";

const weighing = (more = {}) => ({ passMark: 75, tags: [], tagWeights: [], columnTags: [], ...more });
const finding = (layer, importance, reach, more = {}) => ({
  ...{ id: "f", problem: "f", kind: "kind", columns: [], marks: [], rows: 1 },
  ...{ layer, importance, reach, ...more },
});
const rule = (more = {}) => ({
  ...{ name: "Card", status: "passed", origin: "authored", tags: [], weight: 2, importance: "medium" },
  ...more,
});
const judged = (outcomes, more) =>
  scoreRun({ key: "run", findings: [], layers: [], rules: [], ...outcomes }, new Review(), weighing(more));

describe("points", () => {
  test("are base times reach, costliest first", () => {
    const findings = [
      ["low", 2],
      ["medium", 3],
      ["high", 1],
      ["critical", 4],
    ].map((settings) => finding("adaptive", ...settings));
    expect(judged({ findings })).toMatchObject({
      score: 43,
      findings: [{ points: 40 }, { points: 9 }, { points: 6 }, { points: 2 }],
    });
  });

  test("reach further at 0.1%, 1%, 10% and half of the rows", () => {
    const shares = [0.0009, 0.001, 0.009, 0.01, 0.099, 0.1, 0.49, 0.5, 1];
    expect(shares.map(reachOfShare)).toEqual([1, 2, 2, 3, 3, 4, 4, 5, 5]);
  });

  test.each([
    ...["shapes", "values", "outliers", "patterns", "dupes"].map((layer) => [layer, 20]),
    ...["source", "adaptive", "rules"].map((layer) => [layer, 45]),
  ])("of %s take %d of 45, and stay on their findings", (layer, taken) => {
    expect(judged({ findings: times(3, () => finding(layer, "medium", 5)) })).toMatchObject({
      score: 100 - taken,
      breakdown: [{ layer, points: 45, taken }],
      findings: times(3, () => ({ points: 15 })),
    });
  });

  test("never take the score below 0", () => {
    expect(judged({ findings: times(3, () => finding("source", "critical", 5)) }).score).toBe(0);
  });
});

test.each([
  ["Passed", {}],
  ["Passed, 2 to review", { findings: [finding("source", "high", 4), finding("shapes", "low", 1)] }],
  ["Failed: score under 75", { findings: [finding("source", "high", 4), finding("shapes", "low", 2)] }],
  ["Failed: 1 layer not run", { layers: [{ layer: "dupes", status: "error" }] }],
  ["Failed: 1 rule in error", { rules: [rule({ status: "error" })] }],
  [
    "Failed: 1 rule",
    {
      rules: [rule({ status: "failed" })],
      findings: [finding("rules", "medium", 1, { rule: "Card", isFatal: true })],
    },
  ],
  ["Failed: rows loaded twice", { findings: [finding("dupes", "medium", 5, { isFatal: true })] }],
])("gives the verdict “%s”", (verdict, outcomes) => {
  expect(judged(outcomes)).toMatchObject({ verdict, passed: verdict.startsWith("Passed") });
});

describe("tags", () => {
  test.each([
    ["low", [1], "low"],
    ["low", [2], "medium"],
    ["low", [7, 7], "medium"],
    ["low", [8], "high"],
    ["high", [10], "critical"],
    ["high", [-1, -10], "medium"],
    ["medium", [8, -1], "high"],
    ["low", [-5], "low"],
  ])("move %s by the weights %j to %s", (start, weights, moved) => {
    expect(movedByTags(start, weights)).toBe(moved);
  });

  test("of a dataset raise what its layers find", () => {
    const { findings } = judged(
      { findings: [finding("shapes", "low", 2)] },
      { tags: ["Key"], tagWeights: [["Key", 8]] },
    );
    expect(findings).toMatchObject([{ importance: "high", points: 12 }]);
  });

  test.each([
    [13, { tags: ["PII"] }, []],
    [23, { tags: ["PII"] }, ["Key"]],
    [13, { tags: ["PII"] }, ["PII"]],
    [12, { tags: ["Unweighed"] }, []],
    [14, { status: "failed" }, []],
    [8, { origin: "inferred", status: "failed" }, []],
    [2, { origin: "inferred" }, []],
  ])("give the weight %d to the rule %j in a dataset tagged %j", (weight, ownTags, tags) => {
    const tagWeights = Object.entries({ PII: 2, Key: 10 });
    expect(judged({ rules: [rule(ownTags)] }, { tags, tagWeights }).rules[0].weight).toBe(weight);
  });

  test("weigh datasets so that the lightest counts once", () => {
    const tagWeights = Object.entries({ Key: 10, Draft: -2 });
    const latest = [
      [50, ["Key"]],
      [100, []],
      [0, ["Draft"]],
    ].map(([score, tags]) => ({ name: "any", score, weighing: weighing({ tags, tagWeights }) }));
    expect(overallScore(latest)).toMatchObject({
      score: (13 * 50 + 3 * 100) / 17,
      datasets: [{ weight: 13 }, { weight: 3 }, { weight: 1 }],
    });
    expect(overallScore([]).score).toBeNull();
  });
});
