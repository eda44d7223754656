import { expect, onTestFinished, test, vi } from "vitest";
import { Cancelled } from "../../../shared/basics/progress.ts";
import { Report } from "../../../shared/check/report.ts";
import { LAYERS } from "../../../shared/layers/index.ts";
import { checkFile, only } from "../../support/check.ts";
import { orders, series } from "../../support/deliveries.ts";

const spoilt = (number, faults) => orders(number, 200, (order, at) => ({ ...order, ...faults[at] }));
const DIRTY = spoilt(0, { 3: { price: "twelve" }, 8: { price: 90_000 }, 20: { city: "Oslo " } });

test("a clean file passes with 100", async () => {
  expect((await checkFile(orders(0))).report).toMatchObject({ score: 100, verdict: "Passed", findings: [] });
});

test("both engines give the same report, which fits its schema", async () => {
  const rules = [
    { type: "satisfiesExpression", expression: "price * 2 < 100", filter: "city <> 'Lima'" },
    { type: "predictedBy", columns: ["price"], expression: "20.5 + id % 10" },
    { type: "query", sql: "SELECT _row, city, price / 7 AS share FROM data WHERE price > 29 ORDER BY id" },
    { type: "aggregationComparison", expression: "avg(id)", referenceExpression: "min(id)", by: ["city"] },
  ];
  const plan = { rules: rules.map((rule) => ({ ...rule, name: rule.type })) };
  const { report } = await checkFile(DIRTY, { plan, engine: "native" });
  expect(report.rules.map(({ status }) => status)).toEqual(rules.map(() => "failed"));
  expect(report.findings).toHaveLength(3 + rules.length);
  expect(Report.parse(report)).toEqual(report);
  expect((await checkFile(DIRTY, { plan, engine: "wasm" })).report).toEqual(report);
});

test("a finding keeps its id from run to run, and is told as new, continuing or gone", async () => {
  const second = spoilt(1, { 50: { price: "lots" }, 60: { city: "CafÃ©" } });
  const { runs } = await series([DIRTY, second], only({ values: true }));
  expect(runs[1].finding("invalid")).toMatchObject({
    id: runs[0].finding("invalid").id,
    trend: "continuing",
  });
  expect(runs[1].finding("garbled").trend).toBe("new");
  expect(runs[1].report.previous.gone).toMatchObject([{ id: runs[0].finding("whitespace").id }]);
});

test("a layer that breaks fails the run and leaves the others standing", async () => {
  const broken = vi.spyOn(LAYERS.outliers, "auto").mockRejectedValue(new Error("Out of memory"));
  onTestFinished(() => broken.mockRestore());
  const { report, kinds } = await checkFile(DIRTY);
  expect(report.verdict).toBe("Failed: 1 layer not run");
  expect(report.layers).toContainEqual(expect.objectContaining({ layer: "outliers", status: "error" }));
  expect(report.dimensions).not.toHaveProperty("accuracy");
  expect(kinds).toContain("invalid");
});

test("a kept plan's missing column stops only the layer that needs it", async () => {
  const plan = { outliers: [{ columns: ["weight"] }], columns: { weight: { type: "text" } } };
  const { report } = await checkFile(orders(0), { plan, services: { allowMissingColumns: true } });
  expect(report.layers.filter(({ status }) => status === "error")).toMatchObject([{ layer: "outliers" }]);
});

test("cancelling within a layer ends the check", async () => {
  const progress = async ({ label }) => {
    if (label === "Checking outliers") throw new Cancelled();
  };
  await expect(checkFile(DIRTY, { services: { progress } })).rejects.toBeInstanceOf(Cancelled);
});
