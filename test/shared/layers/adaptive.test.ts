import { describe, expect, test } from "vitest";
import { csv, only, times } from "../../support/check.ts";
import { orders, series, steadyDays } from "../../support/deliveries.ts";

const withSettings = (adaptive) => only({ adaptive });
const changed = (edit) => orders(50, 200, edit);
const ofSizes = (sizes) => sizes.map((rows, number) => orders(number, rows));

describe("bands", () => {
  test("stay silent on steady files", async () => {
    const { runs } = await series(ofSizes([200, 204, 197, 201, 199, 206, 195, 203]));
    expect(runs.flatMap(({ kinds }) => kinds)).toEqual([]);
  });

  test("start after four runs, and the report says so until then", async () => {
    const { peek, next } = await series(steadyDays(3));
    expect((await peek(orders(50, 20))).report).toMatchObject({
      findings: [],
      adaptive: { runs: 3, learning: 4 },
    });
    await next(orders(3));
    expect((await peek(orders(50, 20))).kinds).toEqual(["rowCount"]);
  });

  test("fail the run on half the rows, with one finding that holds its band", async () => {
    const { peek } = await series(steadyDays());
    const { report, findings } = await peek(orders(50, 100));
    expect(findings).toMatchObject([{ kind: "rowCount", value: 100, importance: "high" }]);
    expect(findings[0].low).toBeGreaterThan(180);
    expect(findings[0].high).toBeLessThan(220);
    expect(report).toMatchObject({ passed: false, verdict: expect.stringContaining("rows missing") });
  });

  test("let a trifle pass in a metric that never moved", async () => {
    const { peek } = await series(steadyDays());
    const oneGap = (order, at) => (at === 5 ? { ...order, city: null } : order);
    expect((await peek(orders(50, 203, oneGap))).kinds).toEqual([]);
  });

  test.each([
    ["nulls", "a column gone null", (order) => ({ ...order, city: null }), "city", 100],
    ["empties", "blanks", (order, at) => (at % 4 ? order : { ...order, city: " " }), "city", 25],
    ["uniqueness", "one value throughout", (order) => ({ ...order, price: 20.5 }), "price", 1],
  ])("tell as %s, and as nothing else, %s", async (kind, _, edit, column, value) => {
    const { peek } = await series(steadyDays());
    expect((await peek(changed(edit))).findings).toMatchObject([{ kind, columns: [column], value }]);
  });

  test("have a past for a metric that is switched on later", async () => {
    const { peek } = await series(steadyDays());
    const oneWild = orders(6, 200, (order, at) => (at === 0 ? { ...order, price: 20_020.5 } : order));
    expect((await peek(oneWild)).kinds).toEqual([]);
    const { findings } = await peek(oneWild, { plan: withSettings({ metrics: { mean: true } }) });
    expect(findings).toMatchObject([{ kind: "mean", columns: ["price"], value: 125 }]);
  });

  test("narrow with the sensitivity", async () => {
    const { peek } = await series(ofSizes([200, 206, 195, 203, 198, 204]));
    const lows = [];
    for (const sensitivity of ["lenient", "neutral", "strict"])
      lows.push(
        (await peek(orders(50, 50), { plan: withSettings({ sensitivity }) })).finding("rowCount").low,
      );
    expect(lows[0]).toBeLessThan(lows[1]);
    expect(lows[1]).toBeLessThan(lows[2]);
  });

  test("can be fixed by hand from the first run, or silenced", async () => {
    const fixed = await series([orders(0)], withSettings({ overrides: [{ metric: "rowCount", min: 500 }] }));
    expect(fixed.runs[0].finding("rowCount").message).toContain("200, where the plan allows at least 500");

    const silenced = withSettings({ overrides: [{ metric: "nulls", column: "CITY", off: true }] });
    const { peek } = await series(steadyDays(), silenced);
    const gaps = changed((order, at) => (at % 4 ? order : { ...order, city: null, price: null }));
    expect((await peek(gaps)).finding("nulls").columns).toEqual(["price"]);
  });

  test("follow a steady trend, and notice when it breaks", async () => {
    const { runs, peek } = await series(ofSizes(times(12, (at) => 200 + 20 * at + (at % 3))));
    expect(runs.flatMap(({ kinds }) => kinds)).toEqual([]);
    expect((await peek(orders(50, 260))).kinds).toEqual(["rowCount"]);
  });

  test("learn small weekends, though they were flagged, and still notice a small Monday", async () => {
    const { runs, peek } = await series(ofSizes(times(28, (at) => (at % 7 < 5 ? 200 : 60) + (at % 3))));
    expect(runs.slice(14).flatMap(({ kinds }) => kinds)).toEqual([]);
    expect((await peek(orders(50, 60))).kinds).toEqual(["rowCount"]);
  });

  test("leave a flagged value out, so that one bad file does not hide the next", async () => {
    const { runs } = await series(ofSizes([200, 201, 199, 200, 202, 100, 101, 99, 200]));
    expect(runs.slice(5).map(({ kinds }) => kinds)).toEqual([["rowCount"], ["rowCount"], ["rowCount"], []]);
  });

  test("take an accepted level as normal, and no other", async () => {
    const { runs, decide, peek } = await series(ofSizes([200, 201, 199, 200, 202, 400]));
    await decide(runs[5].finding("rowCount"), "accepted");
    expect((await peek(orders(50, 403))).kinds).toEqual([]);
    expect((await peek(orders(50, 800))).findings).toMatchObject([{ kind: "rowCount", status: "open" }]);
  });
});

describe("columns", () => {
  test.each([
    ["added", (order) => ({ ...order, note: "x" }), "note"],
    ["removed", ({ id, price }) => ({ id, price }), "city"],
    ["renamed", ({ id, city, price }) => ({ id, town: city, price }), "town"],
    ["altered", (order) => ({ ...order, price: `about ${order.price}` }), "price"],
  ])("are reported as %s from the second run on, and once only", async (change, edit, column) => {
    const { runs } = await series([orders(0), orders(1, 200, edit), orders(2, 200, edit)]);
    expect(runs[1].findings).toMatchObject([{ kind: "schema", change, columns: [column] }]);
    expect(runs[2].kinds).toEqual([]);
  });

  test("may go from decimal to integer", async () => {
    const rounded = changed((order) => ({ ...order, price: Math.round(order.price) }));
    expect((await series([orders(0), rounded])).runs[1].kinds).toEqual([]);
  });
});

describe("categories", () => {
  test("flag the cells of a value never seen before", async () => {
    const { peek } = await series(steadyDays());
    const { findings } = await peek(
      changed((order, at) => (at === 8 ? { ...order, city: "Cairro" } : order)),
    );
    expect(findings).toMatchObject([{ kind: "categories", flagged: [9], suggestions: ["Cairo"] }]);
  });

  test("stay silent where new values keep coming", async () => {
    const campaign = (number) => csv("id,campaign", ...times(90, (at) => [at, `sale ${number + (at % 3)}`]));
    expect((await series(times(8, campaign))).runs.flatMap(({ kinds }) => kinds)).toEqual([]);
  });
});
