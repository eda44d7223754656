import { expect, test } from "vitest";
import { exporterFor } from "../../../shared/export/index.ts";
import { letterOf, letterWorkbook } from "../../../shared/export/letter.ts";
import { checkFile, csv, fileOf, only, read, times } from "../../support/check.ts";
import { series } from "../../support/deliveries.ts";

const PLAN = only({
  key: ["id"],
  rules: [{ name: "Price is positive", type: "positive", columns: ["price"] }],
});
const parts = (price = -4, head = "note") =>
  csv(["id", head, "price"], ["P1", "one\ntwo\r\nthree", 5], ["P2", "plain", price], ["P3", "plain", 7]);
const exported = (checked) => ({ report: checked.report, cells: checked });

test.each([
  ["a cell", "note"],
  ["the header too", "note\nfor the driver"],
])("a row is given by its key and its line in a spreadsheet, where %s has several lines", async (_, head) => {
  const checked = await checkFile(parts(-4, head), { plan: PLAN });
  expect(letterOf(exported(checked))).toContain("id P2, line 3: “-4”");
  const workbook = await letterWorkbook(exported(checked));
  const { rows } = await read(fileOf(new Uint8Array(await workbook.arrayBuffer()), "rows.xlsx"));
  expect(rows).toEqual([["3", expect.stringContaining("Price is positive"), "P2", "plain", "-4"]]);
});

test("a long text is quoted where it differs from its suggestion", async () => {
  const noteOf = (at) =>
    `Parcel ${at} was left with a neighbour across the street, at the ${at === 7 ? "baker&#39;s" : "corner"}`;
  const checked = await checkFile(csv(["id", "note"], ...times(60, (at) => [`P${at}`, noteOf(at)])));
  expect(letterOf(exported(checked))).toContain("“…et, at the baker&#39;s”, perhaps “…et, at the baker's”");
});

test("a title and blank lines keep their lines", async () => {
  const checked = await checkFile(`Parts\n\n${parts().replace("\n", "\n\n\n")}`, { plan: PLAN });
  expect(letterOf(exported(checked))).toContain("id P2, line 7:");
});

test("it says since when, and has no points or private notes", async () => {
  const file = parts().replace("P3", "P1");
  const { runs, decide, next } = await series([file], PLAN);
  await decide(runs[0].finding("key"), "confirmed", { note: "They never listen" });
  const checked = await next(file);
  expect(JSON.stringify(checked.report)).toContain("They never listen");
  const letter = letterOf(exported(checked));
  expect(letter).toMatch(/since .*2026/);
  expect(letter).not.toMatch(/listen|point|score|layer/i);
});

test("it thanks for what was mended, and then has no workbook", async () => {
  const { runs } = await series([parts(), parts(4)], PLAN);
  expect(letterOf(exported(runs[1]))).toMatch(/nothing to correct.*Mended.*Price is positive/s);
  expect(await letterWorkbook(exported(runs[1]))).toBeUndefined();
});

test("an accepted finding is left out, while it stands and when it is gone", async () => {
  const file = csv("id,price", "P1,5", ",6", "P3,7");
  const { runs, decide, peek } = await series([file], PLAN);
  await decide(runs[0].finding("missing"), "accepted");
  for (const next of [file, file.replace("\n,", "\nP2,")])
    expect(letterOf(exported(await peek(next)))).not.toContain("lacks");
});

test("a rule that could not run is not put to the sender", async () => {
  const rules = [{ name: "Broken", type: "satisfiesExpression", expression: "nosuch > 1" }];
  const letter = letterOf(exported(await checkFile(parts(4), { plan: only({ rules }) })));
  expect(letter).toContain("Not all of it is checked yet");
  expect(letter).not.toContain("Broken");
});

test("a file's text is no markup in Markdown", async () => {
  const checked = await checkFile(parts("<img src=x> [pay](here) _now_ unit_price"), { plan: PLAN });
  const letter = await (await exporterFor("letter.md").write(exported(checked))).text();
  expect(letter).toContain(String.raw`\<img src=x> \[pay](here) \_now_ unit_price`);
});
