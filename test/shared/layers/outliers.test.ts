import { describe, expect, test } from "vitest";
import { checkFile, ENGINES, only, times } from "../../support/check.ts";
import { day, seeded } from "../../support/deliveries.ts";
import { tableOf } from "../../support/rules.ts";

const findingsIn = async (columns, outliers, engine?) =>
  (await checkFile(tableOf(columns), { plan: only({ outliers }), engine })).findings;
const flaggedIn = async (...given) => (await findingsIn(...given)).flatMap(({ flagged }) => flagged);

describe("in auto", () => {
  const random = seeded(1);
  const AMOUNTS = times(500, () => (20 + 60 * random()).toFixed(2));

  test.each([
    ["an amount with zeros too many", AMOUNTS, "45000.00"],
    ["a stray minus", AMOUNTS, "-45.00"],
    ["a date in the wrong century", times(500, (at) => day(at % 300)), "1926-03-02"],
  ])("flags %s", async (_, clean, odd) => {
    expect(await findingsIn({ v: [...clean, odd] }, true)).toMatchObject([
      { kind: "numeric", flagged: [501] },
    ]);
  });

  test.each([
    ["even amounts", AMOUNTS],
    ["a long tail", times(2000, () => (10 / Math.sqrt(1 - random())).toFixed(2))],
    ["two sizes of customer", AMOUNTS.map((amount, at) => (amount * (at % 5 ? 1 : 100)).toFixed(2))],
    ["gains and losses", AMOUNTS.map((amount) => (amount - 30).toFixed(2))],
    ["ids that jump", [...times(500, (at) => 100_000 + at), 900_000]],
  ])("stays silent on %s", async (_, v) => {
    expect(await findingsIn({ v }, true)).toEqual([]);
  });

  test("rows that are far out in many columns are one finding, with a bar for each column", async () => {
    const far = [...AMOUNTS, "45000.00", "52000.00"];
    const bars = ["a", "b", "c"].map((label) => ({ label, rows: 2 }));
    expect(await findingsIn({ a: far, b: far, c: far }, true)).toMatchObject([
      { columns: [], flagged: [501, 502], evidence: { bars } },
    ]);
  });
});

describe.each(ENGINES)("set by hand, on %s", (engine) => {
  // The quartiles are 10 and 20, so the fences stand at -5 and 35.
  const v = [-6, -5, 10, 10, 12, 14, 15, 16, 18, 20, 20, 35, 36];

  test.each([
    [{}, [1, 13]],
    [{ multiplier: 1 }, [1, 2, 12, 13]],
    [{ q1: 0.05, q3: 0.95 }, []],
    [{ tuning: { v: { sensitivity: "low" } } }, []],
    [{ tuning: { v: { sensitivity: "high", unit: 5.5 } } }, [1, 13]],
  ])("%j flags what is strictly outside the fences", async (settings, rows) => {
    expect(await flaggedIn({ v }, [{ columns: ["v"], ...settings }], engine)).toEqual(rows);
  });

  test("each value of a key has its own fences, and no value is suggested", async () => {
    const table = { v: [10, 11, 12, 13, 500, 498, 499, 500, 501, 1, 9000], shop: [..."AAAAABBBBCC"] };
    const found = await findingsIn(table, [{ columns: ["v"], key: "shop" }], engine);
    expect(found).toMatchObject([{ flagged: [5], suggestions: [undefined] }]);
  });

  test("a rare text is flagged only when asked for", async () => {
    const table = { v: [...times(200, (at) => ["red", "blue"][at % 2]), "green"] };
    const found = await findingsIn(table, [{ columns: ["v"], categorical: true }], engine);
    expect(found).toMatchObject([{ kind: "categorical", flagged: [201] }]);
    await expect(findingsIn(table, [{ columns: ["v"] }], engine)).rejects.toThrow("holds text");
  });
});
