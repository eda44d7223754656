import { describe, expect, test } from "vitest";
import { csv, ENGINES } from "../../support/check.ts";
import { type Breach, breaking, failures, imported } from "./contracts-support.ts";

const contractOf = (table: object, apiVersion = "v3.1.0") => ({
  kind: "DataContract",
  apiVersion,
  schema: [{ name: "orders", ...table }],
});

const CONTRACT = `
kind: DataContract
apiVersion: v3.1.0
schema:
  - name: orders
    quality: [{ metric: duplicateValues, mustBe: 0, arguments: { properties: [Reference, till] } }]
    properties:
      - { name: id, logicalType: integer, primaryKey: true }
      - { name: Reference, physicalName: ref, logicalType: string }
      - { name: till, logicalType: integer, logicalTypeOptions: { format: u8 } }
      - { name: serial, unique: true }
      - { name: qty, logicalType: integer, required: true, logicalTypeOptions: { minimum: 2, exclusiveMaximum: 10, multipleOf: 2 } }
      - { name: price, logicalType: number, logicalTypeOptions: { exclusiveMinimum: 0, maximum: 9.5, multipleOf: 0.05 } }
      - { name: code, logicalType: string, logicalTypeOptions: { minLength: 2, maxLength: 3, pattern: "\\\\u0061" } }
      - { name: paid, logicalType: boolean }
      - { name: day, logicalType: date, logicalTypeOptions: { format: dd.MM.yyyy, minimum: 2026-02-01 } }
      - { name: at, logicalType: timestamp, logicalTypeOptions: { format: "yyyy-MM-dd'T'HH:mm:ssXXX", maximum: "2026-01-01T12:00:00Z" } }
      - { name: seen, logicalType: timestamp, logicalTypeOptions: { timezone: true } }
      - { name: opens, logicalType: time, logicalTypeOptions: { exclusiveMinimum: "08:00:00" } }
      - { name: host, logicalType: string, logicalTypeOptions: { format: ipv4 } }
      - { name: state, logicalType: string, enum: [{ value: open }] }
      - name: unit
        logicalType: string
        quality:
          - { metric: nullValues, mustBe: 0 }
          - { metric: missingValues, mustBeLessThan: 1, arguments: { missingValues: [N/A] } }
          - { id: unit_known, metric: invalidValues, mustBe: 0, arguments: { validValues: [kg, N/A] } }
      - { name: iban, quality: [{ metric: invalidValues, mustBe: 0, arguments: { pattern: "^[A-Z]{2}" } }] }`;

const clean = (id: number) => ({
  ...{
    id,
    ref: "r",
    till: null,
    serial: null,
    qty: 2,
    price: "0.15",
    code: "bab",
    paid: "true",
    day: "01.02.2026",
  },
  ...{ at: "2026-01-01T13:00:00+01:00", seen: "2026-01-01T09:00:00Z", opens: "08:00:01", host: "10.0.0.1" },
  ...{ state: "open", unit: "kg", iban: "DE12" },
});

const BREACHES: Breach[] = [
  [{ price: "1.5e-1" }],
  [{ price: null, code: null, day: null, state: null, iban: null }],
  [{ id: null }, "id has a value"],
  [{ id: 99, serial: "s" }, "id is unique", "serial is unique"],
  [{ id: 99, serial: "s" }, "id is unique", "serial is unique"],
  [{ id: "x" }, "id is a whole number", "id is written as a whole number"],
  [{ till: 255 }, "Duplicates in ref and till"],
  [{ till: 255 }, "Duplicates in ref and till"],
  [{ till: 256 }, "till fits u8"],
  [{ qty: null }, "qty has a value"],
  [{ qty: 0 }, "qty is at least its minimum"],
  [{ qty: 10 }, "qty is below its upper limit"],
  [{ qty: 3 }, "qty is a multiple of its step"],
  [{ price: 0 }, "price is above its lower limit"],
  [{ price: 9.55 }, "price is at most its maximum"],
  [{ price: 0.16 }, "price is a multiple of its step"],
  [{ code: "a" }, "code is long enough"],
  [{ code: "aaaa" }, "code is short enough"],
  [{ code: "bb" }, "code matches its pattern"],
  [{ paid: "maybe" }, "paid is true or false"],
  [{ day: "1.3.2026" }, "day is written as a date"],
  [{ day: "02.01.2026" }, "day is at least its minimum"],
  [{ at: "2026-01-01 09:00:00" }, "at is written as a date with a time"],
  [{ at: "2026-01-01T12:00:01Z" }, "at is at most its maximum"],
  [{ seen: "2026-01-01T09:00:00" }, "seen has a time zone"],
  [{ opens: "08:00:00" }, "opens is above its lower limit"],
  [{ host: "10.0.0.256" }, "host is an IPv4 address"],
  [{ state: "Open" }, "state is an allowed value"],
  [{ unit: null }, "Nulls in unit"],
  [{ unit: "N/A" }, "Missing values in unit"],
  [{ unit: "lb" }, "unit_known"],
  [{ iban: "1DE" }, "Invalid values in iban"],
];

describe.each(ENGINES)("on %s", (engine) => {
  test("finds just the rows that break each constraint", async () => {
    const { data, expected } = breaking(clean, BREACHES);
    expect(await failures(CONTRACT, data, { engine })).toEqual(expected);
  });
});

test("holds each metric to its operator and unit", async () => {
  const invalid = { metric: "invalidValues", arguments: { validValues: ["a", "B"], pattern: "[a-z]" } };
  // Of five rows, one is null, one is invalid and two repeat an earlier one.
  const checks = (isMet: boolean) => {
    const off = isMet ? 0 : 1;
    return [
      { metric: "nullValues", mustBe: 1 + off },
      { metric: "nullValues", mustBeLessOrEqualTo: 20 - off, unit: "percent" },
      { metric: "nullValues", mustBeLessThan: 21 - off, unit: "percent" },
      { metric: "missingValues", mustBeGreaterThan: off },
      { ...invalid, mustBeLessOrEqualTo: 20 - off, unit: "percent" },
      { ...invalid, mustNotBe: off },
      { metric: "duplicateValues", mustBeGreaterOrEqualTo: 2 + off },
      { metric: "rowCount", mustBeBetween: [4 + off, 6] },
      { metric: "rowCount", mustNotBeBetween: [5 - off, 9] },
    ].map((check, at) => ({ ...check, name: `${isMet ? "met" : "broken"} ${at}` }));
  };
  const contract = contractOf({ properties: [{ name: "v", quality: [...checks(true), ...checks(false)] }] });
  const failed = await failures(contract, csv("n,v", "1,a", "2,a", "3,a", "4,B", "5,"));
  expect(Object.keys(failed).sort()).toEqual(checks(false).map(({ name }) => name));
});

test("reads the switches, dates and rules of version 3.0", async () => {
  const properties = [
    {
      name: "n",
      logicalType: "number",
      logicalTypeOptions: { minimum: 0, exclusiveMinimum: true, maximum: 5, exclusiveMaximum: false },
    },
    { name: "at", logicalType: "date", quality: [{ rule: "duplicateCount", mustBeLessThan: 1 }] },
    { name: "unit", quality: [{ rule: "validValues", validValues: ["kg"] }] },
  ];
  const data = csv("n,at,unit", "0,2026-01-01,kg", "5,2026-01-01 09:00,lb", "1,2026-01-01,kg");
  expect(await failures(contractOf({ properties }, "v3.0.2"), data)).toEqual({
    "n is above its lower limit": [1],
    "Duplicates in at": [1, 3],
    "Invalid values in unit": [2],
  });
});

test("follows a relationship within the table, by name or by id", async () => {
  const contract = contractOf({
    id: "t",
    properties: [
      { name: "key", id: "k", logicalType: "integer" },
      { name: "parent", logicalType: "integer", relationships: [{ to: "schema/t/properties/k" }] },
      { name: "next", logicalType: "integer" },
    ],
    relationships: [{ from: "orders.next", to: "orders.key" }],
  });
  const broken = async (row: string) =>
    Object.keys(await failures(contract, csv("key,parent,next", "1,,", row)));
  expect(await broken("2,1,")).toEqual([]);
  expect(await broken("2,3,1")).toEqual(["parent is found in key"]);
  expect(await broken("2,1,3")).toEqual(["next is found in key"]);
});

test("brings tags and severity, and lists what it cannot check", async () => {
  const { format, plan } = await imported(`
kind: DataContract
apiVersion: v3.1.0
tags: [finance]
slaProperties: [{ property: latency, value: 4 }]
schema:
  - name: orders
    tags: [{ tier: 1 }]
    quality:
      - { id: orders_fresh, type: sql, query: SELECT 1, mustBe: 1 }
      - { type: text, description: Looks right }
      - { metric: freshness, mustBe: 0 }
      - { metric: rowCount, mustBeLessThan: 9, mustBeEven: true }
      - { metric: rowCount, mustBeGreaterThan: 0, severity: warning, tags: [volume] }
    properties:
      - { name: a, description: null, tags: [pii], logicalTypeOptions: { pattern: "(?=a)", odd: 1 }, relationships: [{ to: shops.id }] }
      - { name: b, logicalType: array, items: { logicalType: string } }`);
  expect(format).toBe("Open Data Contract Standard");
  expect([plan.tags, plan.columns]).toEqual([["finance", "tier:1"], { a: { tags: ["pii"] } }]);
  expect(plan.rules?.at(-1)).toMatchObject({ name: "Row count", severity: "warn", tags: ["volume"] });
  expect(plan.untranslated).toEqual([
    "the type “array” of “b”",
    "the pattern of “a”",
    "the option “odd” of “a”",
    "the relationship from “orders.a” to “shops.id”",
    "the setting “items” of “b”",
    "the SQL check “orders_fresh” on “orders”",
    "the described check number 2 on “orders”",
    "the check “freshness” on “orders”",
    "the check “rowCount” on “orders”",
    "the service level “latency”",
  ]);
});

test("picks among tables by the data's name", async () => {
  const schema = ["order_lines", "sales_1", "sales_2"].map((name) => ({ name, tags: [name] }));
  const picked = async (name?: string) => (await imported({ ...contractOf({}), schema }, name)).plan.tags;
  expect(await picked("in/Order lines 2026-03-01.csv")).toEqual(["order_lines"]);
  expect(await picked("sales_2.csv")).toEqual(["sales_2"]);
  await expect(picked("sales.csv")).rejects.toThrow("“order_lines”, “sales_1” or “sales_2”");
});

test.each([
  [contractOf({}, "v2.2.2"), "apiVersion: must be v3.0.0 or a later version 3"],
  [
    contractOf({ properties: [{ name: "a", required: "yes" }] }),
    "schema[0].properties[0].required: must be true or false",
  ],
  [contractOf({ quality: [{ mustBeBetween: [1] }] }), "mustBeBetween: must have exactly 2 entries"],
  [contractOf({ relationships: [{ to: "shops.id" }] }), "as many properties in from as in to"],
])("explains the mistake in %j", async (document, message) => {
  await expect(imported(document)).rejects.toThrow(message);
});
