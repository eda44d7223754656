import { expect, test } from "vitest";
import { checkFile, csv, only, times } from "../../support/check.ts";

const repeat = (count: number, cell: unknown) => times(count, () => cell);
const cycle = (count: number, ...cells: unknown[]) => times(count, (at) => cells[at % cells.length]);
const day = (offset: number) => new Date(Date.UTC(2024, 0, 1 + offset)).toISOString().slice(0, 10);

async function findingsIn(cells: unknown[]) {
  const table = csv("row,value", ...cells.map((cell, at) => [at + 1, cell]));
  return (await checkFile(table, { plan: only({ values: true }) })).findings;
}

const findingsOf = async (header: string, rows: unknown[][]) =>
  (await checkFile(csv(header, ...rows), { plan: only({ values: true }) })).findings;

/** Pupils and passes of 100 schools, with a mark in every eighth row of each. */
const schools = (mark: string, shift: number) =>
  findingsOf(
    "pupils,passes",
    times(100, (at) => [at % 8 === 0 ? mark : 200 + at, at % 8 === shift ? mark : 100 + at]),
  );
const marked = (shift: number) => ({ kind: "invalid", flagged: times(13, (at) => 8 * at + shift + 1) });

test("a letter in the same rows of two columns of numbers is a deliberate mark", async () => {
  expect(await schools("c", 0)).toEqual([]);
});

test("the same letter in different rows is no number", async () => {
  expect(await schools("c", 1)).toMatchObject([marked(0), marked(1)]);
});

test("a whole word in the same rows is no mark", async () => {
  expect(await schools("closed", 0)).toMatchObject([marked(0), marked(0)]);
});

test("a letter that two columns share in one row only is no mark", async () => {
  const rows = times(100, (at) => (at === 4 ? ["c", "c"] : [200 + at, 100 + at]));
  const invalid = { kind: "invalid", flagged: [5] };
  expect(await findingsOf("pupils,passes", rows)).toMatchObject([invalid, invalid]);
});

test("an O for a zero is a fault even among ids", async () => {
  const ids = times(20, (at) => (at === 7 ? "1O07" : `${1000 + at}`));
  expect(await findingsIn(ids)).toMatchObject([{ kind: "invalid", flagged: [8] }]);
});

test("house numbers may have a letter if many do", async () => {
  const houses = (step: number) => times(80, (at) => `${10 + at}${at % step === 0 ? "b" : ""}`);
  expect(await findingsIn(houses(8))).toEqual([]);
  expect(await findingsIn(houses(80))).toMatchObject([{ kind: "invalid", flagged: [1] }]);
});

/** 300 loans, of which the first few have no date of return and the first few are still out. */
const loans = (undated: number, out: number) =>
  findingsOf(
    "state,returned",
    times(300, (at) => [at < out ? "out" : ["shelved", "mended"][at % 2], at < undated ? null : day(at)]),
  );

test("gaps are no fault where all rows of one category have them", async () => {
  expect(await loans(5, 5)).toEqual([]);
});

test("a gap outside that category is the only one flagged", async () => {
  expect(await loans(6, 5)).toMatchObject([{ kind: "missing", columns: ["returned"], flagged: [6] }]);
});

test.each([
  ["the category has filled rows too", 5, 10],
  ["they are too few for a category to explain", 3, 3],
])("gaps are a fault where %s", async (_, undated, out) => {
  expect(await loans(undated, out)).toMatchObject([
    { kind: "missing", columns: ["returned"], flagged: times(undated, (at) => at + 1) },
  ]);
});

const SAUCES = cycle(100, "mustard", "ketchup", "relish");

test("“none” is an answer in a category that often gives it", async () => {
  expect(await findingsIn([...SAUCES, ...repeat(10, "none")])).toEqual([]);
  expect(await findingsIn([...SAUCES, "none"])).toMatchObject([{ kind: "placeholder", flagged: [101] }]);
});

test("a placeholder in most rows is how the column says nothing", async () => {
  expect(await findingsIn([...SAUCES, ...repeat(150, "N/A")])).toEqual([]);
  expect(await findingsIn([...SAUCES, ...repeat(50, "N/A")])).toMatchObject([{ kind: "placeholder" }]);
});

test("Nan is a name among names", async () => {
  const names = ["Bel", "Cor", "Dar", "Fen", "Gil"].flatMap((start) =>
    ["inda", "win", "bert", "ora", "stan"].map((end) => start + end),
  );
  expect(await findingsIn([...names, "Nan"])).toEqual([]);
  expect(await findingsIn([...names, "NaN"])).toMatchObject([{ kind: "placeholder", flagged: [26] }]);
});

test("a lone 999 may be a price, but not one that recurs far from the rest", async () => {
  const prices = times(50, (at) => 20 + at);
  expect(await findingsIn([...prices, 999])).toEqual([]);
  expect(await findingsIn([...prices, 999, 999])).toMatchObject([{ kind: "placeholder", flagged: [51, 52] }]);
});

test("-99 stands in for a value where nothing else is negative, however wide the range", async () => {
  const heights = times(50, (at) => 40 * at);
  expect(await findingsIn([...heights, -99])).toMatchObject([{ kind: "placeholder", flagged: [51] }]);
  expect(await findingsIn([...heights, -12, -99])).toEqual([]);
});

test("1970-01-01 is a real day among dates of its time", async () => {
  expect(await findingsIn([...times(30, (at) => `1971-03-${10 + (at % 19)}`), "1970-01-01"])).toEqual([]);
  expect(await findingsIn([...times(30, day), "1970-01-01"])).toMatchObject([
    { kind: "placeholder", flagged: [31] },
  ]);
});

test("a column of nothing but stand-ins lacks nothing where it is blank", async () => {
  const table = csv("row,phone", ...times(200, (at) => [at + 1, at === 7 ? null : "unknown"]));
  expect((await checkFile(table, { plan: only({ values: true }) })).kinds).not.toContain("missing");
});
