import { expect, test } from "vitest";
import { encodingNamed } from "../../../shared/interop/encodings.ts";
import { importPlan } from "../../../shared/interop/import.ts";
import { checkFile, csv, fileOf, filesNamed, only } from "../../support/check.ts";
import { failures, imported } from "./contracts-support.ts";

const FIELDS = [
  { name: "town", type: "string" },
  { name: "size", type: "integer" },
];
const resource = (dialect: object) => ({ name: "orders", schema: { fields: FIELDS }, dialect });
const contract = (...properties: object[]) => ({
  kind: "DataContract",
  apiVersion: "v3.1.0",
  schema: [{ name: "orders", properties }],
});

async function verdict(document: object, data: string) {
  const { report } = await checkFile(data, { plan: only((await imported(document)).plan) });
  return { passed: report.passed, rows: report.source.rows };
}

test.each([
  [{ header: false }, csv("Elm,4", "Oak,5")],
  [{ headerRows: [2] }, csv("Towns", "town,size", "Elm,4", "Oak,5")],
  [{ commentChar: "%", nullSequence: "?" }, csv("town,size", "Elm,?", "% so far", "Oak,5")],
  [{ quoteChar: "'", delimiter: ";" }, csv("town;size", "'Elm; upper';4", "Oak;5")],
  [{ escapeChar: "\\", doubleQuote: false }, csv("town,size", '"Elm\\",",4', "Oak,5")],
])("the dialect %j is applied", async (dialect, data) => {
  expect(await verdict(resource(dialect), data)).toEqual({ passed: true, rows: 2 });
});

test.each(["Ash", "Ash,6,7", "", "All,nine"])("the line “%s” fails a Table Schema", async (line) => {
  const data = csv("town,size", "Elm,4", line, "Oak,5");
  expect(await verdict({ fields: FIELDS }, data)).toEqual({ passed: false, rows: 3 });
});

test("under superset a field may be absent, and the others are still checked", async () => {
  const fields = [{ name: "zone", type: "integer", constraints: { required: true } }, ...FIELDS];
  expect(await failures({ fields, fieldsMatch: "superset" }, csv("town,size", "Elm,4", "Oak,x"))).toEqual({
    "size is a whole number": [2],
  });
});

test("values are compared as their types", async () => {
  const fields = [
    { name: "on", type: "boolean", constraints: { unique: true } },
    { name: "size", type: "number", constraints: { maximum: 300 } },
  ];
  expect(await failures({ fields }, csv("on,size", "0,2E2", "TRUE,1.5", "false,4E30"))).toEqual({
    "on is unique": [1, 3],
    "size is at most its maximum": [3],
  });
});

test("a foreign key meets its days in the format of a schema that is a file of its own", async () => {
  const fileNamed = filesNamed({
    "days.json": { fields: [{ name: "day", type: "date", format: "%d/%m/%Y" }] },
    "days.csv": csv("day", "05/06/2026"),
  });
  const foreignKeys = [{ fields: "day", reference: { resource: "days", fields: "day" } }];
  const resources = [
    { name: "orders", schema: { fields: [{ name: "day", type: "date" }], foreignKeys } },
    { name: "days", path: "days.csv", schema: "days.json" },
  ];
  const { plan } = await importPlan(fileOf(JSON.stringify({ resources })), {
    dataFileName: "orders",
    fileNamed,
  });
  const { findings } = await checkFile(csv("day", "2026-06-05", "2026-05-06"), {
    plan: only(plan),
    services: { fileNamed },
  });
  expect(findings.map(({ flagged }) => flagged)).toEqual([[2]]);
});

test("encodings are known by Python's names", () => {
  const names = ["utf-8-sig", "latin-1", "utf_16_le", "cp932", "utf-32"];
  expect(names.map(encodingNamed)).toEqual(["utf-8", "latin1", "utf-16le", "ms932", undefined]);
});

test("an object in JSON is there when one of its fields is", async () => {
  const data = JSON.stringify([
    { id: 1, home: { town: "Elm" } },
    { id: 2, home: null },
  ]);
  expect(await failures(contract({ name: "home", logicalType: "object", required: true }), data)).toEqual({
    "home has a value": [2],
  });
});

test("an amount with a sign of its unit is no integer, and a listed word counts as missing", async () => {
  const quality = [
    { name: "Gaps", metric: "missingValues", arguments: { missingValues: ["tbd"] }, mustBe: 1 },
  ];
  const data = csv("size", "-4", "€5", "6%", "tbd");
  expect(await failures(contract({ name: "size", logicalType: "integer", quality }), data)).toEqual({
    "size is written as a whole number": [2, 3, 4],
    "size is a whole number": [4],
  });
});

test("one anchor may serve every rule, but aliases may not multiply without end", async () => {
  const rules = Array.from({ length: 300 }, (_, at) => `- { name: r${at}, type: notNull, columns: *key }`);
  const plan = ["tags: &key [id]", "rules:", ...rules].join("\n");
  expect((await imported(plan)).plan.rules).toHaveLength(300);
  const levels = Array.from({ length: 12 }, (_, at) => `l${at + 1}: &l${at + 1} [${`*l${at},`.repeat(9)}]`);
  await expect(imported(["l0: &l0 [x]", ...levels].join("\n"))).rejects.toThrow("alias");
});

test("a key that is given twice is refused by name", async () => {
  await expect(imported("passMark: 80\npassMark: 90")).rejects.toThrow("the key “passMark” is given twice");
});
