import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdirSync, openSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { expect, test, vi } from "vitest";
import { dist } from "../e2e/support/dist.ts";
import { csv, only, times } from "../support/check.ts";
import { shellWith } from "../support/command.ts";

const FILES = {
  "a.csv": csv("id,note", "1,x;=1+1", "2,=A1"),
  "plan.json": only({ rules: [{ name: "Never", type: "expectedValues", columns: ["note"], values: ["-"] }] }),
};
const CHECK = "check a.csv --plan plan.json";
const onUnix = test.skipIf(process.platform === "win32");

onUnix("cells sent to standard output are added to the log that it is appended to", () => {
  const { at, folder } = shellWith({ ...FILES, "log.txt": "earlier\n" });
  const log = openSync(at("log.txt"), "a");
  const words = [join(dist, "cli/assay.js"), ...CHECK.split(" "), "--cells", "/dev/stdout"];
  spawnSync(process.execPath, words, { cwd: folder, stdio: ["ignore", log, "ignore"] });
  closeSync(log);
  expect(readFileSync(at("log.txt"), "utf8")).toMatch(/^earlier\nfinding,row.*Score/s);
});

onUnix(
  "Ctrl+C during an export leaves no draft",
  async () => {
    const { folder, start } = shellWith({
      ...FILES,
      "a.csv": csv("id,note", ...times(50, (at) => [at, "y"])).concat("1,y\n".repeat(1e6)),
    });
    const child = start(`${CHECK} --cells cells.csv`);
    await vi.waitUntil(() => readdirSync(folder).length > 2, { interval: 2, timeout: 50_000 });
    child.kill("SIGINT");
    await once(child, "close");
    expect(readdirSync(folder).filter((name) => name.endsWith(".tmp"))).toEqual([]);
  },
  60_000,
);

test("two outputs cannot share a path, and one that fails still leaves the summary", async () => {
  const { assay } = shellWith(FILES);
  expect(await assay(`${CHECK} --out r.csv --cells ./r.csv`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("two outputs"),
  });
  expect(await assay(`${CHECK} --out a.csv/r.html`)).toMatchObject({
    status: 2,
    stdout: expect.stringContaining("Score"),
  });
});

test("reports are as their readers' standards want them", async () => {
  const { assay, at } = shellWith(FILES);
  await assay(`${CHECK} --out r.csv --out r.xml --out r.xlsx`);
  expect(readFileSync(at("r.csv"), "utf8")).toMatch('"x;=1+1"');
  expect(readFileSync(at("r.xml"), "utf8")).not.toMatch(/<testsuites[^>]*skipped/);
  expect(strFromU8(unzipSync(readFileSync(at("r.xlsx")))["xl/workbook.xml"])).toMatch(
    /_xlnm\._FilterDatabase" localSheetId="\d" hidden="1">'Flagged rows'!\$A\$1:\$F\$3</,
  );
  expect((await assay(["query", "FROM data", "a.csv", "--out", "q.csv"])).stderr).toMatch(
    "apostrophe now stands before 1 value",
  );
});

test("control and direction characters do not reach the terminal", async () => {
  const name = "a\u009B2J\u202Eb";
  const { assay } = shellWith({ "a.csv": csv(`id,${name}`, "1,2", "2,3") });
  const [suggested, refused] = [await assay("suggest a.csv"), await assay(["check", `${name}.csv`])];
  expect(suggested.stdout + refused.stderr).not.toMatch(/[\u009B\u202E]/);
  expect(JSON.stringify(JSON.parse(suggested.stdout))).toContain(name);
});

test("a Griffin job reads a folder of parts by its options, and serves as a plan in either sense", async () => {
  const job = (paths: string[], more = {}) => {
    const options = {
      header: true,
      SEP: "|",
      nullValue: "nil",
      comment: "#",
      dateFormat: "dd.MM.yyyy",
      ...more,
    };
    const schema = [
      { name: "note", type: "string" },
      { name: "day", type: "date" },
    ];
    const config = { expr: "note is null" };
    return {
      name: "job",
      "data.sources": [
        {
          name: "s",
          connector: {
            type: "file",
            config: { format: "csv", paths, options, schema, skipErrorPaths: true },
            "pre.proc": ["select * from this where day is not null"],
          },
        },
      ],
      measures: [{ name: "m", type: "completeness", "data.source": "s", config, out: [{ type: "metric" }] }],
    };
  };
  const { assay, json, at } = shellWith({
    ...FILES,
    "folder.json": job(["out", "gone"]),
    "pattern.json": job(["o*/p?"]),
    "odd.json": job(["out"], { lineSep: ";" }),
  });
  mkdirSync(at("out"));
  const parts = {
    p1: "note|day\nnil|31.01.2026\n#x|01.01.2026\n",
    p2: 'note|day\n"a\\"|"|01.02.2026\n',
    _DONE: "a\nb|02.02.2026\n",
  };
  for (const [name, text] of Object.entries(parts)) writeFileSync(at(`out/${name}`), text);
  for (const name of ["folder.json", "pattern.json"]) {
    const { metrics } = await json(`griffin ${name}`);
    expect(metrics[0].metrics.map(({ metric_value }) => metric_value)).toEqual(["2", "1", "1"]);
  }
  expect((await assay("griffin odd.json")).stderr).toMatch("lineSep");
  const failed = async (sense: string) =>
    (await json(`check a.csv --plan folder.json --completeness-expr ${sense}`)).rules[0].failed;
  expect([await failed("bad"), await failed("good")]).toEqual([0, 2]);
}, 60_000);
