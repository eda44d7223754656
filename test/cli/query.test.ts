import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { afterEach, expect, test, vi } from "vitest";
import { csv, ENGINES, fileOf, read, times } from "../support/check.ts";
import { shellWith } from "../support/command.ts";
import { contentsOf } from "../support/folder.ts";
import { workbook } from "../support/formats.ts";

afterEach(() => vi.unstubAllEnvs());

const FILES = {
  "sales_2026-03.csv": csv(
    "city;price;day",
    "Oslo;1,50;13/03/2026",
    "Lima;2,25;14/03/2026",
    "=Rome;;15/03/2026",
  ),
  "cities.json": [{ city: "Lima", land: "Peru" }],
};
const query = (source, words = "sales_2026-03.csv") => ["query", source, ...words.split(" ")];

test.each(ENGINES)("`query --json` joins files by their names on %s", async (engine) => {
  const source = "SELECT price, day, land FROM sales LEFT JOIN cities USING (city) ORDER BY day LIMIT 2";
  expect(
    await shellWith(FILES).json(query(source, `sales_2026-03.csv cities.json --engine ${engine}`)),
  ).toEqual({
    columns: ["price", "day", "land"],
    rows: [
      ["1.50", "2026-03-13", null],
      ["2.25", "2026-03-14", "Peru"],
    ],
  });
});

test("a single file is also `data`, and its result is written as CSV, Excel and JSON", async () => {
  const { assay, at } = shellWith(FILES);
  const words = "sales_2026-03.csv --out out.csv --out out.xlsx --out out.json";
  const { status, stdout } = await assay(query("SELECT city, price FROM data", words));
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/city +price\nOslo +1\.50\n.*3 rows\..*Wrote out\.json/s),
  ]);
  expect(readFileSync(at("out.csv"), "utf8")).toContain(
    "city,price\r\nOslo,1.50\r\nLima,2.25\r\n'=Rome,\r\n",
  );
  expect(JSON.parse(readFileSync(at("out.json"), "utf8")).rows.at(-1)).toEqual(["=Rome", null]);
  expect(await read(fileOf(readFileSync(at("out.xlsx")), "out.xlsx"))).toMatchObject({
    names: ["city", "price"],
    rows: [
      ["Oslo", "1.5"],
      ["Lima", "2.25"],
      ["=Rome", null],
    ],
  });
});

test("the terminal gets the first rows, or all with `--all`, and no control codes", async () => {
  const { assay } = shellWith({
    "t.csv": csv("n,k", ...times(50, (at) => [at, at ? `row${at}` : "row0\x1b[2J"])),
  });
  const [some, all] = await Promise.all(
    ["t.csv", "t.csv --all"].map((words) => assay(query("FROM t", words))),
  );
  expect([some, all].map(({ stdout }) => stdout.match(/row\d/g).length)).toEqual([40, 50]);
  expect(some.stdout).toContain("50 rows, the first 40 shown");
  expect(all.stdout).not.toContain("\x1b[2J");
});

test.each([
  ["DELETE FROM data", "sales_2026-03.csv --out out.csv", /one SELECT/],
  ["FROM 'cities.json'", "sales_2026-03.csv", /no file/],
  ["FROM data", "sales_2026-03.csv cities.json", /no table “data”.*“sales” and “cities”/],
  ["FROM data", "cities.json --out ./cities.json", /cities\.json/],
  ["FROM data", "cities.json --out out.pdf", /\.csv, \.xlsx or \.json/],
  ["FROM data", "gone.csv", /gone\.csv/],
])("`query %j %s` has status 2, and writes nothing", async (source, words, message) => {
  const { assay, folder } = shellWith(FILES);
  const before = contentsOf(folder);
  expect(await assay(query(source, words))).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
  expect(contentsOf(folder)).toEqual(before);
});

test.each(ENGINES)("a query that never ends is stopped on %s", async (engine) => {
  const hurry = "const wait = setTimeout; globalThis.setTimeout = (work, ms) => wait(work, ms / 15);";
  const { assay, at } = shellWith({ ...FILES, "hurry.mjs": hurry });
  vi.stubEnv("NODE_OPTIONS", `--import ${pathToFileURL(at("hurry.mjs"))}`);
  const source = "SELECT sum(hash(n) % 7) FROM range(1000000000000000000) AS numbers(n)";
  expect(await assay(query(source, `cities.json --engine ${engine}`))).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("took over 30 seconds and was stopped"),
  });
});

test.each(ENGINES)("a query that needs too much memory is stopped on %s", async (engine) => {
  const source = "SELECT length(repeat('xxxxxxxxxx', 400000000))";
  expect(await shellWith(FILES).assay(query(source, `cities.json --engine ${engine}`))).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("needed too much memory and was stopped"),
  });
});

test("says which columns are text for their mixed values, and how doubtful dates were read", async () => {
  const rows = Array.from(
    { length: 20 },
    (_, at) => `${at % 3 ? "1.5" : "none yet"},01/0${1 + (at % 9)}/2026`,
  );
  const { assay } = shellWith({ "mixed.csv": ["amount,day", ...rows].join("\n") });
  const { stderr } = await assay(["query", "SELECT max(amount), max(day) FROM data", "mixed.csv"]);
  expect(stderr).toMatch(/are text: “amount”.*“day” month first/s);
});

test("says which values count as NULL, and which sheets were not read", async () => {
  const amounts = [["id", "amount"], ...Array.from({ length: 20 }, (_, at) => [at, at ? 10 : "1O00"])];
  const { assay } = shellWith({ "book.xlsx": workbook({ Sales: amounts, Costs: amounts }) });
  const { stderr } = await assay(["query", "SELECT sum(amount) FROM data", "book.xlsx"]);
  expect(stderr).toMatch(/only “Sales” was read, and not “Costs”.*count as NULL: 1 value in “amount”/s);
  expect((await assay(["query", "SELECT count(*) FROM data", "book.xlsx"])).stderr).not.toContain("NULL");
  expect((await assay("diff book.xlsx book.xlsx")).stderr).toContain("and not “Costs”");
});

test.each([
  ["SELECT sum(paid) FROM sales", /several currencies.*“paid”/s],
  ["SELECT month(placed) FROM sales", /in UTC: “placed”/],
  ["SELECT title FROM sales JOIN items USING (sku)", /007 equals 7: “sku”/],
  ["SELECT count(*) FROM sales", /^$/],
])("%s says where SQL sees something else than the files show", async (query, note) => {
  const { assay } = shellWith({
    "sales.csv": "sku,paid,placed\n7,$5,2026-03-31T23:30:00-05:00\n12,€9,2026-03-02T10:00:00-05:00",
    "items.csv": "sku,title\n007,Bolt\n012,Nut",
  });
  expect((await assay(["query", query, "sales.csv", "items.csv"])).stderr).toMatch(note);
});

test("every command says which line it took for a total by its sum alone", async () => {
  const { assay } = shellWith({ "costs.csv": "item,paid\nPhone,50\nPower,120\nFood,330\nRent,500\n" });
  const commands = [
    ["query", "FROM data", "costs.csv"],
    "diff costs.csv costs.csv",
    "fix costs.csv --out costs.jsonl",
  ];
  for (const command of commands) {
    const { stdout, stderr } = await assay(command);
    expect(stdout + stderr).toMatch(/line 5/i);
  }
});
