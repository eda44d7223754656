import { expect, test } from "vitest";
import { checkFile, csv, only, times } from "../../support/check.ts";

const phones = (count) => times(count, (at) => `650-555-${1000 + at}`);
const shapesIn = async (values, shapes) =>
  (await checkFile(csv("row,code", ...values.map((value, at) => [at, value])), { plan: only({ shapes }) }))
    .findings;
const NAMED = { columns: ["code"] };

test("gives each rare shape its own finding, with all its rows", async () => {
  const found = await shapesIn([...phones(300), "650 555 0001", "(650) 555-0002", "650 555 0003"], true);
  expect(found).toMatchObject([
    { kind: "shape", shape: "x x x", columns: ["code"], flagged: [301, 303] },
    { kind: "shape", shape: "(x) x-x", flagged: [302] },
  ]);
});

test.each([
  ["one format", phones(300)],
  ["names", [...times(300, (at) => ["Ann Lee", "Bo Ray", "Cy Fox"][at % 3]), "Di O'Brien-Hall"]],
  ["mail addresses", [...times(300, (at) => `user${at}@example.com`), "ann.lee+shop@mail.example.org"]],
])("stays silent in auto on %s", async (_, values) => {
  expect(await shapesIn(values, true)).toEqual([]);
});

test("counts characters and tells letters from digits only when granular", async () => {
  const values = [...phones(300), "650-555-01AB"];
  expect(await shapesIn(values, NAMED)).toEqual([]);
  expect(await shapesIn(values, { ...NAMED, granular: true })).toMatchObject([{ shape: "###-###-##xx" }]);
});

test.each([
  [50, 0],
  [51, 1],
  [99, 1],
  [100, 0],
  [101, 1],
  [1000, 0],
  [1001, 1],
])("takes its threshold from the row count: one odd value in %d rows gives %d", async (rows, findings) => {
  expect(await shapesIn([...phones(rows - 1), "none/yet"], NAMED)).toHaveLength(findings);
});

test("takes a share among the values that are there", async () => {
  expect(await shapesIn([...phones(49), "none/yet", ...times(400, () => null)], NAMED)).toEqual([]);
});

test.each([
  [{ occurrences: 5 }, ["x/x"]],
  [{ occurrences: 2.5 }, []],
  [{ occurrences: 5, formatsPerColumn: 2 }, []],
  [{ occurrences: 5, characterLength: 3 }, []],
  [{ occurrences: 5, formatsPerColumn: 3, characterLength: 4 }, ["x/x"]],
])("keeps to the manual limits %j", async (limits, expected) => {
  const found = await shapesIn([...phones(39), "none/yet"], { ...NAMED, mode: "manual", ...limits });
  expect(found.map(({ shape }) => shape)).toEqual(expected);
});
