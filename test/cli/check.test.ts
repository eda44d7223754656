import { linkSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { csv, read } from "../support/check.ts";
import { shellWith } from "../support/command.ts";
import { orders } from "../support/deliveries.ts";
import { contentsOf } from "../support/folder.ts";
import { workbook } from "../support/formats.ts";

const DIRTY = `Orders\n\n${orders(0, 200, (order, at) => (at < 30 ? { ...order, price: at ? order.price : 'a "lot", =1' } : order))}`;

test("a clean file passes with status 0 and a summary for a person, and nothing is kept", async () => {
  const { assay, folder } = shellWith({ "orders.csv": orders(0) });
  const { status, stdout, stderr } = await assay("check orders.csv");
  expect([status, stderr]).toEqual([0, ""]);
  expect(stdout).toMatch(/^orders · \d{4}-\d\d-\d\d \d\d:\d\d UTC · 200 rows, 3 columns\n/);
  expect(stdout).toContain("Score 100. Passed.\n\nNo problems found.");
  expect(readdirSync(folder)).toEqual(["orders.csv"]);
});

test("a failed run has status 1, prints one JSON document, and writes its cells and reports", async () => {
  const { assay, at } = shellWith({ "orders_2026-03.csv": DIRTY, "plan.json": { passMark: 100 } });
  const { status, stdout } = await assay(
    "check orders_2026-03.csv --plan plan.json --json --cells cells.csv --out new/a.json --out a.html",
  );
  const report = JSON.parse(stdout);
  expect(status).toBe(1);
  expect(report).toMatchObject({
    dataset: "orders",
    date: "2026-03-01",
    passed: false,
    findings: [{ kind: "invalid" }],
  });
  expect(await read(readFileSync(at("cells.csv")))).toMatchObject({
    names: ["finding", "row", "line", "column", "value", "suggestion", "group", "grade"],
    rows: [[report.findings[0].id, "1", "4", "price", 'a "lot", =1', null, null, null]],
  });
  expect(JSON.parse(readFileSync(at("new/a.json"), "utf8"))).toEqual(report);
  expect(readFileSync(at("a.html"), "utf8")).toContain(report.verdict);
});

test.each([
  ["gone.csv", /gone\.csv: there is no such file/],
  ["empty.csv", /“empty\.csv”\. It is empty/],
  ["orders.csv --plan broken.json", /broken\.json is not valid JSON/],
  ["orders.csv --plan unknown.json", /shapes\.columns.*“colour”/],
  ["orders.csv --date soon", /“soon” is not a date/],
  ["orders.csv --out a.pdf", /a\.pdf.*\.html/],
  ["orders.csv --engine oracle", /wasm/],
  ["orders.csv --out link.json", /link\.json is one of the files being read/],
  ["orders.csv --cells ./orders.csv", /orders\.csv is one of the files being read/],
  ["orders.csv --plan unknown.json --out unknown.json", /is one of the files being read/],
])("`check %s` has status 2 and one message, and writes nothing", async (words, message) => {
  const { assay, folder, at } = shellWith({
    "orders.csv": orders(0),
    "empty.csv": "",
    "broken.json": "{",
    "unknown.json": { shapes: { columns: ["colour"] } },
  });
  linkSync(at("orders.csv"), at("link.json"));
  const before = contentsOf(folder);
  const { status, stdout, stderr } = await assay(`check ${words} --json --history history --out report.html`);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr.trimEnd().split("\n")).toEqual([expect.stringMatching(message)]);
  expect(contentsOf(folder)).toEqual(before);
});

test("a file's control codes do not reach the terminal", async () => {
  const { assay } = shellWith({
    "orders.csv": orders(0, 200, (order, at) => (at ? order : { ...order, price: "\x1B[2Jx" })),
  });
  for (const { stdout } of await Promise.all([assay("check orders.csv"), assay("read orders.csv")])) {
    expect(stdout).toContain("‹U+001B›");
    expect(stdout).not.toContain("\x1B");
  }
});

test("a verdict names the sheets it did not check, and another sheet is a dataset of its own", async () => {
  const rows = [
    ["item", "count"],
    ["nut", 3],
    ["bolt", 4],
  ];
  const { assay, json } = shellWith({ "stock.xlsx": workbook({ North: rows, South: rows }) });
  expect((await assay("check stock.xlsx")).stdout).toContain("Not checked: the sheet “South”.");
  expect((await json("check stock.xlsx --sheet south")).dataset).toBe("stock (South)");
});

test("`read` shows the rows as the file has them, and what was skipped", async () => {
  const { assay, json } = shellWith({ "a.csv": csv("Stock", "code;note;price", "007;;1,5", "008;x;2,25") });
  expect(await json("read a.csv")).toMatchObject({
    source: { read: { delimiter: ";", headerRow: 2 }, skipped: [{ line: 1 }] },
    columns: [{ type: "text" }, { type: "text" }, { name: "price", type: "decimal" }],
    rows: [
      ["007", null, "1,5"],
      ["008", "x", "2,25"],
    ],
  });
  expect((await assay("read a.csv")).stdout).toMatch(/3 +007 +1,5\n.*Skipped \(above the table\): line 1\./s);
});

test("`--help` has status 0, and an unknown command 2", async () => {
  const { assay } = shellWith();
  expect(await assay("check --help")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("--history"),
  });
  expect(await assay("chekc")).toMatchObject({ status: 2, stderr: expect.stringContaining("check") });
});

test("a failed run is saved and gives its status though nobody reads the output", async () => {
  const plan = { rules: [{ name: "Positive", type: "positive", columns: ["n"] }] };
  const { start, json } = shellWith({ "t.csv": "n\n-1\n", "plan.json": plan });
  const child = start("check t.csv --plan plan.json --history h");
  child.stdout.destroy();
  expect(await new Promise((resolve) => child.on("close", resolve))).toBe(1);
  expect((await json("scores --history h")).datasets).toHaveLength(1);
});

test("the built command can tell a wrong IBAN", async () => {
  const ibans = Array.from({ length: 30 }, (_, at) => {
    const account = `37040044${5_320_130_000 + at}`;
    return `DE${String(98n - (BigInt(`${account}131400`) % 97n)).padStart(2, "0")}${account}`;
  });
  ibans.push("DE00370400440532013001");
  const { assay } = shellWith({
    "data.csv": `n,iban\n${ibans.map((iban, at) => `${at},${iban}\n`).join("")}`,
  });
  expect((await assay("check data.csv")).stdout).toContain("not a valid IBAN");
});

test("says why a score is higher than its findings' points suggest", async () => {
  const cards = Array.from(
    { length: 400 },
    (_, at) => `${at},${at % 2 ? 4_000_000_000_000_000 + 7919 * at : `4.${at}1E+15`}`,
  );
  const { stdout } = await shellWith({ "cards.csv": ["row,card", ...cards].join("\n") }).assay(
    "check cards.csv",
  );
  expect(stdout).toMatch(/Score 80\..*−24.*capped/s);
});
