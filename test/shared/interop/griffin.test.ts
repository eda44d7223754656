import { readFile } from "node:fs/promises";
import { describe, expect, it } from "vitest";
import { FUNCTIONS } from "../../../shared/interop/griffin/functions.ts";
import { parseJob } from "../../../shared/interop/griffin/job.ts";
import { griffinJob } from "../../../shared/interop/griffin/rules.ts";
import { runJob } from "../../../shared/interop/griffin/run.ts";
import { checkFile, csv, ENGINES, filesNamed, only, servicesOf } from "../../support/check.ts";

const FILES = {
  "pets.csv": csv(
    "name,age,born",
    "Rex,3,2023-01-05",
    "Tom,x,",
    '"",12,2014-06-30',
    "Rex,3.5,soon",
    "Total,18.5,",
  ),
  "known.jsonl":
    '{"name":"Rex","age":3,"zip":"007","tame":true,"home":{"town":"Elm"}}\n{"name":null,"age":12}\n',
  "lines.txt": "a|1\r\n\r\nb,c|2\r\n",
};
const source = (name, config, more = {}) => ({ name, connector: { type: "file", config, ...more } });
const PETS = { format: "csv", paths: ["pets.csv"], options: { header: "true" } };
const SOURCES = [source("pets", PETS), source("known", { format: "json", paths: ["known.jsonl"] })];

const jobOf = (type, config, sources = SOURCES, out = [{ type: "metric" }, { type: "record" }]) => ({
  name: "job",
  "data.sources": sources,
  measures: [{ name: "m", type, "data.source": sources[0].name, config, out }],
});

describe.each(ENGINES)("a Griffin job on %s", (engine) => {
  async function run(job, exprSense = "bad") {
    const services = { ...servicesOf(engine), fileNamed: filesNamed(FILES) };
    const result = await runJob(
      parseJob(job),
      { now: Date.UTC(2026, 2, 1), exprSense, wantsRecords: true },
      services,
    );
    const records = JSON.parse([...(result.records.get("m")?.() ?? "[]")].join(""));
    const { metrics } = result.metrics[0];
    return {
      metrics,
      counts: metrics.map(({ metric_name, metric_value }) => `${metric_name} ${metric_value}`).join(", "),
      records: records.map(({ __tmst, __status, ...columns }) => columns),
      bad: records.flatMap(({ __status }, at) => (__status === "bad" ? at + 1 : [])),
    };
  }
  const query = async (expr, sources) =>
    (await run(jobOf("sparkSQL", { expr, "bad.record.definition": "false" }, sources))).records;

  it("takes every line for data, and counts completeness either way", async () => {
    const job = jobOf("Completeness", { expr: "name IS NULL OR age > 10" });
    expect(await run(job)).toMatchObject({ counts: "total 5, complete 3, incomplete 2", bad: [3, 5] });
    expect((await run(job, "good")).bad).toEqual([1, 2, 4]);
  });

  it("sorts repeated keys, and leaves null ones out", async () => {
    expect(await run(jobOf("duplication", { expr: "name" }))).toMatchObject({
      counts: "total 5, duplicate 1, unique 2, non_unique 1, distinct 3",
      bad: [4],
    });
  });

  it("matches a reference across types, where null equals nothing", async () => {
    const expr = ["name", "age"].map((name) => ({ "source.col": name, "ref.col": name }));
    expect((await run(jobOf("accuracy", { expr, "ref.source": "known" }))).bad).toEqual([2, 3, 4, 5]);
  });

  it("finds what does not cast", async () => {
    expect(
      (await run(jobOf("schemaConformance", { expr: [{ "source.col": "born", type: "date" }] }))).bad,
    ).toEqual([2, 4, 5]);
  });

  it("profiles a column under its schema, where a misfit is null", async () => {
    const schema = [
      { name: "n", type: "string" },
      { name: "years", type: "int" },
    ];
    const { metrics } = await run(
      jobOf("profiling", { expr: "years", "round.scale": 0 }, [source("pets", { ...PETS, schema })]),
    );
    expect(metrics).toMatchObject([
      {
        years: {
          data_type: "int",
          null_count: "3",
          min: "3",
          avg: "8.0",
          variance: "40.0",
          kurtosis: "-2.0",
          avg_col_len: "1.5",
        },
      },
    ]);
  });

  it("keeps JSON's types, and cuts up lines of text", async () => {
    expect(await query("SELECT age, zip, tame, home.town AS town FROM known LIMIT 1")).toEqual([
      { age: 3, zip: "007", tame: true, town: "Elm" },
    ]);
    const lines = source(
      "t",
      { format: "text", paths: ["lines.txt"] },
      { "pre.proc": ["SELECT split(value, '\\\\|') AS parts FROM this"] },
    );
    expect(await query("SELECT * FROM t", [lines])).toEqual([
      { parts: ["a", "1"] },
      { parts: [""] },
      { parts: ["b,c", "2"] },
    ]);
  });

  it("keeps Spark's meaning", async () => {
    const meanings = {
      '"text"': "text",
      "split('a-b', '-')[0]": "a",
      "'a1' RLIKE '\\\\d'": true,
      "'a_' NOT LIKE 'a\\_'": false,
      "null <=> null": true,
      "cast('x' AS int)": null,
      "cast(-2.9 AS int)": -2,
      "1 / 0": null,
      "7 div -2": -3,
      "1 / CASE WHEN true THEN 0 END": null,
      "concat('a', null)": null,
      "substring('abc', 0, 2)": "ab",
      "regexp_replace('a1b2', '(\\\\d)', '<$1>')": "a<1>b<2>",
      "datediff(current_date, '2026-02-27')": 2,
      "year('2024-05-06')": 2024,
    };
    const [row] = await query(
      `SELECT ${Object.keys(meanings).map((expression, at) => `${expression} AS c${at}`)}`,
    );
    expect(Object.values(row)).toEqual(Object.values(meanings));
    expect(await query("WITH p AS (SELECT * FROM pets) SELECT name FROM p ORDER BY name LIMIT 1")).toEqual([
      { name: null },
    ]);
    expect(await query("SELECT sum(age) AS years FROM pets")).toEqual([{ years: 37 }]);
  });

  it.each([
    ["SELECT * FROM read_csv('pets.csv')", "read_csv"],
    ["SELECT * FROM 'pets.csv'", "pets.csv"],
    ["SELECT * FROM pets, information_schema.tables", "information_schema"],
    ["SELECT * FROM (duckdb_tables)", "duckdb_tables"],
    ["WITH RECURSIVE t AS (SELECT 1) SELECT * FROM t", "RECURSIVE"],
    ["SELECT soundex(name) FROM pets", "soundex"],
    ["SELECT 1; DROP TABLE pets", ";"],
    ["SELECT colour FROM pets", "colour"],
  ])("refuses %s by name", (expr, name) => expect(query(expr)).rejects.toThrow(name));

  it("refuses a record output that is a path", async () => {
    const job = jobOf("completeness", { expr: "true" }, SOURCES, [{ type: "record", name: "../up" }]);
    await expect(run(job)).rejects.toThrow("not a path");
  });
});

it("refuses by name what only a cluster can run", () => {
  const job = jobOf("completeness", { expr: "true" });
  expect(() => parseJob({ ...job, "process.type": "streaming" })).toThrow("streaming");
  expect(() => parseJob({ ...job, "evaluate.rule": {} })).toThrow("evaluate.rule");
  expect(() => parseJob({ ...job, "data.sources": [{ name: "t", connector: { type: "kafka" } }] })).toThrow(
    "kafka",
  );
  expect(() => parseJob({ ...job, "data.sources": [source("t", { format: "avro", paths: ["a"] })] })).toThrow(
    "avro",
  );
});

it("makes rules of a job's completeness measures, and lists the others", async () => {
  const job = jobOf("completeness", {
    expr: '`name` = "Tom" OR cast(age AS int) > 10 OR name NOT RLIKE "^[A-Z]"',
  });
  const plan = await griffinJob.translate(
    {
      ...job,
      measures: [...job.measures, { ...job.measures[0], name: "copies", type: "duplication" }],
    },
    {},
  );
  const { findings, report } = await checkFile(csv("name,age", "Rex,3", "Tom,4", "Kit,12", ",5", "bo,1"), {
    plan: only(plan),
  });
  expect(findings.map(({ flagged }) => flagged)).toEqual([[2, 3, 5]]);
  expect(report.untranslated).toEqual(["the duplication measure “copies”"]);
});

it("documents every function that a job may call", async () => {
  const words = new Set((await readFile("docs/griffin.md", "utf8")).match(/\w+/g));
  expect(Object.keys(FUNCTIONS).filter((name) => !words.has(name))).toEqual([]);
});

it("as a plan, a job gives a file the measures of its own source", async () => {
  const source = (name) => ({ name, connector: { type: "file", config: { paths: [`${name}.csv`] } } });
  const measure = (name) => ({
    name,
    type: "completeness",
    "data.source": name,
    config: { expr: "id IS NULL" },
  });
  const job = { name: "job", "data.sources": ["a", "b"].map(source), measures: ["a", "b"].map(measure) };
  expect(await griffinJob.translate(job, { dataFileName: "b.csv" })).toMatchObject({
    rules: [{ name: "b" }],
    untranslated: [expect.stringContaining("“a”")],
  });
});
