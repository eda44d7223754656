// biome-ignore-all lint/suspicious/noTemplateCurlyInString: Spark substitutes these, unless they are escaped.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Table, tableFromArrays, Utf8, vectorFromArray } from "apache-arrow";
import { afterAll, expect, test } from "vitest";
import { historyIn } from "../../cli/history.ts";
import { filesBeside } from "../../cli/plan-file.ts";
import { SparkProcess } from "../../cli/spark/process.ts";
import { sourceOf } from "../../cli/spark/source.ts";
import { silent } from "../../shared/basics/progress.ts";
import { reportOf } from "../../shared/check/report.ts";
import { parsePlan } from "../../shared/plan/plan.ts";
import { RULE_TYPES, typeOf } from "../../shared/rules/catalogue/index.ts";
import { hasSql } from "../../shared/rules/definition.ts";
import { checkOnSpark, sparkScript } from "../../shared/spark/check.ts";
import { checkFile, csv, fileOf, only, servicesOf, times } from "../support/check.ts";
import { EXAMPLES } from "../support/examples.ts";
import { parquet } from "../support/formats.ts";
import { ON_LOOPBACK, SHORT_LIVED, settings, writeParquet } from "./support.ts";

const DATE = "2026-03-01";
const folder = mkdtempSync(join(tmpdir(), "assay-spark-"));
const at = (name: string) => join(folder, name);
const fileNamed = filesBeside(at("plan.json"));

// No result may depend on the session's own settings.
const CONTRARY = settings(
  "spark.sql.ansi.enabled=false",
  "spark.sql.session.timeZone=Asia/Kathmandu",
  "spark.sql.parser.escapedStringLiterals=true",
  "spark.sql.caseSensitive=true",
);
// Compiling the queries takes longer than running them on so few rows.
const QUICK = settings(
  "spark.sql.catalogImplementation=in-memory",
  "spark.sql.codegen.wholeStage=false",
  "spark.sql.adaptive.enabled=false",
  "spark.sql.ui.explainMode=simple",
  "spark.sql.maxPlanStringLength=1000",
);
const spark = new SparkProcess(
  ["--master=local[2]", ...ON_LOOPBACK, ...SHORT_LIVED, ...CONTRARY, ...QUICK],
  silent,
);
const session = { query: spark.query.bind(spark), locate: (file: string) => sourceOf(file, folder) };
afterAll(async () => {
  await spark.close();
  rmSync(folder, { recursive: true });
});

async function onSpark(name: string, plan: object, options = {}) {
  const target = { session, source: session.locate(name), name };
  const run = { dataset: "data", date: DATE, now: new Date(), ...options };
  const checked = await checkOnSpark(target, parsePlan(plan), run, { ...servicesOf(), fileNamed });
  return { ...checked, report: reportOf(checked.run, checked.review) };
}

async function onBoth(name: string, rules: object[], rest = {}) {
  const plan = only({
    ...rest,
    rules: rules.map((rule, place) => ({ name: `${place} ${JSON.stringify(rule)}`, ...rule })),
  });
  const local = await checkFile(fileOf(readFileSync(at(name)), name), {
    plan,
    date: DATE,
    services: { fileNamed },
  });
  return { here: reportOf(local.run, local.review), there: (await onSpark(name, plan)).report };
}

const countsOf = ({ rules }) =>
  rules.map(
    ({ name, status, checked, failed, message }) =>
      `${name}: ${status} ${failed}/${checked} ${message ?? ""}`,
  );
const isRefused = ({ status, message }) =>
  status === "error" && /no SQL|Spark/.test(message) && !/Spark failed/.test(message);

/** Writes columns of any lengths side by side, after one that numbers the rows. */
function write(name: string, columns: Record<string, unknown[]>) {
  const rows = times(Math.max(1, ...Object.values(columns).map(({ length }) => length)), (row) => row + 1);
  const cells = Object.entries(columns).map(
    ([key, values]) => [key, rows.map((row) => values[row - 1] ?? null)] as const,
  );
  const texts = () =>
    new Table(Object.fromEntries(cells.map(([key, values]) => [key, vectorFromArray(values, new Utf8())])));
  const content = name.endsWith(".csv")
    ? csv(
        ["row", ...Object.keys(columns)],
        ...rows.map((row) => [row, ...cells.map(([, values]) => values[row - 1])]),
      )
    : parquet(tableFromArrays({ row: Int32Array.from(rows) }).assign(texts()));
  writeFileSync(at(name), content);
}

/** A job takes seconds, so the examples share one: each table has columns of its own, and each rule a filter. */
function sideBySide(name: string, examples) {
  const [columns, others, tables] = [{}, {}, [...new Set(examples.map(([, , table]) => table))]];
  const rules = examples.map(([type, params, table, , other], place) => {
    const renamed = (text: string, suffix = tables.indexOf(table)) =>
      text.replace(/(?<!')\b(?:[abcvxy]|name|id)\b/g, `$&_${suffix}`);
    const theirs = (text: string) => renamed(text, place);
    for (const key of Object.keys(table)) columns[renamed(key)] = table[key];
    for (const key of Object.keys(other ?? {})) others[theirs(key)] = other[key];
    const {
      columns: named = Object.keys(table),
      expression,
      reference,
      referenceColumns = named,
      referenceFilter,
      list,
    } = params;
    return {
      ...params,
      type,
      columns: named.map((key) => renamed(key)),
      filter: `"row" <= ${(Object.values(table)[0] as unknown[]).length}`,
      ...(expression && { expression: renamed(expression) }),
      ...(list && { list: { ...list, column: theirs(list.column) } }),
      ...(reference && {
        referenceColumns: referenceColumns.map(theirs),
        referenceFilter: referenceFilter && theirs(referenceFilter),
      }),
    };
  });
  write(name, columns);
  write("other.csv", others);
  return onBoth(name, rules, { references: { other: "other.csv" } });
}

test("the catalogue's examples give the local counts and rows, for every type that has SQL", async () => {
  const isOnSchema = ([type]) => type === "fieldCount" || type === "expectedSchema";
  // CSV cannot tell empty text from null.
  const hasEmpty = ([, , table]) => Object.values(table).flat().includes("");
  const due = EXAMPLES.filter(([type]) => hasSql(typeOf({ type })));
  const groups = {
    "plain.csv": due.filter((example) => !isOnSchema(example) && !hasEmpty(example)),
    "texts.parquet": due.filter(hasEmpty),
    "schema.csv": due.filter(isOnSchema),
  };
  const agreed = new Set<string>();
  for (const [name, examples] of Object.entries(groups)) {
    if (name === "schema.csv") write(name, examples[0][2]);
    const { here, there } = await (name === "schema.csv"
      ? onBoth(
          name,
          examples.map(([type, params]) => ({ type, ...params })),
        )
      : sideBySide(name, examples));
    for (const [place, [type, params, table, expected]] of examples.entries()) {
      const outcome = there.rules[place];
      const isLocalOnly =
        /\d[,/]\d/.test(Object.values(table).flat().join(" ")) ||
        params.match ||
        params.formats?.some(({ regex }) => !regex);
      if (isLocalOnly) {
        expect.soft(outcome, outcome.name).toSatisfy(isRefused);
        continue;
      }
      expect.soft(countsOf(there)[place]).toBe(countsOf(here)[place]);
      const rows = there.findings
        .find(({ rule }) => rule === outcome.name)
        ?.examples.rows.map(({ row }) => row);
      expect.soft(Array.isArray(expected) ? (rows ?? []) : outcome.status, outcome.name).toEqual(expected);
      agreed.add(type);
    }
  }
  expect(agreed).toEqual(new Set(RULE_TYPES.filter(hasSql).map(({ type }) => type)));
  expect(agreed.size).toBeGreaterThanOrEqual(38);
});

const ODD = "a`b ${x}; 'é'\\.";
const STORED = `SELECT * FROM (VALUES
  (1, 0.1::DOUBLE, 0.1::FLOAT, 3.30::DECIMAL(9,2), DATE '2026-03-01', TIMESTAMPTZ '2026-03-01 23:30:00-02', TIMESTAMP '2026-03-01 23:59:59.999999', true, 'it''s \\ \${x}; --', 'a'),
  (0, 'NaN', 'NaN', 0, '2026-02-28', '2026-02-28 00:00:00Z', '2026-03-02 00:00:00', false, E'ab\\n', '😀'),
  (-3, 'Infinity', 2.5, -1.05, '9999-12-31', '1969-12-31 23:59:59.5Z', '2026-02-28 12:00:00', NULL, 'ÉA' || chr(11), 'ｚ'),
  (9007199254740993, -0.0::DOUBLE, 0, 1.10, NULL, NULL, NULL, true, '', 'a'),
  (9007199254740992, 0, NULL, NULL, '2026-03-01', '2026-03-01 00:00:00Z', '2026-03-01 00:00:00', true, chr(160), NULL),
  (NULL, 0.2, 0.2, 1.10, '2026-03-02', '2026-03-02 00:00:00Z', NULL, false, E'a\\rb&[', 'Z')
) AS t(i, d, f, m, day, instant, clock, flag, s, "${ODD}")`;

const on = (type: string, columns: string | string[], params = {}) => ({
  type,
  columns: [columns].flat(),
  ...params,
});
const satisfying = (expression: string) => ({ type: "satisfiesExpression", expression });

test("stored NaN, decimals, zones, and awkward names and values give the local report", async () => {
  await writeParquet(at("stored [1].parquet"), STORED);
  const { here, there } = await onBoth("stored [1].parquet", [
    ...["i", "d", "f", "m"].flatMap((column) => [
      on("between", column, { min: 0, max: 0.1 }),
      on("expectedValues", column, { values: [0, 0.1, "1.1", "9007199254740993", "NaN"] }),
      on("sum", column, { value: 4.45 }),
    ]),
    ...["i", "d", ODD].map((column) => on("unique", column)),
    on("notNull", ["d", ODD], { coverage: 80 }),
    on("distinctCount", "d", { max: 3 }),
    on("equalToField", ["d", "f"]),
    on("isType", "m", { dataType: "integer" }),
    on("maxLength", "m", { value: 4 }),
    on("expectedValues", "flag", { values: ["yes"] }),
    on("expectedValues", "s", { values: ["it's \\ ${x}; --", "ab\n"] }),
    on("expectedValues", ODD, { values: ["😀", "z"] }),
    on("completeness", "s", { notBlank: true }),
    on("lessThanField", ["s", ODD]),
    ...["day", "instant", "clock"].map((column) => on("betweenTimes", column, { min: DATE, max: DATE })),
    on("greaterThanField", ["day", "instant"], { inclusive: true }),
    on("minPartitionSize", ODD, { value: 1, filter: "flag" }),
    on("existsIn", "f", { referenceColumns: ["d"] }),
    ...["ab$", "^a.b", "\\s", "(?i)éa", "\\bA", "[a&&[]$", "[[:upper:]]", "\\$\\{x}"].map((pattern) =>
      on("matchesPattern", "s", { pattern, partial: true }),
    ),
    ...[
      "m / 3 = 1.10",
      "m / i > 1",
      "1 / m < 5",
      "i % 2 = -1 OR i % 0 IS NOT NULL",
      "d + 0.2 = 0.3",
      "m * m * 2 BETWEEN 2.42 AND 3",
      "round(m, 1) IN (-1.1, 3.3) OR floor(m) = 1",
      "s LIKE '%\\ $_x%' OR s NOT RLIKE 'b'",
      "trim(s) = '' OR lower(s) || 'x' LIKE 'éa%'",
      "clock >= day AND clock < day + INTERVAL 1 DAY",
      "instant > '2026-03-01' AND year(instant) = 2026",
      "day - current_date <= 0",
      "CASE WHEN flag THEN coalesce(m, 0) ELSE -i END > 0",
      "NOT flag IS NULL AND m IS DISTINCT FROM 1.1",
    ].map(satisfying),
  ]);
  expect(here.rules.filter(({ status }) => status === "error")).toEqual([]);
  expect.soft(countsOf(there)).toEqual(countsOf(here));
  const scoring = ({ score, passed, dimensions, findings }) => ({
    score,
    passed,
    dimensions,
    findings: findings.map(({ id, headline, rows, points }) => ({ id, headline, rows, points })),
  });
  expect.soft(scoring(there)).toEqual(scoring(here));
  const profile = ({ columns }) =>
    columns.map(({ name, type, nulls, empties, invalid, distinct, min, max }) => ({
      name,
      type,
      nulls,
      empties,
      invalid,
      distinct,
      min,
      max,
    }));
  expect(profile(there)).toEqual(profile(here));
});

test("a rule without SQL, or one that Spark fails on, is in error and stops no other", async () => {
  await writeParquet(at("few.parquet"), "SELECT 9e18::BIGINT AS n, '1,5' AS t");
  const { there } = await onBoth(
    "few.parquet",
    [
      on("positive", "n"),
      satisfying("n * 0.5 * n > 0"),
      on("anomaly", "n"),
      satisfying("md5(t) = ''"),
      on("positive", "t"),
      on("existsIn", "n", { reference: "gone" }),
    ],
    { references: { gone: "gone.parquet" } },
  );
  expect(there.passed).toBe(false);
  expect(there.rules.map(({ status, message = status }) => message)).toEqual([
    "passed",
    expect.stringMatching(/^Spark failed\. .*cannot be represented/),
    expect.stringContaining("anomaly has no SQL"),
    expect.stringContaining("“md5” has no SQL"),
    expect.stringContaining("holds “1,5”"),
    expect.stringMatching(/“gone” cannot be read.*does not exist/),
  ]);
});

test("the printed statements run as they are, and name the rules that they leave out", async () => {
  write("script.csv", { n: [1, -1] });
  const target = { session, source: session.locate("script.csv"), name: "script.csv" };
  const rules = [
    { name: "It's ${x};", ...on("positive", "n") },
    { name: "Forest", ...on("anomaly", "n") },
  ];
  const { sql, errors } = await sparkScript(target, parsePlan({ rules }), { date: DATE }, servicesOf());
  const statements = sql.slice(0, -1).split(";\n");
  const [row] = await session.query("", statements[statements.length - 1], statements.slice(0, -1));
  expect(row.r1_result).toMatchObject({ checked: 2, failed: 1 });
  expect(errors.map(({ rule }) => rule)).toEqual(["Forest"]);
});

test("a table without rows has its rules counted all the same", async () => {
  await writeParquet(at("none.parquet"), "SELECT 1 AS n WHERE false");
  const { report } = await onSpark("none.parquet", only({ rules: [{ name: "Once", ...on("unique", "n") }] }));
  expect(report.rules).toMatchObject([{ status: "passed", checked: 0 }]);
});

test("a wrong table gives the cause in one line", async () => {
  await expect(onSpark("no_such_table", {})).rejects.toThrow(
    /^Spark failed\. The table or view `no_such_table` cannot be found[^\n]*$/,
  );
});

test("a table is read by its name, and a halved delivery is found once the dataset has learnt", async () => {
  const history = historyIn(at("history"));
  const kinds: string[][] = [];
  for (const [day, rows] of [1000, 1010, 990, 1005, 500].entries()) {
    await session.query("", "SELECT 1", [
      `CREATE OR REPLACE TEMPORARY VIEW orders AS SELECT id % 7 AS n FROM range(${rows})`,
    ]);
    const { run, report } = await onSpark(
      "orders",
      { adaptive: { learning: 4 } },
      { history, date: `2026-03-0${day + 1}` },
    );
    await history.save(run);
    kinds.push(report.findings.map(({ kind }) => kind));
  }
  expect(kinds).toEqual([[], [], [], [], ["rowCount"]]);
});
