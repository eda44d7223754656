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
  const { report } = await checkFile(DIRTY, { engine: "native" });
  expect(report.findings).toHaveLength(3);
  expect(Report.parse(report)).toEqual(report);
  expect((await checkFile(DIRTY, { engine: "wasm" })).report).toEqual(report);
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
