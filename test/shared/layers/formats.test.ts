import { expect, test } from "vitest";
import { checkFile, csv, only, times } from "../../support/check.ts";

const repeat = (count: number, cell: unknown) => times(count, () => cell);
const cycle = (count: number, ...cells: unknown[]) => times(count, (at) => cells[at % cells.length]);
const day = (offset: number) => new Date(Date.UTC(2024, 0, 1 + offset)).toISOString().slice(0, 10);

async function findingsIn(cells: unknown[]) {
  const table = csv("row,value", ...cells.map((cell, at) => [at + 1, cell]));
  return (await checkFile(table, { plan: only({ values: true }) })).findings;
}

const RATES = times(40, (at) => (2.5 + at / 4).toFixed(2));
const ACCOUNTS = times(100, (at) => 52_001 + 14 * (at % 20));

test("flags a percent sign among plain numbers, and suggests the number", async () => {
  expect(await findingsIn([...RATES, "7.10%"])).toMatchObject([
    { kind: "format", flagged: [41], suggestions: ["7.10"] },
  ]);
});

test("flags a plain number among percentages, without a suggestion", async () => {
  expect(await findingsIn([...RATES.map((rate) => `${rate}%`), "7.10"])).toMatchObject([
    { kind: "format", flagged: [41], suggestions: [undefined] },
  ]);
});

test("stays silent where every number has a percent sign", async () => {
  expect(await findingsIn(RATES.map((rate) => `${rate}%`))).toEqual([]);
});

test("sees no format in fewer than twenty values", async () => {
  expect(await findingsIn([...RATES.slice(0, 18), "7.10%"])).toEqual([]);
});

test("flags codes in digits that have lost or gained one, and never suggests another code", async () => {
  expect(await findingsIn([...ACCOUNTS, 5215, 520_299])).toMatchObject([
    { kind: "format", flagged: [101, 102], suggestions: [undefined, undefined] },
  ]);
});

test.each([
  ["ids that count past a power of ten", times(100, (at) => 9905 + at)],
  ["amounts, whatever their width", [...times(80, (at) => 52_000 + 10 * (at % 20)), 5215]],
  ["ids of fewer than four digits", [...times(100, (at) => 500 + at), 1]],
])("asks no fixed width of %s", async (_, cells) => {
  expect(await findingsIn(cells)).toEqual([]);
});

test("a day without its zero is a fault only where the others are padded", async () => {
  const padded = times(
    60,
    (at) =>
      `${day(at * 5)
        .slice(5)
        .replace("-", "/")}/2024`,
  );
  expect(await findingsIn([...padded, "03/4/2024"])).toMatchObject([{ kind: "format", flagged: [61] }]);
  expect(await findingsIn(padded.map((date) => date.replace(/\b0/g, "")))).toEqual([]);
});

test("suggests the ISO spelling for a stray date among ISO dates", async () => {
  expect(await findingsIn([...times(40, day), "17 May 2024"])).toMatchObject([
    { kind: "format", flagged: [41], suggestions: ["2024-05-17"] },
  ]);
});

test("a second pattern of codes is a format of its own from a tenth of the rows", async () => {
  const codes = (others: number) => times(100, (at) => (at < others ? `${300 + at}/K` : `KT-${300 + at}`));
  expect(await findingsIn(codes(3))).toMatchObject([{ kind: "format", flagged: [1, 2, 3] }]);
  expect(await findingsIn(codes(12))).toEqual([]);
});

test("an odd code that is used as often as the others is one of them", async () => {
  const bays = times(120, (at) => `KT-${300 + (at % 20)}`);
  expect(await findingsIn([...bays, "YARD"])).toMatchObject([{ kind: "format", flagged: [121] }]);
  expect(await findingsIn([...bays, ...repeat(7, "YARD")])).toEqual([]);
});

test("codes may grow a digit as they count up, unless they are padded", async () => {
  expect(await findingsIn(times(108, (at) => `T-${at + 1}`))).toEqual([]);
  const padded = times(108, (at) => `T-${String(at + 1).padStart(3, "0")}`);
  expect(await findingsIn([...padded, "T-57"])).toMatchObject([{ kind: "format", flagged: [109] }]);
});

test("addresses of mail may vary as long as they are addresses", async () => {
  const addresses = times(60, (at) => `clerk${at + 10}@example.org`);
  expect(await findingsIn([...addresses, "jo.berg@mail.example.org", "clerk.example.org"])).toMatchObject([
    { kind: "invalid", flagged: [62] },
  ]);
});

const WEIGHTS = times(120, (at) => `${10 + at} kg`);

test("suggests the usual spelling of a unit", async () => {
  expect(await findingsIn([...WEIGHTS, "7 kilos"])).toMatchObject([
    { kind: "format", flagged: [121], suggestions: ["7 kg"] },
  ]);
});

test("among weights, flags an unknown unit and a bare number but not another unit", async () => {
  expect(await findingsIn([...WEIGHTS, "7 zorks", "8", "9 lb"])).toMatchObject([
    { kind: "format", flagged: [121, 122] },
  ]);
});

test("flags every quantity where no spelling of the unit has the majority", async () => {
  const weights = cycle(30, "kg", "kilo", "kilogram").map((unit, at) => `${10 + at} ${unit}`);
  expect(await findingsIn(weights)).toMatchObject([{ kind: "format", flagged: times(30, (at) => at + 1) }]);
});

test("a plural is no second spelling of a unit", async () => {
  expect(await findingsIn(times(30, (at) => (at === 0 ? "1 day" : `${at + 1} days`)))).toEqual([]);
});
