import { expect, test } from "vitest";
import { checkFile, csv, only } from "../../support/check.ts";
import { day, orders, series, steadyDays } from "../../support/deliveries.ts";

test("stays silent on a sound file with a title, gaps and a true total", async () => {
  const file = csv("Stock", "", "item,count", "nut,3", "", "bolt,4", "Total,7");
  expect((await checkFile(file, { plan: only() })).kinds).toEqual([]);
});

test.each([
  ["noRows", "id,name\n", 30, /no rows/],
  ["fieldCount", "id,name\n1,Ann\n2\n3,Cy,x\n4,Di\n", 30, /too few or too many fields, such as line 3/],
  ["unclosedQuote", 'id,name\n1,Ann\n2,"Bo\n3,Cy\n', 24, /line 3/],
  ["badLine", '{"id":1}\n{"id":\n{"id":3}\n', 24, /line 2/],
  ["total", "item,count\nnut,3\nbolt,4\nTotal,9\n", 6, /gives 9 .* sum to 7/],
  ["ambiguous", "id,day\n1,01/02/2026\n2,03/04/2026\n", 1, /“day”.*read\.dateOrder/],
])("reports %s with every layer off", async (kind, file, points, message) => {
  const { findings } = await checkFile(file, { plan: only() });
  expect(findings).toMatchObject([
    { layer: "source", kind, points, message: expect.stringMatching(message) },
  ]);
});

test("reports the last file sent again under a new date, however it was saved, and each time", async () => {
  const { next } = await series(steadyDays(4));
  for (const copy of [orders(3), orders(3).replaceAll(",", "\t")])
    expect((await next(copy)).finding("repeated").message).toContain(day(3));
  expect((await next(orders(6))).kinds).toEqual([]);
});

test("lets a file repeat where deliveries have repeated before", async () => {
  const { runs } = await series([0, 0, 1, 2, 3, 3].map((number) => orders(number)));
  expect(runs.flatMap(({ kinds }) => kinds)).toEqual([]);
});

test("does not take a file checked again for its own date as sent twice", async () => {
  const { peek } = await series(steadyDays(4));
  expect((await peek(orders(3), { date: day(3) })).kinds).toEqual([]);
});
