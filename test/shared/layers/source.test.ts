import { expect, test } from "vitest";
import { checkFile, csv, fileOf, only, times } from "../../support/check.ts";
import { day, orders, series, steadyDays } from "../../support/deliveries.ts";
import { newHistory } from "../../support/history.ts";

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

test.each([
  ["Ed", [{ standing: "note", headline: "Line 6 was taken for a total and not checked" }]],
  ["Total", []],
])(
  "a last row “%s” that is the sum of the others is noted only if it could be a record",
  async (label, found) => {
    const { findings } = await checkFile(`name,amount\nAnn,120\nBob,345\nCy,210\nDee,415\n${label},1090\n`);
    expect(findings).toMatchObject(found);
  },
);

const NOTES = `id,note,n\n${times(300, (at) => `${at},"a, b ${at % 9}",${at % 7}\n`).join("")}`;
const RECORDS = times(300, (id) => `{"id":${id},"n":${id % 7}}\n`).join("");
const wiped = (text) => text.slice(0, 2000) + "\0".repeat(600) + text.slice(2600);

test.each([
  ["cut in a quoted cell", `${NOTES}300,"a, `, true],
  ["cut between fields", `${NOTES}300,"a, b 1"`, true],
  ["of JSON Lines that is cut", `${RECORDS}{"id":300,`, true],
  ["that is partly wiped", NOTES + wiped(NOTES.slice(10)), true],
  ["of JSON Lines that is partly wiped", RECORDS + wiped(RECORDS), true],
  ["without a last line break", NOTES.trimEnd(), false],
  ["of JSON Lines without one", RECORDS.trimEnd(), false],
  ["with a closing note", `${NOTES}\nExported on Monday`, false],
  ["whose short last row is whole", `${NOTES}300,"a, b 1"\n`, false],
])("tells whether a file %s is broken", async (_, content, isBroken) => {
  const { findings, report } = await checkFile(content, { plan: only() });
  expect([findings.some(({ kind }) => kind === "brokenFile"), report.passed]).toEqual([isBroken, !isBroken]);
});

test("a thousands comma raises no doubt where another column has a decimal point", async () => {
  const table = csv(
    "school,pupils,latitude",
    ...times(12, (at) => [`S${at}`, `1,${300 + at}`, `39.${6716 + at}`]),
  );
  expect((await checkFile(table, { plan: only() })).findings).toEqual([]);
});

test("says that a number in a file's name may be a month or a source, once it is compared by the clock", async () => {
  const history = newHistory();
  const notesOn = async (number, date) =>
    (await checkFile(fileOf(orders(number), `store_${number}_2025.csv`), { plan: only(), history, date }))
      .kinds;
  expect(await notesOn(11, "2026-03-01T09:30:00Z")).toEqual([]);
  expect(await notesOn(12, "2026-03-01T09:31:00Z")).toEqual(["ambiguous"]);
  expect(await notesOn(10, "2026-04-01")).toEqual([]);
});

test.each([
  ["the first days of months over years", ["start", "10/01/2003", "02/01/2011", "07/01/2019"]],
  ["thousands beside millions", ["sent;given", "26.150;1.061.789", "8.940;2.004"]],
  ["dollars", ["cost", '"$2,225"', '"$1,310"']],
])("has no doubt about %s", async (_, lines) => {
  expect((await checkFile(csv(...lines), { plan: only() })).kinds).toEqual([]);
});

test("a second table costs its points once, and shows long cells as cut", async () => {
  const sales = (from: number) => times(60, (at) => [`Shop ${from + at}`, 3 + (at % 7), 20.5 + at]);
  const heading = ["A heading that is too long to be shown in full", "hours", "wage"];
  const { findings } = await checkFile(csv("shop,units,price", ...sales(0), "", heading, ...sales(60)), {
    plan: only({ values: true }),
  });
  const costly = findings.filter(({ points }) => points > 0);
  expect(costly).toMatchObject([{ kind: "secondTable" }]);
  expect(costly[0].evidence.lines[1].cells[0]).toMatch(/^A heading.*…$/);
});
