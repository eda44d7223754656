import { describe, expect, test } from "vitest";
import { narrowed } from "../../../shared/export/exporter.ts";
import { only, times } from "../../support/check.ts";
import { day, orders, series, steadyDays } from "../../support/deliveries.ts";

const without = (metric: string) => ({ plan: only({ adaptive: { metrics: { [metric]: false } } }) });
const adding = (number: number, cells: (at: number) => object) =>
  orders(number, 200, (order, at) => ({ ...order, ...cells(at) }));

describe("format", () => {
  test.each([
    ["date order", (at) => `${13 + (at % 9)}/02/2026`, (at) => `02/${13 + (at % 9)}/2026`],
    ["date spelling", (at) => `2026-02-${13 + (at % 9)}`, (at) => `${13 + (at % 9)}.02.2026`],
    ["decimal mark", (at) => `${at}.25`, (at) => `${at},25`],
    ["unit", (at) => `$${at}.25`, (at) => `€${at}.25`],
    ["padding", (at) => String(5 * at).padStart(5, "0"), (at) => String(5 * at)],
    ["shape", (at) => `AB-${1000 + at}`, (at) => `AB${1000 + at}`],
  ])("tells a column's new %s on the second run", async (aspect, usual, other) => {
    const { peek } = await series([adding(0, (at) => ({ v: usual(at) }))]);
    const file = adding(1, (at) => ({ v: other(at) }));
    expect((await peek(file)).findings).toMatchObject([
      { kind: "format", columns: ["v"], importance: "high", message: expect.stringContaining(aspect) },
    ]);
    expect((await peek(file, without("format"))).kinds).toEqual([]);
    expect((await peek(adding(1, (at) => ({ v: usual(at + 1) })))).kinds).toEqual([]);
  });

  test("tells a new delimiter or encoding, but pure ASCII is none", async () => {
    const accented = (number: number) => orders(number).replaceAll("Lima", "Orléans");
    const { peek } = await series([accented(0)]);
    for (const file of [accented(1).replaceAll(",", ";"), Buffer.from(accented(1), "latin1")])
      expect((await peek(file)).findings).toMatchObject([{ kind: "format", columns: [] }]);
    const latin = await series([Buffer.from(accented(0), "latin1")]);
    expect((await latin.peek(orders(1))).kinds).toEqual([]);
  });
});

test("order tells once that columns changed places", async () => {
  const moved = (number: number) => orders(number, 200, ({ id, city, price }) => ({ price, id, city }));
  const { runs } = await series([orders(0), moved(1), moved(2)]);
  expect(runs[1].findings).toMatchObject([{ kind: "order", importance: "medium" }]);
  expect(runs[2].kinds).toEqual([]);
});

describe("scale", () => {
  const weighing = (number: number, factor = 1) =>
    adding(number, (at) => ({ weight: (factor * (7300 + 1.37 * at)).toFixed(3) }));

  test("tells a tenfold median either way, and not a threefold one", async () => {
    const { peek } = await series(times(4, (number) => weighing(number)));
    for (const factor of [10, 0.1])
      expect((await peek(weighing(4, factor))).findings).toMatchObject([
        { kind: "scale", columns: ["weight"] },
      ]);
    expect((await peek(weighing(4, 3))).kinds).toEqual([]);
  });

  test("tells amounts that have all changed their sign", async () => {
    const { peek } = await series(times(4, (number) => weighing(number)));
    expect((await peek(weighing(4, -1))).findings).toMatchObject([
      { kind: "scale", message: expect.stringContaining("sign") },
    ]);
  });

  test("needs a steady past", async () => {
    const { peek } = await series([1, 6, 1, 0.2].map((factor, number) => weighing(number, factor)));
    expect((await peek(weighing(4, 20))).kinds).toEqual([]);
  });

  test("keeps its medians out of a share-safe report", async () => {
    const { report } = await (await series(times(4, (number) => weighing(number)))).peek(weighing(4, 10));
    const MEDIAN = /7,?436/;
    expect(JSON.stringify(report.findings)).toMatch(MEDIAN);
    expect(JSON.stringify(narrowed({ report, hidesValues: true }).report.findings)).not.toMatch(MEDIAN);
  });
});

describe("categories", () => {
  const renamed = (number: number, city: string) => adding(number, (at) => (at < 9 ? { city } : {}));

  test("tell a usual value that is gone, and not a rare one", async () => {
    const shops = (number: number) =>
      adding(number, (at) => ({ shop: at < 3 ? "kiosk" : `shop ${at % 12}` }));
    const { peek } = await series(times(5, shops));
    expect((await peek(shops(5).replaceAll("shop 7", "shop 8"))).findings).toMatchObject([
      { kind: "categories", change: "removed", columns: ["shop"], importance: "medium" },
    ]);
    expect((await peek(shops(5).replaceAll("kiosk", "shop 8"))).kinds).toEqual([]);
  });

  test.each([
    ["Quito", []],
    ["Cairro", [expect.stringContaining("none of the usual ones")]],
  ])("call %s never seen only once", async (city, later) => {
    const { runs } = await series([...steadyDays(), renamed(6, city), renamed(7, city)]);
    expect(runs[6].finding("categories").headline).toContain("never seen before");
    expect(runs[7].findings.map(({ headline }) => headline)).toEqual(later);
  });
});

test("churn tells far more changed cells or replaced rows than usual", async () => {
  const stock = (number: number, { repriced = 4, replaced = 0 } = {}) =>
    orders(0, 200, (order, at) => ({
      ...order,
      id: at < replaced ? 900_000 + at : order.id,
      price: 20.5 + ((at + (at < repriced ? number : 0)) % 10),
    }));
  const plan = only({ adaptive: true, key: ["id"], keepLatest: true });
  const { peek } = await series(
    times(4, (number) => stock(number)),
    plan,
  );
  expect((await peek(stock(4, { repriced: 10 }))).kinds).toEqual([]);
  expect((await peek(stock(4, { repriced: 150 }))).findings).toMatchObject([
    { kind: "churn", columns: ["price"] },
  ]);
  expect((await peek(stock(4, { replaced: 80 }))).kinds).toEqual(["churn", "churn"]);
  expect((await peek(stock(4, { repriced: 60 }), { date: day(30) })).kinds).toEqual([]);
});

test("freshness tells dates that stopped moving, unless they never moved", async () => {
  const dated = (number: number, latest = number) =>
    adding(number, (at) => ({ sold: day(latest - (at % 60)) }));
  const moving = await series(times(4, (number) => dated(number)));
  expect((await moving.peek(dated(4))).kinds).toEqual([]);
  expect((await moving.peek(dated(4, 3))).findings).toMatchObject([{ kind: "freshness", columns: ["sold"] }]);
  const still = await series(times(5, (number) => dated(number, 0)));
  expect(still.runs.flatMap(({ kinds }) => kinds)).toEqual([]);
});

test("freshness passes over a mistyped year in an earlier file, and tells a file that has no other", async () => {
  const dated = (number: number, mistyped = 0) =>
    adding(number, (at) => ({ sold: day(number - (at % 60) + (at < mistyped ? 13_000 : 0)) }));
  const { peek } = await series(times(5, (number) => dated(number, Number(number === 4))));
  expect((await peek(dated(5))).kinds).toEqual([]);
  expect((await peek(dated(5, 200))).findings).toMatchObject([
    { kind: "freshness", message: expect.stringContaining("leapt ahead") },
  ]);
});

test("the row count may be large on a last of the month, once one was", async () => {
  const { next, peek } = await series([]);
  for (const [at, date] of ["03-25", "03-26", "03-27", "03-30", "03-31", "04-01", "04-02"].entries())
    await next(orders(at, date === "03-31" ? 500 : 200), { date: `2026-${date}` });
  expect((await peek(orders(9, 520), { date: "2026-04-30" })).kinds).toEqual([]);
  expect((await peek(orders(9, 520), { date: "2026-04-29" })).kinds).toEqual(["rowCount"]);
});
