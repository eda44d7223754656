import { describe, expect, test } from "vitest";
import { importPlan } from "../../../shared/interop/import.ts";
import { parsePlan } from "../../../shared/plan/plan.ts";
import { fileOf, only, times } from "../../support/check.ts";
import { series } from "../../support/deliveries.ts";
import { checkRule, checkRules, tableOf } from "../../support/rules.ts";

const POSITIVE = { type: "positive", columns: ["v"] };
const SPOILT = { v: [1, "two", null, -4], w: [1, null, 3, 4] };
const types = { v: "integer" };

describe("options", () => {
  test("a filter leaves out the rows where it is false, null or over an invalid value", async () => {
    const rule = { type: "notNull", columns: ["w"], filter: "v > 0" };
    expect(await checkRule(SPOILT, rule, { types })).toMatchObject({ status: "passed", checked: 1 });
  });

  test.each([
    [57, "passed", []],
    [57.1, "failed", times(43, (at) => at + 1)],
  ])("57 good rows in 100, at a coverage of %d, have %s", async (coverage, status, flagged) => {
    const v = times(100, (at) => at - 42);
    expect(await checkRule({ v }, { ...POSITIVE, coverage })).toMatchObject({ status, flagged, failed: 43 });
  });

  test.each([
    [{}, false, "medium"],
    [{ severity: "warn" }, true, "medium"],
    [{ origin: "inferred" }, true, "low"],
    [{ origin: "inferred", importance: "critical" }, false, "critical"],
    [{ severity: "warn", columns: ["gone"] }, false, "medium"],
  ])("with %j the run's passing is %s, and the importance %s", async (options, passed, importance) => {
    const { report } = await checkRules({ v: [1, -1, 2] }, [{ ...POSITIVE, ...options }]);
    expect(report).toMatchObject({ passed, findings: [{ layer: "rules", rule: "Rule 1", importance }] });
  });

  test("a finding says what was demanded and shows a row", async () => {
    const { finding } = await checkRule({ v: [1, -1] }, { ...POSITIVE, name: "Sold" });
    expect(finding.message).toBe("1 row breaks the rule “Sold”. “v” must be above 0, but line 3 has “-1”.");
  });

  test("Now is the run's instant, when it has one", async () => {
    const v = ["2026-03-01T09:00:00Z", "2026-03-01T09:00:01Z"];
    const rule = { type: "notFuture", columns: ["v"] };
    expect((await checkRule({ v }, rule, { date: "2026-03-01T09:00:00Z" })).flagged).toEqual([2]);
  });
});

test.each([
  [POSITIVE, { checked: 3, flagged: [2, 4] }],
  [
    { type: "equalToField", columns: ["v", "w"] },
    { checked: 3, flagged: [2, 4] },
  ],
  [{ type: "valueConformity", columns: ["v"], values: [7], negate: true }, { flagged: [2] }],
  [
    { type: "satisfiesExpression", expression: "v < 9 OR true" },
    { checked: 4, flagged: [2] },
  ],
  [{ type: "uniqueness", columns: ["v"], match: { v: "a = b" } }, { flagged: [2] }],
  [
    { type: "sum", columns: ["v"], value: -3 },
    { status: "failed", checked: 1, failed: 1, flagged: [] },
  ],
  [
    { type: "unique", columns: ["v"] },
    { status: "passed", checked: 4 },
  ],
])("an invalid value fails where a valid one is needed: %j", async (rule, expected) => {
  expect(await checkRule(SPOILT, rule, { types })).toMatchObject(expected);
});

test.each([
  [{ type: "positive", columns: ["prise"] }, /no column “prise”.*“price”/],
  [{ ...POSITIVE, filter: "price >" }, /In “price >”/],
  [{ type: "matchesPattern", columns: ["v"], pattern: "(" }, /missing \)/],
  [{ type: "matchesPattern", columns: ["v"], pattern: "(?=a)a" }, /look-around/],
  [{ type: "matchesPattern", columns: ["v"], pattern: "(?<!a)b" }, /look-around/],
  [{ type: "matchesPattern", columns: ["v"], pattern: "(a)\\1" }, /back-references/],
  [{ type: "matchesPattern", columns: ["v"], pattern: "(", filter: "false" }, /missing \)/],
  [{ type: "existsIn", columns: ["v"], reference: "nowhere" }, /“nowhere”/],
  [{ type: "existsIn", columns: ["v"], reference: "other" }, /“other”.*no column “v”/],
  [
    { type: "existsIn", columns: ["v"], reference: "other", referenceColumns: ["row", "code"] },
    /1 column here/,
  ],
  [{ type: "uniqueness", columns: ["v"], match: { price: "a = b" } }, /not one of the rule's columns/],
  [{ type: "uniqueness", columns: ["v"], match: { v: "v = b" } }, /called a and b/],
  [
    { type: "valueConformity", columns: ["v"], ranges: [{ from: "2026-03-01", to: "2026-03-02" }] },
    /of dates/,
  ],
  [{ type: "aggregationComparison", expression: "v", referenceExpression: "1" }, /one figure/],
  [{ type: "volumetric", comparison: "change", max: 1 }, /--history/],
])("%j is in error, and the next rule still runs", async (rule, message) => {
  const { outcomes, report } = await checkRules({ v: [1], price: [2] }, [rule, POSITIVE], {
    other: { code: [1] },
  });
  expect(outcomes).toMatchObject([
    { status: "error", message: expect.stringMatching(message) },
    { status: "passed" },
  ]);
  expect(report).toMatchObject({ passed: false, findings: [{ rule: "Rule 1" }] });
});

describe("plans", () => {
  test.each([
    [[{ type: "positiv", columns: ["v"] }], /rules\[0\].*positive/],
    [[{ ...POSITIVE, covrage: 5 }], /coverage/],
    [[{ type: "minValue", columns: ["v"] }], /value/],
    [[{ type: "positive", columns: ["v", "w"] }], /columns/],
    [[{ type: "between", columns: ["v"], min: 2, max: 1 }], /below min/],
    [[{ type: "afterDateTime", columns: ["v"], value: "01/03/2026" }], /must be a date/],
    [[POSITIVE, POSITIVE], /another rule is called/],
  ])("%j is malformed", (rules, message) => {
    expect(() => parsePlan({ rules: rules.map((rule) => ({ name: "A", ...rule })) })).toThrow(message);
  });

  test("YAML keeps listed codes, long ids, dates and NO as they are written", async () => {
    const yaml = `
rules:
  - { name: Known, type: expectedValues, columns: [v], values: [007, 123456789012345678, NO] }
  - { name: Late, type: afterDateTime, columns: [day], value: 2026-03-01 }`;
    const { plan } = await importPlan(fileOf(yaml, "plan.yaml"));
    const table = {
      v: ["007", "123456789012345678", "NO", "7"],
      day: times(4, (at) => `2026-03-0${at + 1}`),
    };
    expect((await checkRules(table, [], { plan })).outcomes).toMatchObject([
      { flagged: [4] },
      { flagged: [1] },
    ]);
  });
});

describe("against earlier runs", () => {
  const statuses = async (rule, days) => {
    const { runs } = await series(
      days.map((v) => tableOf({ v })),
      only({ rules: [{ name: "Steady", ...rule }] }),
    );
    return runs.map(({ run }) => run.summary.rules[0].status);
  };

  test("a metric is held against the run before, passed or failed, and any change from 0 fails", async () => {
    const rule = { type: "metric", columns: ["v"], comparison: "percent", min: -10, max: 10 };
    const found = await statuses(rule, [[1], [1.1], [0], [0], [0.01]]);
    expect(found).toEqual(["passed", "passed", "failed", "passed", "failed"]);
  });

  const steady = { name: "Steady", type: "metric", columns: ["v"], comparison: "change", min: 0, max: 0 };
  const secondRun = async (earlierRules, rule, v) => {
    const { peek } = await series([tableOf({ v: [0.1, null, 0.2, 0.7] })], only({ rules: earlierRules }));
    return (await peek(tableOf({ v }), { plan: only({ rules: [rule] }) })).run.summary.rules[0];
  };

  test.each([
    ["new", []],
    ["renamed", [{ ...steady, aggregate: "sum", name: "Old" }]],
    ["once about the highest value", [{ ...steady, aggregate: "max" }]],
  ])("a rule that is %s has the sum of the run before", async (_, earlierRules) => {
    const rule = { ...steady, aggregate: "sum" };
    expect(await secondRun(earlierRules, rule, [0.5, 0.5])).toMatchObject({ status: "passed", checked: 1 });
    expect(await secondRun(earlierRules, rule, [0.5, 0.2])).toMatchObject({ status: "failed" });
  });

  test("a new rule with a filter has nothing to check yet", async () => {
    expect(await secondRun([], { ...steady, filter: "v > 0" }, [5])).toMatchObject({ checked: 0, figure: 5 });
  });

  test("a row count is held against the mean of its window", async () => {
    const rule = { type: "volumetric", comparison: "change", min: 0, max: 0, window: 2 };
    const found = await statuses(
      rule,
      [9, 2, 4, 3].map((rows) => times(rows, () => 1)),
    );
    expect(found).toEqual(["passed", "failed", "failed", "passed"]);
  });
});

test("an isolation forest fails its share exactly, lists 100 scores and follows its seed", async () => {
  const table = { v: times(155, (at) => (at * at) % 157) };
  const rule = { type: "anomaly", samples: "50%", contaminationError: 0 };
  const { outcomes } = await checkRules(table, [rule, rule, { ...rule, seed: 1 }]);
  const [first, again, other] = outcomes;
  expect([first.failed, first.scores.length]).toEqual([15, 100]);
  expect(again.scores).toEqual(first.scores);
  expect(other.scores).not.toEqual(first.scores);
});
