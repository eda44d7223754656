import { describe, expect, test } from "vitest";
import { checkFile, csv, ENGINES, only, times } from "../../support/check.ts";
import { tableOf } from "../../support/rules.ts";

const HEADER = "id,city,price";
const ORDERS = times(200, (at) => [`A-${1000 + at}`, ["Oslo", "Lima", "Cairo"][at % 3], 20.5 + (at % 10)]);

describe.each(ENGINES)("on %s", (engine) => {
  const check = (file, dupes = true) => checkFile(file, { plan: only({ dupes }), engine });

  test.each([
    [{ columns: ["name"] }, [[1, 2, 3]]],
    [{ columns: ["name"], caseSensitive: true }, [[1, 3]]],
    [{ columns: ["name", "city"] }, [[1, 2]]],
  ])("%j ignores spaces, and rows of only nulls", async (entry, groups) => {
    const name = ["John Doe", "JOHN DOE", " John  Doe", "Jon Doe", null, null];
    const city = [null, null, "Oslo", "Oslo", null, null];
    expect((await check(tableOf({ name, city }), [entry])).findings).toMatchObject([
      { kind: "exact", groups },
    ]);
  });

  test("auto reports a repeated row once, and a shared id apart from it", async () => {
    const { findings, finding } = await check(csv(HEADER, ...ORDERS, ORDERS[4], ["A-1007", "Quito", 3.5]));
    expect(findings).toHaveLength(2);
    expect(finding("exact").groups).toEqual([[5, 201]]);
    expect(finding("key", "id").groups).toEqual([[8, 202]]);
  });

  test("a file that holds its rows twice over fails, whatever its score", async () => {
    const { report } = await check(csv(HEADER, ...ORDERS, ...ORDERS));
    expect(report).toMatchObject({ passed: false, verdict: "Failed: rows loaded twice" });
  });

  test.each([
    ["rows that all differ", csv(HEADER, ...ORDERS)],
    ["answers that are bound to repeat", csv("city,stars", ...times(200, (at) => [ORDERS[at][1], at % 5]))],
    [
      "an order's several lines",
      csv(HEADER, ...ORDERS.map(([, ...rest], at) => [ORDERS[at >> 2][0], ...rest])),
    ],
  ])("auto stays silent on %s", async (_, file) => {
    expect((await check(file)).findings).toEqual([]);
  });
});
