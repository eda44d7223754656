import { read, utils } from "@e965/xlsx";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { deliveryWriterFor } from "../../../shared/export/delivery.ts";
import { EXPORTERS } from "../../../shared/export/index.ts";
import { letterWorkbook } from "../../../shared/export/letter.ts";
import { checkFile, csv, only } from "../../support/check.ts";

const positive = (column) => only({ rules: [{ name: "Positive", type: "positive", columns: [column] }] });

async function tableOf(name, content, plan) {
  const checked = await checkFile(content, { plan, dataset: name });
  return { name, report: checked.report, cells: checked };
}

const deliveryOf = async (names = ["parts", "bins"]) => ({
  dataset: "stock",
  date: "2026-03-01",
  passed: false,
  score: 88,
  tables: [
    await tableOf(names[0], csv("id,price", "zqP1,5", "zqP2,-7391"), positive("price")),
    await tableOf(names[1], csv("id,size", "=zqB1,-7391", "zqB2,3"), positive("size")),
    await tableOf("sites", csv("site", "zqNorth", "zqSouth"), only()),
  ],
  relationships: [
    {
      from: { table: names[0], columns: ["id"] },
      to: { table: "sites", columns: ["site"] },
      origin: "discovered",
      checked: 2,
      orphans: 0,
    },
  ],
  skipped: [{ name: "notes.pdf", reason: "It is not a table." }],
  damaged: [{ name: "racks.csv", reason: "It stops at “zqRack”." }],
  missing: ["shelves"],
});

const bytesOf = async (name, delivery) =>
  new Uint8Array(await (await deliveryWriterFor(name)(delivery)).arrayBuffer());
async function textOf(name, delivery) {
  const bytes = await bytesOf(name, delivery);
  return (name.endsWith("xlsx") ? Object.values(unzipSync(bytes)) : [bytes])
    .map((part) => strFromU8(part))
    .join();
}

test.each(EXPORTERS)(
  "a .$extension report covers every table, and is share-safe on request",
  async ({ extension }) => {
    const [name, delivery] = [`report.${extension}`, await deliveryOf()];
    const whole = await textOf(name, delivery);
    for (const word of ["parts", "bins", "7391", ...(extension === "csv" ? [] : ["shelves", "racks.csv"])])
      if (extension !== "xml" || word !== "7391") expect(whole).toContain(word);
    expect(await textOf(name, { ...delivery, hidesValues: true })).not.toMatch(/zq|7,?391/);
  },
);

test("stored runs need no files, except for the flagged rows", async () => {
  const fresh = await deliveryOf();
  const stored = JSON.parse(
    JSON.stringify({ ...fresh, tables: fresh.tables.map(({ cells: _, ...rest }) => rest) }),
  );
  expect(JSON.parse(await textOf("a.json", stored)).tables.map(({ table }) => table)).toEqual([
    "parts",
    "bins",
    "sites",
  ]);
  expect(await textOf("a.xlsx", stored)).toContain("since the files were not open");
  expect(await textOf("a.md", stored)).not.toContain("workbook");
  await expect(textOf("a.csv", stored)).rejects.toThrow(/Locate/);
});

test("any table's name makes a tab of its own", async () => {
  const stem = "R&D's <parts>: [a/b] of the whole year";
  const delivery = await deliveryOf([`${stem} one`, `${stem.toUpperCase()} two`]);
  const { SheetNames, Sheets } = read(await bytesOf("a.xlsx", delivery));
  expect(SheetNames.slice(0, 5)).toEqual(["Summary", "Tables", "Relationships", "Findings", "Rules"]);
  const tabs = SheetNames.slice(5);
  expect(new Set(tabs.map((tab) => tab.toLowerCase())).size).toBe(2);
  for (const tab of tabs) expect(tab).toMatch(/^Rows of R&D[^[\]:*?/\\']{1,20}$/);
  expect(utils.sheet_to_json(Sheets[tabs[1]])).toMatchObject([{ Row: 1, id: "=zqB1", size: "-7391" }]);
  expect(utils.sheet_to_json(Sheets.Findings).map(({ Table }) => Table)).toEqual(
    delivery.tables.slice(0, 2).map(({ name }) => name),
  );
});

test("flagged rows of several tables share the columns of one name", async () => {
  const lines = (await textOf("a.csv", await deliveryOf())).trim().split("\r\n");
  expect(lines[0]).toBe("Table,Row,Line,Problems,Suggestions,id,price,size");
  expect(lines.slice(1)).toEqual([
    expect.stringMatching(/^parts,2,3,.*,zqP2,-7391,$/),
    expect.stringMatching(/^bins,1,2,.*,'=zqB1,,-7391$/),
  ]);
});

test("JUnit fails exactly when the delivery does, though every table passes", async () => {
  const delivery = await deliveryOf();
  const sound = { ...delivery, tables: delivery.tables.slice(2), relationships: [], damaged: [] };
  expect(await textOf("a.xml", sound)).toMatch(/<testsuites [^>]*failures="2"/);
  expect(await textOf("a.xml", { ...sound, passed: true, missing: [] })).toMatch(
    /<testsuites [^>]*failures="0" errors="0"/,
  );
});

test("the letter numbers its matters through, and its workbook has a sheet for each table", async () => {
  const delivery = await deliveryOf();
  const letter = await textOf("a.md", delivery);
  expect(letter).toMatch(
    /1\. The table “shelves”.*2\. “racks.csv”.*In “parts”:\n\n3\. .*In “bins”:\n\n4\. /s,
  );
  expect(letter).not.toMatch(/sites|notes\.pdf/);
  expect(read(await (await letterWorkbook(delivery)).arrayBuffer()).SheetNames).toEqual([
    "Rows of parts",
    "Rows of bins",
  ]);
});
