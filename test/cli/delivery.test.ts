import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { strToU8, zipSync } from "fflate";
import startSqlite from "sql.js";
import { expect, test } from "vitest";
import { csv, times } from "../support/check.ts";
import { shellWith } from "../support/command.ts";

const CLINICS = csv("id,beds", ...times(30, (at) => `${at + 1},${20 + (at % 7)}`));
const visits = (clinicOf = (at: number): unknown => 1 + (at % 30)) =>
  csv("id,clinic_id,nights", ...times(90, (at) => `${at + 1},${clinicOf(at)},${1 + (at % 4)}`));
const STRAY = visits((at) => (at === 5 ? 99 : 1 + (at % 30)));
const LINK = { from: { table: "visits", columns: ["clinic_id"] }, to: { table: "clinics", columns: ["id"] } };

async function database(statements: string) {
  const made = new (await startSqlite()).Database();
  made.run(statements);
  return made.export();
}

test("a discovered key costs points, and counts that lie among ids are no key", async () => {
  const { json } = shellWith({ "clinics.csv": CLINICS, "visits.csv": STRAY });
  const report = await json("check visits.csv clinics.csv");
  expect(report.relationships).toEqual([{ ...LINK, origin: "discovered", checked: 90, orphans: 1 }]);
  expect(report.passed).toBe(true);
  expect(report.tables[1].score).toBeLessThan(100);
});

test("ids that pandas wrote with a fraction find their parents", async () => {
  const { json } = shellWith({
    "clinics.csv": CLINICS,
    "visits.csv": visits((at) => `${at === 5 ? 77 : 1 + (at % 30)}.0`),
  });
  const { relationships } = await json("check visits.csv clinics.csv");
  expect(relationships).toMatchObject([{ origin: "discovered", orphans: 1 }]);
});

test("a stated key fails the run, and says what would mend it", async () => {
  const { json } = shellWith({
    "clinics.csv": CLINICS,
    "visits.csv": visits((at) => (at === 5 ? "007" : 1 + (at % 30))),
    "plan.json": { relationships: [LINK] },
  });
  const report = await json("check visits.csv clinics.csv --plan plan.json");
  expect(report).toMatchObject({ passed: false, relationships: [{ origin: "stated", orphans: 1 }] });
  expect(report.tables[1].findings.find(({ kind }) => kind === "orphans").message).toMatch(/“007”.*zeros/);
});

test("a folder's links and other files are skipped, and a damaged or missing table fails it", async () => {
  const { at, json } = shellWith({ "outside.csv": CLINICS });
  for (const [folder, files] of Object.entries({
    may: { "clinics.csv": CLINICS, "visits.csv": visits(), "notes.pdf": "%PDF-" },
    june: { "clinics.csv": CLINICS, "wards.xlsx": "PK\x03\x04cut" },
  })) {
    mkdirSync(at(folder));
    for (const [name, content] of Object.entries(files)) writeFileSync(at(`${folder}/${name}`), content);
  }
  symlinkSync(at("outside.csv"), at("may/link.csv"));
  const check = (folder: string, date: string) =>
    json(`check ${folder} --history h --dataset care --date ${date}`);
  expect(await check("may", "2026-05-01")).toMatchObject({
    passed: true,
    skipped: [{ name: "notes.pdf" }, { name: "link.csv" }],
  });
  expect(await check("june", "2026-06-01")).toMatchObject({
    passed: false,
    missing: ["visits"],
    damaged: [{ name: "wards.xlsx" }],
  });
});

test("an archive is one delivery, whose share-safe page has no value", async () => {
  const stray = visits((at) => (at === 5 ? 987654 : 1 + (at % 30)));
  const { assay, at } = shellWith({
    "care.zip": zipSync({ "../clinics.csv": strToU8(CLINICS), "a/visits.csv": strToU8(stray) }),
  });
  const { stdout } = await assay("check care.zip --no-values --out page.html");
  const page = readFileSync(at("page.html"), "utf8");
  expect(page).toContain("visits.clinic_id → clinics.id: 1 orphan in 90");
  expect(page + stdout).not.toMatch(/987,?654/);
});

test("SQLite's values are exact, and its declared keys are held", async () => {
  const { json } = shellWith({
    "care.db": await database(`CREATE TABLE "Big ""wards" (id INTEGER PRIMARY KEY);
      CREATE TABLE stays (ward REFERENCES "big ""wards");
      INSERT INTO "Big ""wards" VALUES (9007199254740993);
      INSERT INTO stays VALUES (9007199254740993), (9007199254740992), (NULL);`),
  });
  expect(await json("check care.db")).toMatchObject({
    passed: false,
    relationships: [
      { to: { table: 'Big "wards', columns: ["id"] }, origin: "declared", checked: 2, orphans: 1 },
    ],
  });
});

test("a database with an open log, or one cut short, is refused", async () => {
  const bytes = await database("CREATE TABLE wards (id); INSERT INTO wards VALUES (1)");
  const { assay } = shellWith({ "open.db": bytes, "open.db-wal": "changes", "cut.db": bytes.slice(0, 200) });
  expect(await assay("check open.db")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("open.db-wal"),
  });
  expect(await assay("check cut.db")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("damaged"),
  });
});

test("the flagged cells name their table, and a database's other tables do not count as unchecked", async () => {
  const { assay, at } = shellWith({
    "care.db":
      await database(`CREATE TABLE wards (id INTEGER PRIMARY KEY); CREATE TABLE stays (ward REFERENCES wards);
      INSERT INTO wards VALUES (1), (2); INSERT INTO stays VALUES (1), (7), (2);`),
  });
  const { stdout } = await assay("check care.db --cells cells.csv --out letter.md --out junit.xml");
  const text = (name: string) => readFileSync(at(name), "utf8");
  expect(text("cells.csv")).toMatch(/^finding,.*,grade,table\n\w+,2,\d,ward,7,,,,stays\n$/);
  expect(text("junit.xml")).toContain('name="Relationships"><failure');
  expect(stdout).toContain("Wrote letter.xlsx");
  expect(stdout).not.toContain("Not checked");
});

test("a table's plan adds to the shared rules, and may state the relationship of another", async () => {
  const rule = (name, column) => ({ name, type: "notNull", columns: [column] });
  const { json } = shellWith({
    "clinics.csv": CLINICS,
    "visits.csv": STRAY,
    "plan.json": {
      rules: [rule("Has an id", "id")],
      tables: { clinics: { rules: [rule("Has beds", "beds")], relationships: [LINK] } },
    },
  });
  const { tables, relationships } = await json("check visits.csv clinics.csv --plan plan.json");
  expect(tables[0].rules.map(({ name }) => name)).toEqual(["Has an id", "Has beds"]);
  expect(relationships).toMatchObject([{ origin: "stated", orphans: 1 }]);
});
