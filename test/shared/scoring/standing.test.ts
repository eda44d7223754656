import { describe, expect, test } from "vitest";
import { Review } from "../../../shared/scoring/review.ts";
import { scoreRun } from "../../../shared/scoring/score.ts";
import { checkFile, csv, only, times } from "../../support/check.ts";
import { expressionRule } from "../../support/parcels.ts";

const finding = (more: object) => ({
  ...{ id: "f", problem: "f", layer: "values", kind: "kind", columns: ["a"], marks: [], rows: 1 },
  ...{ importance: "low", reach: 3, ...more },
});
const scored = (findings: object[], cells = 1000, decisions: object[] = []) =>
  scoreRun({ key: "run", findings, layers: [], rules: [], cells }, new Review(decisions), {
    passMark: 75,
    tags: [],
    tagWeights: [],
    columnTags: [],
  });
const decided = (status: string) => [{ ...finding({}), id: "d", run: "run", finding: "f", status }];

describe("housekeeping", () => {
  const chore = (layer: string) => finding({ layer, standing: "housekeeping" });

  test("takes its points up to 5, over all layers together", () => {
    expect(scored([chore("values")]).score).toBe(97);
    expect(scored([chore("values"), chore("values"), chore("patterns")]).score).toBe(95);
  });

  test("comes after a cheaper fault, which costs in full", () => {
    expect(scored([chore("values"), chore("values"), finding({ id: "fault", reach: 1 })])).toMatchObject({
      score: 94,
      findings: [{ id: "fault" }, { points: 3 }, { points: 3 }],
    });
  });
});

describe("a note", () => {
  const note = finding({ standing: "note" });

  test("costs nothing and asks for no review", () => {
    expect(scored([note])).toMatchObject({ score: 100, verdict: "Passed", findings: [{ points: 0 }] });
  });

  test("costs its points and fails the run once it is confirmed", () => {
    expect(scored([note], 1000, decided("confirmed"))).toMatchObject({ score: 97, passed: false });
  });
});

describe("many bad values", () => {
  const bad = (rows: number, more = {}) => finding({ importance: "medium", rows, ...more });
  const chores = finding({ id: "chores", standing: "housekeeping", rows: 900 });

  test("fail a run from 12% of its cells, whatever its score", () => {
    expect(scored([bad(120)])).toMatchObject({ score: 91, verdict: "Failed: many bad values" });
    expect(scored([bad(119)]).passed).toBe(true);
  });

  test("are at least 20", () => {
    expect([19, 20].map((rows) => scored([bad(rows)], 40).passed)).toEqual([true, false]);
  });

  test("count housekeeping up to twice the faults", () => {
    expect([39, 40].map((rows) => scored([bad(rows), chores]).passed)).toEqual([true, false]);
  });

  test("are neither notes nor accepted findings", () => {
    expect(scored([bad(500, { standing: "note" })]).passed).toBe(true);
    expect(scored([bad(500)], 1000, decided("accepted")).passed).toBe(true);
  });

  test("fail a file with errors in a third of its cells", async () => {
    const rows = times(300, (at) => [at + 1, at % 3 ? "#REF!" : 100 + at]);
    expect((await checkFile(csv("row,net", ...rows))).report.verdict).toBe("Failed: many bad values");
  });
});

test("one cell of a small table reaches less far in auto than for a rule", async () => {
  const table = csv("row,net", ...times(40, (at) => [at + 1, at === 4 ? "twelve" : 100 + at]));
  const reachWith = async (plan: object) => (await checkFile(table, { plan: only(plan) })).findings[0].reach;
  expect(await reachWith({ values: true })).toBe(2);
  expect(await reachWith({ rules: [expressionRule("Not five", '"row" <> 5')] })).toBe(3);
});
