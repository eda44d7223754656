import { expect, test } from "vitest";
import { csv, times } from "../support/check.ts";
import { shellWith } from "../support/command.ts";
import { workbook } from "../support/formats.ts";

const CLINICS = [["code", "beds"], ...times(5, (at) => [at + 1, 20 + at])];
const VISITS = [["id", "at"], ...times(12, (at) => [100 + at, at === 3 ? 9 : at === 4 ? "" : 1 + (at % 5)])];
const FILES = {
  "clinic_list.csv": csv(...CLINICS),
  "visits_2026-03.csv": csv(...VISITS),
  "staff.csv": csv("name,room", "Ada,1", "Ben,2"),
};

const fields = (...names: string[]) => names.map((name) => ({ name, type: "integer" }));
const PACKAGE = {
  resources: [
    { name: "clinics", path: "clinic_list.csv", schema: { fields: fields("code", "beds") } },
    {
      name: "visits",
      path: "visits.csv",
      schema: {
        fields: fields("id", "at"),
        foreignKeys: [{ fields: "at", reference: { resource: "clinics", fields: "code" } }],
      },
    },
  ],
};
const CONTRACT = {
  apiVersion: "v3.1.0",
  kind: "DataContract",
  schema: [
    { name: "clinics", physicalName: "clinic_list", properties: [{ name: "number", physicalName: "code" }] },
    {
      name: "visits",
      properties: [{ name: "clinic", physicalName: "at", relationships: [{ to: "clinics.number" }] }],
    },
  ],
};
const DECLARED = {
  from: { table: "visits", columns: ["at"] },
  to: { table: "clinic_list", columns: ["code"] },
  ...{ origin: "declared", checked: 11, orphans: 1 },
};

test.each([
  ["a Data Package", PACKAGE],
  ["an ODCS contract", CONTRACT],
])(
  "the keys of %s are a delivery's declared relationships, in a folder and in a workbook",
  async (_, contract) => {
    const inFolder = await shellWith({ ...FILES, "contract.json": contract }).json(
      "check . --plan contract.json",
    );
    const inBook = await shellWith({
      "care.xlsx": workbook({ clinic_list: CLINICS, visits: VISITS }),
      "contract.json": contract,
    }).json("check care.xlsx --all-tables --plan contract.json");
    expect(inFolder.tables.map(({ table }) => table)).toEqual(["clinic_list", "staff", "visits"]);
    for (const { relationships, tables } of [inFolder, inBook]) {
      expect(relationships).toEqual([DECLARED]);
      expect(tables.at(-1).verdict).toBe("Failed: rows without a parent");
      expect(tables.at(-1).untranslated?.join() ?? "").not.toMatch(/relationship|foreign/);
    }
  },
);

test("a parent that did not come is missing, unless the package has it beside itself", async () => {
  const { json } = shellWith({ ...FILES, "package.json": PACKAGE, "contract.json": CONTRACT });
  const check = (plan: string) => json(`check visits_2026-03.csv staff.csv --plan ${plan}`);
  expect(await check("contract.json")).toMatchObject({ passed: false, missing: ["clinics"] });
  const { missing, tables } = await check("package.json");
  expect(missing).toEqual([]);
  expect(tables[1].rules.at(-1)).toMatchObject({ name: "at is found in clinics", failed: 1 });
});

test("a contract that describes none of the tables is refused", async () => {
  const { assay } = shellWith({ "a.csv": "n\n1\n", "b.csv": "n\n2\n", "contract.json": CONTRACT });
  expect(await assay("check a.csv b.csv --plan contract.json")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("describes none"),
  });
});

test.each([
  [
    "a Data Package",
    {
      resources: [
        ...PACKAGE.resources,
        { name: "wards", path: "wards.csv", schema: { fields: fields("id") } },
      ],
    },
  ],
  [
    "an ODCS contract",
    { ...CONTRACT, schema: [...CONTRACT.schema, { name: "wards", properties: [{ name: "id" }] }] },
  ],
])("a table that %s describes is missing if it does not come", async (_, contract) => {
  const { json } = shellWith({ ...FILES, "contract.json": contract });
  expect((await json(["check", ...Object.keys(FILES), "--plan", "contract.json"])).missing).toEqual([
    "wards",
  ]);
});

test("a key that is declared a number finds its parent with a leading zero too", async () => {
  const padded = VISITS.map(([id, at]) => [id, at === 2 ? "02" : at]);
  const shell = shellWith({ ...FILES, "visits_2026-03.csv": csv(...padded), "contract.json": PACKAGE });
  expect((await shell.json("check . --plan contract.json")).relationships).toEqual([DECLARED]);
});
