import { describe, expect, test } from "vitest";
import { csv, ENGINES, filesNamed } from "../../support/check.ts";
import { type Breach, breaking, failures, imported } from "./contracts-support.ts";

/** Each field with a value that is sound. */
const FIELDS: [object & { name: string }, unknown][] = Object.entries({
  qty: [{ type: "integer", constraints: { required: true, minimum: 1, exclusiveMaximum: 10 } }, 1],
  price: [
    {
      type: "number",
      decimalChar: ",",
      groupChar: ".",
      constraints: { exclusiveMinimum: 0, maximum: "1.500,5" },
    },
    "1.500,5",
  ],
  code: [{ type: "string", constraints: { minLength: 2, maxLength: 3, pattern: "[a-z]+" } }, "ab"],
  'it\'s "so"': [
    { type: "string", missingValues: ["", "NA", "n'a"], constraints: { required: true, enum: ["x"] } },
    "x",
  ],
  grade: [
    { type: "integer", categories: [{ value: 1 }, { value: 2 }], missingValues: ["", "NA", "-", "-9"] },
    "01",
  ],
  paid: [{ type: "boolean", trueValues: ["Y"], falseValues: ["N"] }, "N"],
  agreed: [{ type: "boolean", constraints: { enum: [true] } }, "1"],
  day: [{ type: "date", constraints: { minimum: "2026-01-01" } }, "2026-01-01"],
  due: [{ type: "date", format: "%d/%m/%Y", constraints: { maximum: "02/03/2026" } }, "2/3/2026"],
  packed: [{ type: "date", format: "fmt:%Y%m%d", constraints: { exclusiveMinimum: "20260101" } }, "20260102"],
  at: [
    { type: "datetime", constraints: { exclusiveMaximum: "2026-01-01T12:00:00Z" } },
    "2026-01-01T12:30:00+01:00",
  ],
  opens: [{ type: "time", constraints: { minimum: "08:00:00" } }, "08:00:00"],
  year: [{ type: "year" }, 2026],
  month: [{ type: "yearmonth", constraints: { maximum: "2026-03" } }, "2026-03"],
  lasts: [{ type: "duration" }, "P1DT2.5S"],
  place: [{ type: "geopoint" }, "90.5, 45"],
  sizes: [{ type: "list", itemType: "integer", delimiter: ";" }, "1;2"],
  email: [{ type: "string", format: "email" }, "a@example.org"],
  uri: [{ type: "string", format: "uri" }, "urn:a"],
  uuid: [{ type: "string", format: "uuid" }, "123e4567-e89b-12d3-a456-426614174000"],
  blob: [{ type: "string", format: "binary" }, "YQ=="],
  ref: [{ type: "string", constraints: { unique: true } }, null],
  shop: [{}, "s1"],
  till: [{ type: "integer" }, null],
  id: [{ type: "integer" }, null],
}).map(([name, [field, clean]]) => [{ name, ...Object(field) }, clean]);

const PACKAGE = {
  resources: [
    { name: "shops", path: "shops.csv", schema: { fields: [{ name: "key" }] } },
    {
      name: "orders",
      schema: {
        fields: FIELDS.map(([field]) => field),
        missingValues: ["", "NA"],
        primaryKey: "id",
        uniqueKeys: [["shop", "till"]],
        foreignKeys: [{ fields: "shop", reference: { resource: "shops", fields: "key" } }],
      },
    },
  ],
};

const BREACHES: Breach[] = [
  [{}],
  [{ code: "NA", grade: "-", day: null, packed: null, shop: null }],
  [{ grade: "-9", shop: "s2", till: 1 }],
  [{ opens: "25:00:00" }, "opens is written as a time of day"],
  [{ place: "200, 95" }, "place is a point"],
  [{ qty: "NA" }, "qty has a value"],
  [{ qty: "$2" }, "qty is a whole number"],
  [{ qty: 0 }, "qty is at least its minimum"],
  [{ qty: 10 }, "qty is below its upper limit"],
  [{ price: "5%" }, "price is a number"],
  [{ price: "0,0" }, "price is above its lower limit"],
  [{ price: "1.501" }, "price is at most its maximum"],
  [{ code: "a" }, "code is long enough"],
  [{ code: "abcd" }, "code is short enough"],
  [{ code: "ab1" }, "code matches its pattern"],
  [{ 'it\'s "so"': "n'a" }, 'it\'s "so" has a value'],
  [{ 'it\'s "so"': "-" }, 'it\'s "so" is an allowed value'],
  [{ grade: 3 }, "grade is an allowed value"],
  [{ grade: "?" }, "grade is a whole number"],
  [{ paid: "true" }, "paid is true or false"],
  [{ agreed: "0" }, "agreed is an allowed value"],
  [{ day: "2026/01/02" }, "day is written as a date"],
  [{ day: "2026-02-30" }, "day is a date", "day is at least its minimum"],
  [{ day: "2025-12-31" }, "day is at least its minimum"],
  [{ due: "2026-01-01" }, "due is written as a date"],
  [{ due: "01/04/2026" }, "due is at most its maximum"],
  [{ packed: "20260230" }, "packed is a date"],
  [{ packed: "20260101" }, "packed is above its lower limit"],
  [{ at: "2026-01-01" }, "at is written as a date with a time"],
  [{ at: "2026-01-01T12:00:00" }, "at is below its upper limit"],
  [{ opens: "9:00" }, "opens is written as a time of day"],
  [{ opens: "07:59:59" }, "opens is at least its minimum"],
  [{ year: 26 }, "year is a year"],
  [{ month: "2025-13" }, "month is a year and month"],
  [{ month: "2026-04" }, "month is at most its maximum"],
  [{ lasts: "PT" }, "lasts is a duration"],
  [{ place: "90.5" }, "place is a point"],
  [{ sizes: "1;x" }, "sizes is a list of its type"],
  [{ email: "a@b@c.org" }, "email is an email address"],
  [{ uri: "no scheme" }, "uri is a URI"],
  [{ uuid: "123e4567" }, "uuid is a UUID"],
  [{ blob: "YQ=" }, "blob is in Base64"],
  [{ ref: "1.0" }, "ref is unique"],
  [{ ref: "1.0" }, "ref is unique"],
  [{ ref: "1.00" }],
  [{ till: 1 }, "shop and till are unique together"],
  [{ till: "01" }, "shop and till are unique together"],
  [{ id: null }, "id has a value"],
  [{ id: 999 }, "id is unique"],
  [{ id: 999 }, "id is unique"],
  [{ shop: "s3" }, "shop is found in shops"],
];

describe.each(ENGINES)("on %s", (engine) => {
  test("finds just the rows that break each constraint", async () => {
    const clean = Object.fromEntries(FIELDS.map(([{ name }, value]) => [name, value]));
    const { data, expected } = breaking((id) => ({ ...clean, id }), BREACHES);
    const services = { fileNamed: filesNamed({ "shops.csv": csv("key", "s1", "s2") }) };
    expect(await failures(PACKAGE, data, { engine, services })).toEqual(expected);
  });

  test("checks a key into the same table, and leaves out keys with a null", async () => {
    const schema = {
      fields: ["a", "b", "x", "y"].map((name) => ({ name, type: "integer" })),
      foreignKeys: [
        { fields: "x", reference: { resource: "", fields: "a" } },
        { fields: ["x", "y"], reference: { fields: ["a", "b"] } },
      ],
    };
    const broken = async (row: string) =>
      Object.keys(await failures(schema, csv("a,b,x,y", "1,2,,", row), { engine }));
    expect(await broken("3,4,1,2")).toEqual([]);
    expect(await broken("3,4,3,")).toEqual([]);
    expect(await broken("3,4,1,4")).toEqual(["x and y are found in a and b"]);
    expect(await failures(schema, csv("a,b,x,y", "1,2,,", "3,4,5,"), { engine })).toEqual({
      "x is found in a": [2],
    });
  });
});

test("allows further columns only where fieldsMatch does", async () => {
  const [fields, data] = [[{ name: "a" }], csv("a,b", "1,2")];
  expect(await failures({ fields }, data)).toEqual({ "The columns are as described": [] });
  expect(await failures({ fields, fieldsMatch: "subset" }, data)).toEqual({});
});

test("lists demands that are misplaced or misspelt, and a hash", async () => {
  const schema = { fields: [{ name: "a", minimum: 5, unit: "kg" }], primarykey: "a" };
  const { plan } = await imported(JSON.stringify({ name: "orders", hash: "0a", schema }));
  expect(plan.untranslated).toEqual([
    "“minimum” on “a”, which belongs under “constraints”",
    "“primarykey”, which the standard spells “primaryKey”",
    "the size and hash of “orders”",
  ]);
});

test("lists what it cannot check, from YAML too", async () => {
  const { format, plan } = await imported(`
name: orders
dialect: { delimiter: ";", header: true, commentChar: "#" }
schema:
  fields:
    - { name: a, type: object, title: A, constraints: { jsonSchema: {}, minLength: 1, odd: 1 } }
    - { name: b, type: string, missingValues: [], constraints: { pattern: "[a-z-[aeiou]]" } }
    - { name: c, type: duration, constraints: { minimum: P1D } }
  foreignKeys: [{ fields: b, reference: { resource: shops, fields: id } }]`);
  expect([format, plan.read?.delimiter]).toEqual(["Table Schema", ";"]);
  expect(plan.untranslated).toEqual([
    "the type “object” of “a”",
    "the order of the columns",
    "the minLength of “a”",
    "the constraint “jsonSchema” on “a”",
    "the constraint “odd” on “a”",
    "the pattern of “b”",
    "the minimum of “c”",
    "empty cells as values in “b”",
    "the foreign key from “b” to “shops”",
  ]);
});

test.each(["../shops.csv", "/shops.csv", "file:shops.csv"])("takes no reference from %s", async (path) => {
  const [shops, orders] = PACKAGE.resources;
  const { plan } = await imported({ resources: [{ ...shops, path }, orders] }, "orders.csv");
  expect(plan.references).toBeUndefined();
  expect(plan.untranslated).toContain("the foreign key from “shop” to “shops”");
});

test.each([
  [{ fields: [{ type: "string" }] }, "The Table Schema has a mistake. fields[0].name: is missing"],
  [{ fields: [{ name: "a", constraints: { minLength: -1 } }] }, "minLength: must be at least 0"],
  [{ fields: [{ name: "id" }], primaryKey: ["key"] }, "primaryKey: no column “key”"],
  [
    { fields: [{ name: "a", type: "date", constraints: { minimum: "soon" } }] },
    "The minimum of “a” must be a date",
  ],
  [{ name: "orders", schema: "schema.json" }, "is a file of its own"],
  [{ fields: [{ name: "id" }], primaryKey: [] }, "primaryKey: must name at least one column"],
  [{ fields: [{ name: "a", categories: [{}] }] }, "categories[0].value: must be text"],
  [{ resources: [] }, "describes no table"],
  [{ rulez: [] }, "The plan has a mistake"],
])("explains the mistake in %j", async (document, message) => {
  await expect(imported(document)).rejects.toThrow(message);
});

test("leaves a plan as it was written", async () => {
  expect(await imported("passMark: 80")).toEqual({ format: "Assay plan", plan: { passMark: 80 } });
});
