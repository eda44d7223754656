import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { csv } from "../support/check.ts";
import { shellWith } from "../support/command.ts";
import { contentsOf } from "../support/folder.ts";

const FILES = {
  "old.csv": csv("id,city,price", "1,Oslo,1.5", "2,Lima,2.5", "3,Cairo,3.5"),
  "alike.csv": csv("id,price,city", "3,3.50,Cairo", "2,2.5,Lima", "1,1.5,Oslo"),
  "new.csv": csv("id,city,price", "1,Oslo,1.5", "2,Lima,2.75", "4,Quito,4.5"),
};

test("tables that mean the same have status 0", async () => {
  const { status, stdout } = await shellWith(FILES).assay("diff old.csv alike.csv --key id");
  expect([status, stdout]).toEqual([0, expect.stringContaining("Nothing changed in 3 rows")]);
});

test("differences have status 1, and are written as asked", async () => {
  const { assay, at } = shellWith({ ...FILES, "plan.json": { key: ["id"] } });
  const { status, stdout } = await assay(
    "diff old.csv new.csv --plan plan.json --json --cells cells.csv --out a.json --out a.html --out a.xlsx",
  );
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    key: ["id"],
    rows: { same: 1, changed: 1, added: 1, removed: 1 },
  });
  expect(JSON.parse(readFileSync(at("a.json"), "utf8"))).toEqual(JSON.parse(stdout));
  expect(readFileSync(at("a.html"), "utf8")).toContain("1 added, 1 removed, 1 changed");
  expect(readFileSync(at("cells.csv"), "utf8")).toBe(
    csv(
      "change,key,column,old,new,oldLine,newLine",
      "changed,2,price,2.5,2.75,3,3",
      "added,4,,,,,4",
      "removed,3,,,,4,",
    ),
  );
});

test.each([
  ["--key ticket", /ticket/],
  ["--tolerance some", /must be a number/],
  ["--cells old.csv", /one of the files being read/],
])("%s has status 2", async (words, message) => {
  const { assay, folder } = shellWith(FILES);
  const { status, stderr } = await assay(`diff old.csv new.csv ${words}`);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(contentsOf(folder)).toEqual(FILES);
});

test("a check compares with the kept file, which --no-save leaves alone and which goes with its dataset", async () => {
  const { assay, json, at } = shellWith({ ...FILES, "plan.json": { key: ["id"], keepLatest: true } });
  const options = "--plan plan.json --history h --dataset d --date";
  await assay(`check old.csv ${options} 2026-03-01`);
  const stored = contentsOf(at("h"));
  expect(Object.keys(stored).filter((path) => path.includes("files"))).toHaveLength(1);
  expect((await json(`check new.csv --no-save ${options} 2026-03-02`)).changes.rows.changed).toBe(1);
  expect(contentsOf(at("h"))).toEqual(stored);
  await assay("delete d --history h --yes");
  expect(readdirSync(at("h"))).toEqual(["assay-history.json"]);
});
