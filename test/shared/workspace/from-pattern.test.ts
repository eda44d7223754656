import { expect, test } from "vitest";
import { chartOf } from "../../../shared/export/charts/chart.ts";
import { DAY, isoDate } from "../../../shared/parse/calendar.ts";
import { ruleFor } from "../../../shared/workspace/from-finding.ts";
import { checkFile, csv, only, times } from "../../support/check.ts";

const BROKEN = 70;
const dayOf = (at: number) => isoDate(Date.UTC(2025, 0, 1) + at * 2 * DAY);
const nameOf = (at: number, format: Intl.DateTimeFormatOptions, language = "en") =>
  new Date(dayOf(at)).toLocaleString(language, { ...format, timeZone: "UTC" });
const amount = (at: number, step: number) => 100 + (((at % 120) * step) % 997);
const cents = (value: number) => (value / 100).toFixed(2);
const townOf = (at: number) => ["Trondheim", "Stavanger", "Kristiansand", "Lillehammer", "Haugesund"][at % 5];
/** `slip` is 1 in the broken row, and 0 in the others. */
const table = (head: string, row: (at: number, slip: number) => unknown[]) =>
  csv(head, ...times(300, (at) => row(at, Number(at === BROKEN))));

async function ruleMadeFrom(data: string) {
  const { report, findings } = await checkFile(data, { plan: only({ patterns: true }) });
  const rule = ruleFor(findings[0], report);
  const again = rule && (await checkFile(data, { plan: only({ rules: [{ ...rule, name: "Again" }] }) }));
  const chart = chartOf(findings[0].evidence, 600);
  return { rule, chart, found: findings[0].flagged, failed: again?.findings[0]?.flagged };
}

test.each([
  [
    `"total" = "net" + "tax"`,
    table("net,tax,total", (at, slip) => [
      amount(at, 37),
      amount(at, 91),
      amount(at, 37) + amount(at, 91) + slip,
    ]),
  ],
  [
    `abs("total" - ("price" * "units")) <= 0.005 + 0.005 * abs("units")`,
    table("price,units,total", (at, slip) => [
      cents(amount(at, 37)),
      2 + (at % 7),
      cents(amount(at, 37) * (2 + (at % 7)) + 50 * slip),
    ]),
  ],
  [
    `abs("gross" - ("net" + "tax")) <= 0.015`,
    table("net,tax,gross,fee,cost", (at, slip) => {
      const [net, tax, fee] = [amount(at, 37), amount(at, 91), amount(at, 53)];
      return [net + 40 * slip, tax, net + tax, fee, net + fee].map(cents);
    }),
  ],
  [
    `CAST("shipped" AS DATE) >= "placed"`,
    table("placed,shipped", (at, slip) => [dayOf(at), `${dayOf(at + (at % 3) - 9 * slip)} 10:30:00`]),
  ],
  [
    `"open" BETWEEN "low" AND "high"`,
    table("open,low,high", (at, slip) => {
      const [low, range] = [amount(at, 37), 20 + ((at * 7) % 31)];
      const above = [0, range, 3 + (at % 11), 5 + (at % 13)][at % 4];
      return [low + above + 90 * slip, low, low + range].map(cents);
    }),
  ],
  [
    `starts_with(lower(dayname("day")), lower("weekday"))`,
    table("day,weekday", (at, slip) => [dayOf(at), nameOf(at + slip, { weekday: "short" })]),
  ],
  [
    `"month" = month("day")`,
    table("day,month", (at, slip) => [dayOf(at), nameOf(at + 40 * slip, { month: "numeric" })]),
  ],
  [
    `ends_with("code", '-' || trim("part"))`,
    table("code,part", (at, slip) => [`NO-${100 + at}`, slip ? 70 : 100 + at]),
  ],
  [
    `CASE\n  WHEN "zip" = '7000' THEN "town" = 'Trondheim'\nEND`,
    table("zip,town", (at, slip) => [7000 + (at % 5), slip ? "Trondhiem" : townOf(at)]),
  ],
  [
    `CASE\n  WHEN "zip" = '7000' THEN "town" IS NOT DISTINCT FROM 'Trondheim'\nEND`,
    table("zip,town", (at, slip) => [7000 + (at % 5), slip ? null : townOf(at)]),
  ],
])("a pattern becomes the rule %s, which fails its row", async (expression, data) => {
  const { chart, ...made } = await ruleMadeFrom(data);
  expect(made).toMatchObject({ rule: { expression }, found: [71], failed: [71] });
  // Only a dependency has rows to count for the value that it expects.
  expect(chart !== undefined).toBe(expression.startsWith("CASE"));
});

test("a dependency whose usual value is a number is not taken for a sum", async () => {
  const rows = times(900, (at) => {
    const [zone, size] = [at % 5, Math.floor(at / 5) % 4];
    return [townOf(zone), "SMLX"[size], at === BROKEN ? 140 : 100 + 10 * ((7 * zone + 3 * size) % 9)];
  });
  const plan = only({ patterns: [{ key: "town", columns: ["size", "fee"] }] });
  const { report, findings } = await checkFile(csv("town,size,fee", ...rows), { plan });
  expect(ruleFor(findings[0], report).expression).toMatch(
    /^CASE\n {2}WHEN "town" = 'Trondheim' AND "size" = 'L'/,
  );
});

test.each([
  ["blanks", () => null],
  ["typos", (town: string) => town.replace(/(.)(.)/, "$1$2$2")],
])("a dependency with more %s than a run keeps becomes a query for them all", async (_, spoilt) => {
  const towns = times(3000, (at) => `${townOf(at)} ${["North", "East", "South", "West"][at % 4]}`);
  const rows = towns.map((town, at) => [7000 + (at % 20), at < 12 ? spoilt(town) : town]);
  const { rule, found, failed } = await ruleMadeFrom(csv("zip,town", ...rows));
  expect([rule?.type, found.length, failed]).toEqual(["query", 12, found]);
});

test.each([
  [
    "weekdays in German",
    table("day,weekday", (at, slip) => [dayOf(at), nameOf(at + slip, { weekday: "long" }, "de")]),
  ],
  [
    "a sum of more terms than a run keeps",
    table("a,b,c,d,e,total", (at, slip) => {
      const terms = [37, 91, 53, 17, 71].map((step) => amount(at, step));
      return [...terms, terms.reduce((total, term) => total + term, slip)];
    }),
  ],
])("no rule is offered for %s", async (_, data) => {
  expect(await ruleMadeFrom(data)).toMatchObject({ rule: undefined, found: [71] });
});

test.each([
  ["date", "31/12/2026", "2026-12-31"],
  ["timestamp", "09/06/2013 01:30:00 PM", "2013-06-09T13:30:00"],
  ["integer", "12", "12"],
  ["decimal", "1.234,50", undefined],
])("a dependency's rule names a %s as an expression reads it", (type, value, read) => {
  const columns = [
    { name: "town", type: "text" },
    { name: "given", type },
  ];
  const breaks = [{ premises: [{ column: "given", value }], expected: "Oslo", actual: "Olso", rows: 1 }];
  const finding = { layer: "patterns", columns: ["town"], rows: 1, evidence: { kind: "breaks", breaks } };
  expect(ruleFor(finding, { columns, source: { read: { dateOrder: "dmy" } } }).expression).toBe(
    read && `CASE\n  WHEN "given" = '${read}' THEN "town" = 'Oslo'\nEND`,
  );
});
