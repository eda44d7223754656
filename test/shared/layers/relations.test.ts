import { describe, expect, test } from "vitest";
import { times } from "../../support/check.ts";
import { findingsOfLayer, scattered, withCells } from "../../support/columns.ts";
import { day } from "../../support/deliveries.ts";

const { inTable } = findingsOfLayer("patterns");
const fault = (column: string, ...flagged: number[]) => [{ standing: "fault", columns: [column], flagged }];
const TOWNS = "Ashby Brill Corfe Dent Elham Frome Goole Hythe Ince Jarrow Kelso Looe".split(" ");

describe("bounds", () => {
  const pricesWith = (margin: number) =>
    times(200, (at) => {
      const low = 100.25 + 3 * scattered(at);
      const high = low + 10 + (at % 7);
      return [low, [low + margin, high - margin, low + 4, low + 6, low + 3][at % 5], high];
    });

  test("flag an opening price outside the day's low and high", async () => {
    expect(await inTable("low,open,high", withCells(pricesWith(0), [8, 1, 12.25]))).toMatchObject(
      fault("open", 8),
    );
  });

  test("are not columns that are never reached", async () => {
    expect(await inTable("low,open,high", withCells(pricesWith(1), [8, 1, 12.25]))).toEqual([]);
  });
});

describe("derived columns", () => {
  const WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(" ");
  const week = times(70, (at) => [day(at - 70), WEEKDAYS[at % 7]]);

  test("flag a wrong weekday", async () => {
    expect(await inTable("date,weekday", withCells(week, [10, 1, "Sunday"]))).toMatchObject(
      fault("weekday", 10),
    );
  });

  test("flag a wrong weekday among days that are called something else", async () => {
    const days = times(401, (at) => [day(at - 406), at % 7 > 4 ? "Weekend" : WEEKDAYS[at % 7]]);
    expect(await inTable("date,weekday", withCells(days, [10, 1, "Sunday"]))).toMatchObject(
      fault("weekday", 10),
    );
  });

  test("leave a weekday that is not the date's", async () => {
    const rows = week.map(([date], at) => [date, WEEKDAYS[scattered(at) % 7]]);
    expect(await inTable("ordered,delivery_day", rows)).toEqual([]);
  });

  const parcels = times(60, (at) => [`PK-${4000 + 13 * at}`, 4000 + 13 * at]);

  test("flag a part that its code does not end in", async () => {
    expect(await inTable("label,parcel_no", withCells(parcels, [10, 1, 4999]))).toMatchObject(
      fault("parcel_no", 10),
    );
  });

  test("leave a number that only some codes end in", async () => {
    const rows = parcels.map(([label, number], at) => [label, at % 3 ? number : 7000 + at]);
    expect(await inTable("label,parcel_no", rows)).toEqual([]);
  });
});

describe("districts", () => {
  const addresses = times(600, (at) => [`${410 + (at % 12)}${10 + Math.floor(at / 12)}`, TOWNS[at % 12]]);

  test("flag a postcode whose first digits belong to another region", async () => {
    expect(await inTable("zip,region", withCells(addresses, [1, 0, "41599"]))).toMatchObject(fault("zip", 1));
  });

  test("may cross a border", async () => {
    expect(await inTable("zip,region", withCells(addresses, [1, 0, "41599"], [13, 0, "41598"]))).toEqual([]);
  });
});

describe("gaps", () => {
  const days = times(70, (at) => [day(at - 70), scattered(at)]);

  test("name the days that a daily series lacks", async () => {
    expect(await inTable("date,visits", days.toSpliced(20, 3))).toMatchObject([
      { kind: "gap", flagged: [21], message: expect.stringContaining(`${day(-50)} to ${day(-48)}`) },
    ]);
  });

  test("are not the weekends of a series of working days", async () => {
    expect(
      await inTable(
        "date,visits",
        days.filter((_, at) => at % 7 < 5),
      ),
    ).toEqual([]);
  });
});

describe("a total", () => {
  const billsWith = (extraOf: (at: number) => number) =>
    times(200, (at) => {
      const [goods, freight] = [200.25 + 3 * scattered(at), 20.5 + ((at * 53) % 89)];
      return [goods, freight, goods + freight + (at % 20 === 7 ? extraOf(at) : 0)];
    });

  test("is a fault where it is seldom off, with no suggestion from one equation", async () => {
    expect(
      await inTable(
        "goods,freight,total",
        billsWith((at) => (at === 47 ? 30 : 0)),
      ),
    ).toMatchObject([{ standing: "fault", flagged: [48], suggestions: [undefined] }]);
  });

  test("is reported where it is often off to both sides", async () => {
    const rows = billsWith((at) => (at % 40 === 7 ? 30 : -30));
    expect(await inTable("goods,freight,total", rows)).toMatchObject([{ standing: "note", rows: 10 }]);
  });

  test("lacks a term where it is as often too large", async () => {
    expect(
      await inTable(
        "goods,freight,total",
        billsWith(() => 30),
      ),
    ).toEqual([]);
  });
});

describe("a broken tie", () => {
  test("is a fault between a code and its name", async () => {
    const rows = times(240, (at) => [`D-${10 + (at % 12)}`, TOWNS[at % 12]]);
    const found = await inTable("depot_code,town", withCells(rows, [1, 1, "Kelso"]));
    expect(found).toMatchObject([{ standing: "fault", flagged: [1], grades: ["likely"] }]);
  });

  const shops = times(240, (at) => [TOWNS[at % 12], ["Kent", "Devon", "Fife"][at % 3]]);

  test("is a note without a suggestion where the tie is a tendency", async () => {
    expect(await inTable("town,county", withCells(shops, [1, 1, "Fife"]))).toMatchObject([
      { standing: "note", flagged: [1], suggestions: [undefined] },
    ]);
  });

  test("does not blame a cell that another column backs", async () => {
    const rows = shops.map((shop, at) => [...shop, `A${10 + (at % 15)}`]);
    const found = await inTable("town,county,area", withCells(rows, [1, 1, "Fife"], [1, 2, "A12"]));
    expect(found.filter(({ points, columns }) => points > 0 || columns.includes("county"))).toEqual([]);
  });
});
