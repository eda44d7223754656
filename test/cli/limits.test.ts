import { once } from "node:events";
import { readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { tableFromJSON } from "apache-arrow";
import { afterEach, expect, test, vi } from "vitest";
import { inputFile } from "../../cli/files.ts";
import { memoryGuard, parseMemory } from "../../cli/memory.ts";
import { diskSpillStore } from "../../cli/spill-store.ts";
import { seededRandom } from "../../shared/basics/hash.ts";
import { checkFile, csv, only, times } from "../support/check.ts";
import { shellWith } from "../support/command.ts";
import { scratchFolder } from "../support/folder.ts";
import { parquet } from "../support/formats.ts";

afterEach(() => vi.unstubAllEnvs());

test("a reading is stopped once it has nearly filled the memory, and no sooner", () => {
  let used = 1e8;
  const guard = memoryGuard(4e9, () => used);
  used = 2e9;
  expect(() => guard({ label: "Reading", done: 0.1, rows: 1e6 })).not.toThrow();
  used = 3.8e9;
  expect(() => guard({ label: "Reading", rows: 2e6 })).toThrow("does not fit in this machine's 4.0 GB");
  guard({ label: "Rules" });
  expect(() => guard({ label: "Reading", rows: 10 })).not.toThrow();
});

test("a file that is replaced between two readings is refused, even by one of its size", async () => {
  const { at } = shellWith({ "t.csv": "a,b\n1,1\n" });
  const file = await inputFile(at("t.csv"));
  expect(await text(file.chunks())).toBe("a,b\n1,1\n");
  writeFileSync(at("t.csv"), "a,b\n2,2\n");
  utimesSync(at("t.csv"), 1, 1);
  await expect(text(file.chunks())).rejects.toThrow("changed while it was being read");
});

test("DuckDB gets its columns whole when a preloaded module has opened standard input", async () => {
  const rules = [{ name: "Less", type: "satisfiesExpression", expression: "a < b" }];
  const content = csv("a,b", ...times(60_000, (at) => [at, at === 7 ? 0 : at + 1]));
  const { json } = shellWith({ "t.csv": content, "plan.json": { ...only(), rules } });
  vi.stubEnv("NODE_OPTIONS", "--import data:text/javascript,process.stdin");
  expect((await json("check t.csv --plan plan.json")).rules).toMatchObject([{ checked: 60_000, failed: 1 }]);
});

test.skipIf(process.platform === "win32").each(["SIGINT", "SIGKILL"])(
  "DuckDB's temporary folder is gone after %s in the midst of a query",
  async (signal) => {
    const expression = "levenshtein(repeat('a', 2000000 + id), repeat('b', 2000000)) > 0";
    const plan = { rules: [{ name: "Endless", type: "satisfiesExpression", expression }] };
    const { start } = shellWith({ "t.csv": "id\n1\n", "plan.json": plan });
    const temporary = scratchFolder();
    vi.stubEnv("TMPDIR", temporary);
    const child = start("check t.csv --plan plan.json --engine native");
    await expect.poll(() => readdirSync(temporary), { timeout: 30_000 }).toHaveLength(1);
    child.kill(signal);
    await once(child, "close");
    await expect.poll(() => readdirSync(temporary), { timeout: 30_000 }).toEqual([]);
  },
);

test("a script is stopped even where each of its steps is slow", async () => {
  const code = "function f() { const bytes = new Uint8Array(3e7); for (;;) bytes.reverse(); }";
  const scripts = [
    { code, functions: [{ name: "f", parameters: [{ name: "id", type: "integer" }], returns: "boolean" }] },
  ];
  const plan = {
    scripts,
    rules: [{ name: "Slow", type: "userDefinedFunction", columns: ["id"], function: "f" }],
  };
  const { json } = shellWith({ "t.csv": "id\n1\n", "plan.json": plan });
  expect((await json("check t.csv --plan plan.json")).rules).toMatchObject([
    { status: "error", message: "“f” took over 1 second and was stopped." },
  ]);
});

test.skipIf(process.platform === "win32")(
  "a file far larger than --memory gives the same report and cells",
  async () => {
    const rows = times(40_000, (at) => [
      at % 9000 === 1 ? 0 : at,
      `c${at % 5000}`,
      at % 9001 === 7 ? "n/a" : `p${at % 5000}@mail.test`,
      at % 9002 === 9 ? "twelve" : (at * 7919) % 30_011,
      ["Oslo", 'say "hi"', "Malmö"][at % 3],
    ]);
    const rule = { name: "Mail", type: "matchesPattern", columns: ["mail"], pattern: ".+@mail\\.test" };
    const files = {
      "t.csv": csv(
        "id,customer,mail,amount,town",
        ...rows,
        "40000,c1,x,1,Lima,surplus",
        "",
        "A closing note",
      ),
      "plan.json": { rules: [rule] },
    };
    const { json, at } = shellWith(files);
    const temporary = scratchFolder();
    vi.stubEnv("TMPDIR", temporary);
    const [roomy, tight] = [
      await json("check t.csv --plan plan.json --date 2026-01-01 --cells roomy.csv"),
      await json("check t.csv --plan plan.json --date 2026-01-01 --cells tight.csv --memory 0.1MB"),
    ];
    expect(roomy.findings.length).toBeGreaterThan(3);
    expect(tight).toEqual(roomy);
    expect(readFileSync(at("tight.csv"), "utf8")).toBe(readFileSync(at("roomy.csv"), "utf8"));
    await expect.poll(() => readdirSync(temporary), { timeout: 30_000 }).toEqual([]);
  },
);

test.skipIf(process.platform === "win32")(
  "a table that cannot go to disk gets a message that says where",
  () => {
    vi.stubEnv("TMPDIR", "/no/such/folder");
    expect(diskSpillStore(1e9).put(new Int32Array(1e5))).toHaveLength(1e5);
    expect(() => diskSpillStore(1).put(new Int32Array(1e5))).toThrow(
      "Cannot keep the table in /no/such/folder",
    );
  },
);

test("where files cannot be mapped, the table stays in memory and the user is told once", () => {
  const written = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const spill = diskSpillStore(1, () => {
    throw new Error("Cannot find module");
  });
  for (const array of [new Int32Array(1e5), new Uint8Array(1e5)]) expect(spill.put(array)).toBe(array);
  expect(written.mock.calls).toEqual([[expect.stringContaining("stays in memory")]]);
  written.mockRestore();
});

test.each(["2GB", "2 gb", "2000M"])("--memory reads %s", (size) => expect(parseMemory(size)).toBe(2e9));
test.each(["2", "0GB", "lots"])("--memory refuses %s", (size) =>
  expect(() => parseMemory(size)).toThrow("such as"),
);

test("a file that is large enough for two threads reads as a small one does", async () => {
  const note = "x".repeat(400);
  const lines = times(42_000, (at) => [
    at,
    ["Oslo", 'say "hi"', null][at % 3],
    note,
    at % 7,
    `n${at % 1000}`,
  ]);
  const content = csv("id,town,note,n,tag", ...lines, "42000,Lima,,1,a,surplus", "", "A closing note");
  const { source, columns } = await shellWith({ "t.csv": content }).json("check t.csv");
  const { report } = await checkFile(content, { plan: only() });
  expect(content.length).toBeGreaterThan(2 ** 24);
  expect({ skipped: source.skipped, columns }).toEqual({
    skipped: report.source.skipped,
    columns: report.columns,
  });
});

test.each(["jsonl", "parquet"])("%s that is large enough for two threads reads as on one", async (format) => {
  const random = seededRandom(1);
  const noteOf = () => times(40, () => random().toString(36).slice(2)).join("");
  const records = times(42_000, (id) => ({ id, note: noteOf(), town: ["Oslo", "Lima"][id % 2], n: id % 7 }));
  const content =
    format === "jsonl"
      ? records.map((record) => JSON.stringify(record)).join("\n")
      : parquet(tableFromJSON(records), "UNCOMPRESSED");
  const { columns } = await shellWith({ table: content, "plan.json": only() }).json(
    "check table --plan plan.json",
  );
  expect(content.length).toBeGreaterThan(2 ** 24);
  expect(columns).toEqual((await checkFile(content, { plan: only() })).report.columns);
});
