import { expect, test } from "vitest";
import { type CheckOptions, checkFile, csv, only } from "../../support/check.ts";
import { series } from "../../support/deliveries.ts";

const HEAD = "id,reading,seen";
const OLD = csv(
  HEAD,
  "1,10.0,2026-01-20",
  "2,20.0,2026-01-20",
  "3,30.0,2026-01-20",
  "4,40.0,2026-01-20",
  "5,,",
);
const NEW = csv(
  HEAD,
  "3,31.0,2026-01-19",
  "2,19.5,2026-01-21",
  "1,10.00,2026-01-20",
  "5,1.0,",
  "6,0.0,2026-01-01",
);
const RULES = [
  { type: "neverChanges", columns: ["reading"] },
  { type: "neverDecreases", columns: ["reading"] },
  { type: "maxRemoved", percent: 0 },
];
const planOf = (rules: object[]) =>
  only({ key: ["id"], rules: rules.map((rule, at) => ({ name: `Rule ${at + 1}`, ...rule })) });
const statusesOf = ({ report }) => report.rules.map(({ status }) => status);
const checkNew = (rules: object[], options: CheckOptions = { previous: OLD }) =>
  checkFile(NEW, { plan: planOf(rules), ...options });

test.each([
  ["neverChanges", "reading", [1, 2, 4]],
  ["neverDecreases", "reading", [2]],
  ["neverDecreases", "seen", [1]],
])("%s of %s flags paired rows of the new file", async (type, column, flagged) => {
  const { report, findings } = await checkNew([{ type, columns: [column] }]);
  expect(report.rules).toMatchObject([{ status: "failed", failed: flagged.length }]);
  expect(findings).toMatchObject([{ flagged }]);
});

test("maxRemoved allows exactly its share of the old rows", async () => {
  const checked = await checkNew([20, 19.9].map((percent) => ({ type: "maxRemoved", percent })));
  expect(statusesOf(checked)).toEqual(["passed", "failed"]);
});

test("changes alone fail no check", async () => {
  expect((await checkNew([])).report).toMatchObject({
    passed: true,
    changes: { rows: { same: 1, changed: 3, added: 1, removed: 1 } },
  });
});

test("they pass on a first run, and are in error where the earlier rows are not at hand", async () => {
  const { runs } = await series([OLD, NEW], planOf(RULES));
  expect(runs.map(statusesOf)).toEqual([RULES.map(() => "passed"), RULES.map(() => "error")]);
  expect(statusesOf(await checkNew(RULES, {}))).toEqual(RULES.map(() => "error"));
});

test.each([
  ["old", csv(HEAD), NEW],
  ["new", OLD, csv(HEAD)],
])("the row rules have nothing to fail when the %s file has no rows", async (_, previous, file) => {
  const checked = await checkFile(file, { plan: planOf(RULES.slice(0, 2)), previous });
  expect(statusesOf(checked)).toEqual(["passed", "passed"]);
});
