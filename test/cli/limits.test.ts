import { once } from "node:events";
import { readdirSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { memoryGuard } from "../../cli/memory.ts";
import { checkFile, csv, only, times } from "../support/check.ts";
import { shellWith } from "../support/command.ts";
import { scratchFolder } from "../support/folder.ts";

afterEach(() => vi.unstubAllEnvs());

test("a file that will not fit in memory is refused while most of it is unread", () => {
  let used = 1e8;
  const guard = memoryGuard(4e9, () => used);
  used = 4e8;
  expect(() => guard({ label: "Reading", done: 0.1, rows: 1e6 })).not.toThrow();
  used = 8e8;
  expect(() => guard({ label: "Reading", done: 0.1, rows: 1e6 })).toThrow("needs about 7.1 GB");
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
