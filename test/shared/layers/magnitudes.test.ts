import { describe, expect, test } from "vitest";
import { times } from "../../support/check.ts";
import { cycle, findingsOfLayer, scattered, withCells } from "../../support/columns.ts";
import { day } from "../../support/deliveries.ts";

const { inColumn, inTable } = findingsOfLayer("outliers");
const fault = (words: string, ...flagged: number[]) => [
  { kind: "numeric", standing: "fault", flagged, headline: expect.stringContaining(words) },
];
const price = (at: number) => 40.25 + scattered(at) / 2;

describe("a far value", () => {
  test("is a fault where no tail could reach it, and gets no suggestion", async () => {
    expect(await inColumn([...times(200, price), 65_000.5])).toMatchObject([
      { standing: "fault", flagged: [201], suggestions: [undefined] },
    ]);
  });

  test("is a note where it is only a few times the rest", async () => {
    expect(await inColumn([...times(200, price), 600.5])).toMatchObject([{ standing: "note", points: 0 }]);
  });

  test("costs nothing where its row is large in another column too", async () => {
    const towns = times(200, (at) => [price(at), 10.5 + scattered(at, 53)]);
    const costsOf = async (area: number) =>
      (await inTable("people,area", [...towns, [65_000.5, area]])).filter(({ points }) => points > 0);
    expect(await costsOf(50.5)).toMatchObject([{ flagged: [201] }]);
    expect(await costsOf(900.5)).toEqual([]);
  });

  test("is explained by a category of its own", async () => {
    const songs = times(600, (at) => ["song", price(at)]);
    expect(
      await inTable("medium,size", [...songs, ...times(4, (at) => ["video", 9000.5 * 3 ** at])]),
    ).toEqual([]);
  });
});

describe("within a category", () => {
  const goods = times(150, (at) => {
    const [item, size] = [["pen", "chair", "laptop"][at % 3], [2, 90, 1200][at % 3]];
    return [item, (size * (1 + scattered(at) / 400)).toFixed(2)];
  });

  test("a pen at a laptop's price is a fault", async () => {
    expect(await inTable("item,price", withCells(goods, [4, 1, "1300.00"]))).toMatchObject(
      fault("“item”", 4),
    );
  });

  test("a pen at twice the price is not", async () => {
    expect(await inTable("item,price", withCells(goods, [4, 1, "4.50"]))).toEqual([]);
  });
});

describe("a lone zero", () => {
  const amountsFrom = (least: number) => times(400, (at) => (least + ((at * 37) % 400) / 2).toFixed(2));

  test("is a fault among amounts that stay clear of it", async () => {
    expect(await inColumn([...amountsFrom(20), "0.00"])).toMatchObject(fault("lies below all others", 401));
  });

  test("is none where the amounts run down to it", async () => {
    expect(await inColumn([...amountsFrom(0.5), "0.00"])).toEqual([]);
  });
});

describe("numbers strewn through a constant", () => {
  const others = times(12, (at) => 14 + 3 * at);

  test("are a note", async () => {
    expect(await inColumn([...cycle(100, 30), ...others])).toMatchObject([
      { standing: "note", rows: 12, headline: expect.stringContaining("constant") },
    ]);
  });

  test.each([0, 1])("are usual in a count that is mostly %d", async (constant) => {
    expect(await inColumn([...cycle(100, constant), ...times(12, (at) => 2 + at)])).toEqual([]);
  });
});

describe("a series", () => {
  const daily = (valueAt: (at: number) => number) => times(120, (at) => [day(at - 150), valueAt(at)]);
  const total = (at: number) => 1000 + 50 * at + (at % 7);
  const level = (at: number) => 14_000.5 + scattered(at);

  test("has a fault where a running total falls for a day", async () => {
    expect(await inTable("day,cases", withCells(daily(total), [81, 1, 1500]))).toMatchObject(
      fault("running total", 81),
    );
  });

  test("has none where the total is revised a little", async () => {
    expect(await inTable("day,cases", withCells(daily(total), [81, 1, total(79) - 10]))).toEqual([]);
  });

  test("is judged within its key", async () => {
    const rows = times(90, (at) => [
      ["north", day(at - 100), total(at)],
      ["south", day(at - 100), 3 * total(at)],
    ]).flat();
    expect(await inTable("region,day,cases", rows)).toEqual([]);
    expect(await inTable("region,day,cases", withCells(rows, [162, 2, total(80)]))).toMatchObject(
      fault("running total", 162),
    );
  });

  test("has a fault where it leaps and returns", async () => {
    expect(await inTable("day,rate", withCells(daily(level), [90, 1, 7.5e9]))).toMatchObject(
      fault("a series", 90),
    );
  });

  test("has none where its level changes for good", async () => {
    expect(
      await inTable(
        "day,rate",
        daily((at) => level(at) * (at < 60 ? 1000 : 1)),
      ),
    ).toEqual([]);
  });
});
