import { describe, expect, test } from "vitest";
import { checkFile, ENGINES, only, times } from "../../support/check.ts";
import { day, seeded } from "../../support/deliveries.ts";
import { columnsOf, pick } from "../../support/people.ts";
import { tableOf } from "../../support/rules.ts";

const PRODUCTS = Object.entries({
  Apple: "Fruit",
  Pear: "Fruit",
  Leek: "Greens",
  Kale: "Greens",
  Brie: "Dairy",
  Milk: "Dairy",
});

/** 600 orders, with the given cells put into row 11: three of leeks at 2.55, ordered on day 5. */
function orders(fault = {}) {
  const random = seeded(1);
  const upTo = (most) => 1 + Math.floor(random() * most);
  const order = ([product, aisle], quantity, price, ordered) => ({
    ...{ product, aisle, channel: pick(["web", "shop", "phone"], random) },
    ...{ quantity, price: price.toFixed(2), total: (quantity * price).toFixed(2) },
    ...{ ordered: day(ordered), shipped: day(ordered + upTo(6)) },
  });
  const records = times(600, () => order(pick(PRODUCTS, random), upTo(9), upTo(5000) / 100, upTo(200)));
  return columnsOf(records.with(10, { ...order(PRODUCTS[2], 3, 2.55, 5), ...fault }));
}

const findingsIn = async (columns, patterns, engine?) =>
  (await checkFile(tableOf(columns), { plan: only({ patterns }), engine })).findings;

describe("in auto", () => {
  test("stays silent where every tie holds", async () => {
    expect(await findingsIn(orders(), true)).toEqual([]);
  });

  test.each([
    [{ aisle: "Dairy" }, { columns: ["aisle"], standing: "note", suggestions: [undefined] }],
    [
      { total: "76.50" },
      { columns: ["total"], message: expect.stringContaining("7.65"), suggestions: [undefined] },
    ],
    [{ shipped: day(1) }, { columns: ["shipped"] }],
  ])("finds the row with %j", async (fault, finding) => {
    expect(await findingsIn(orders(fault), true)).toMatchObject([
      { kind: "pattern", flagged: [11], ...finding },
    ]);
  });

  test("blames the one cell that the others outvote", async () => {
    const towns = [
      ["N1", "Leeds", "North"],
      ["S2", "Dover", "South"],
      ["W3", "Truro", "West"],
      ["E4", "Ely", "East"],
    ];
    const rows = times(200, (at) => towns[at % 4]).with(0, ["S2", "Leeds", "North"]);
    const table = columnsOf(rows.map(([code, town, region]) => ({ code, town, region })));
    expect(await findingsIn(table, true)).toMatchObject([
      { columns: ["code"], flagged: [1], suggestions: ["N1"] },
    ]);
  });
});

describe.each(ENGINES)("set by hand, on %s", (engine) => {
  test.each([
    [{ columns: ["product", "aisle"] }, [{ columns: ["aisle"], flagged: [11] }]],
    [{ columns: ["aisle"], key: "product" }, [{ columns: ["aisle"], flagged: [11] }]],
    [{ columns: ["channel", "aisle"] }, []],
  ])("%j", async (entry, expected) => {
    expect(await findingsIn(orders({ aisle: "Dairy" }), [entry], engine)).toMatchObject(expected);
  });

  test("a key's groups each have their own usual values", async () => {
    const shop = times(80, (at) => (at < 40 ? "A" : "B"));
    const product = times(80, (at) => ["Tea", "Jam"][at % 2]);
    const shelf = times(80, (at) => ["top", "low"][(at + Number(at >= 40)) % 2]).with(0, "low");
    const found = await findingsIn(
      { shop, product, shelf },
      [{ columns: ["product", "shelf"], key: "shop" }],
      engine,
    );
    expect(found).toMatchObject([{ flagged: [1] }]);
  });
});
