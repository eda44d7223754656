import { mkdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { shellWith } from "../support/command.ts";
import { contentsOf } from "../support/folder.ts";

const DATA = "id,town\r\n1,Boston \r\n2,Denver\r\n2,Denver\r\n";
const PLAN = { fixes: [{ type: "trim" }, { type: "merge", columns: ["id"] }] };

test("writes the clean file and the log, and a saved plan gives the same again", async () => {
  const { json, at } = shellWith({ "data.csv": DATA, "plan.json": PLAN });
  const summary = await json(
    "fix data.csv --plan plan.json --out a.csv --log log.csv --save-plan plans/saved.json",
  );
  expect(summary).toMatchObject({ rows: { in: 3, out: 2, merged: 1, removed: 0 }, cells: 1 });
  await json("fix data.csv --plan plans/saved.json --out b.csv");
  const [source, a, b, log] = ["data.csv", "a.csv", "b.csv", "log.csv"].map((name) =>
    readFileSync(at(name), "utf8"),
  );
  expect([source, a, b]).toEqual([DATA, "id,town\r\n1,Boston\r\n2,Denver\r\n", a]);
  expect(log).toBe("\uFEFFrow,line,column,old,new,step,into\r\n1,2,town,Boston ,Boston,1,\r\n3,4,,,,2,2\r\n");
});

test.each([
  ["the output is the source", "--out data.csv"],
  ["the log is the plan", "--out old.csv --log plan.json"],
  ["a later file cannot be written", "--out old.csv --log folder"],
])("writes and replaces nothing if %s", async (_, options) => {
  const { assay, at, folder } = shellWith({ "data.csv": DATA, "plan.json": PLAN, "old.csv": "old" });
  mkdirSync(at("folder"));
  const before = contentsOf(folder);
  expect((await assay(`fix data.csv --plan plan.json ${options}`)).status).toBe(2);
  expect(contentsOf(folder)).toEqual(before);
});

test("a plan in YAML is not saved over", async () => {
  const { assay } = shellWith({ "t.csv": "id,town\n1,Oslo\n", "plan.yaml": "# Mine\npassMark: 80\n" });
  const { status, stderr } = await assay("fix t.csv --out clean.csv --plan plan.yaml --save-plan plan.yaml");
  expect([status, stderr]).toEqual([2, expect.stringContaining("Choose another name")]);
});
