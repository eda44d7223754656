import { describe, expect, test } from "vitest";
import { History } from "../../../shared/history/history.ts";
import { Transaction } from "../../../shared/history/transaction.ts";
import { checkFile, csv, ENGINES, only, times } from "../../support/check.ts";
import { day, series } from "../../support/deliveries.ts";

const HEADER = "day,shop,price";
const sales = (number, shop, level, count = 5) => times(count, (at) => [day(number), shop, level + at]);
const prices = (settings = {}) =>
  only({ outliers: [{ columns: ["price"], date: "day", lookback: 2, ...settings }] });
const flaggedIn = ({ findings }) => findings.flatMap(({ flagged }) => flagged);

describe.each(ENGINES)("on %s", (engine) => {
  test("a row is held against the days before its own, in its own group", async () => {
    const rows = [0, 1].flatMap((number) => [...sales(number, "A", 10), ...sales(number, "B", 500)]);
    const file = csv(HEADER, ...rows, [day(2), "A", 502], [day(2), "B", 502]);
    expect(flaggedIn(await checkFile(file, { engine, plan: prices({ key: "shop" }) }))).toEqual([21]);
  });

  test("days that the file lacks come from earlier runs", async () => {
    const { peek } = await series(
      times(2, (number) => csv(HEADER, ...sales(number, "A", 10))),
      prices(),
    );
    expect(flaggedIn(await peek(csv(HEADER, ...sales(2, "A", 10)), { engine }))).toEqual([]);
    const { findings } = await peek(csv(HEADER, [day(2), "A", 12], [day(2), "A", 90]), { engine });
    expect(findings).toMatchObject([{ flagged: [2], suggestions: [undefined] }]);
  });
});

test("days beyond the lookback are forgotten", async () => {
  const { runs } = await series(
    [10, 10, 90, 90, 90, 10].map((level, number) => csv(HEADER, ...sales(number, "A", level))),
    prices(),
  );
  expect(runs.map((run) => flaggedIn(run).length)).toEqual([0, 0, 5, 0, 0, 5]);
});

test("a row with fewer than four values behind it is not judged", async () => {
  const after = (count) =>
    checkFile(csv(HEADER, ...sales(0, "A", 10, count), [day(1), "A", 900]), { plan: prices() });
  expect(flaggedIn(await after(3))).toEqual([]);
  expect(flaggedIn(await after(4))).toEqual([5]);
});

test("a day that the file holds is not counted again from history", async () => {
  const first = sales(0, "A", 10, 3);
  const { peek } = await series([csv(HEADER, ...first)], prices());
  expect(flaggedIn(await peek(csv(HEADER, ...first, [day(1), "A", 900])))).toEqual([]);
});

test("daily files add up to their week", async () => {
  const files = times(5, (number) => csv(HEADER, ...sales(number, "A", 10 + number, 1)));
  const { peek } = await series(files, prices({ interval: "week", lookback: 1 }));
  expect(flaggedIn(await peek(csv(HEADER, [day(7), "A", 12], [day(7), "A", 90]), { date: day(7) }))).toEqual([
    2,
  ]);
});

test("a text that earlier runs never had is new", async () => {
  const plan = prices({ columns: ["shop"], categorical: true });
  const { peek } = await series([csv(HEADER, ...sales(0, "A", 10), ...sales(0, "B", 10))], plan);
  expect(flaggedIn(await peek(csv(HEADER, [day(1), "B", 10], [day(1), "C", 10])))).toEqual([2]);
});

test("a large day is kept as a bounded summary that gives nearly the same fences", async () => {
  const { runs, peek } = await series([csv(HEADER, ...sales(0, "A", 0, 4001))], prices());
  expect(runs[0].run.memories[0].entries).toHaveLength(100);
  expect(flaggedIn(await peek(csv(HEADER, [day(1), "A", 5900], [day(1), "A", 6100])))).toEqual([2]);
});

test("a date column without dates is a mistake in the plan", async () => {
  const file = csv(HEADER, ...sales(0, "A", 10));
  await expect(checkFile(file, { plan: prices({ date: "shop" }) })).rejects.toThrow(
    "outliers[0].date: “shop” does not hold dates",
  );
});

test("a run remembers only its latest days where all would be too many, and each of them whole", async () => {
  const rows = times(600 * 90, (at) => `${day(Math.floor(at / 90))},${at % 90}`);
  const outliers = [{ columns: ["v"], date: "d", lookback: 2, interval: "year" }];
  const { run } = await checkFile(`d,v\n${rows.join("\n")}`, {
    plan: only({ outliers }),
    history: new History(new Transaction()),
  });
  const periods = run.memories[0].entries.map(([period]) => period);
  expect(periods).toHaveLength(555 * 90);
  expect([periods[0], periods.at(-1)]).toEqual([day(599), day(45)].map(Date.parse));
});
