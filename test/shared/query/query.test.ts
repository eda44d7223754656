import { once } from "node:events";
import { readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { silent } from "../../../shared/basics/progress.ts";
import { tableNamesOf } from "../../../shared/query/tables.ts";
import { cellsOfRow } from "../../../shared/table/column.ts";
import { csv, ENGINES, fileOf, servicesOf, times } from "../../support/check.ts";
import { scratchFolder } from "../../support/folder.ts";

const NOW = Date.UTC(2026, 2, 1, 12, 30);
const SALES = csv("id,city,price", [7, "Oslo", "1.50"], [8, "Lima", "2.25"], [9, "Oslo", null]);
const CITIES = csv("city,land", ["Lima", "Peru"], ["Oslo", "Norway"]);

async function localServer() {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    response.end("a\n1\n");
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

describe.each(ENGINES)("on %s", (engine) => {
  /** Opens the files, by the names of their tables, and gives a way to query them. */
  async function opened(files: Record<string, string> = { data: SALES, cities: CITIES }, options = {}) {
    const { tables } = servicesOf(engine);
    const named = new Map();
    for (const [name, content] of Object.entries(files))
      named.set(name, await tables.open(fileOf(content), { progress: silent, ...options }));
    return async (source: string) => {
      const result = await tables.query(source, named, NOW, silent);
      return {
        names: result.columns.map(({ name }) => name),
        types: result.columns.map(({ type }) => type),
        rows: times(result.rows, (row) => cellsOfRow(result, row)),
      };
    };
  }
  const query = async (source, files?) => (await opened(files))(source);
  /** The names and the rows, each as one text. */
  const linesOf = async (source, files?) => {
    const { names, rows } = await query(source, files);
    return [names, ...rows].map((cells) => cells.join());
  };

  test("columns have their types, with ISO dates, decimal points, every digit, and NULL for what is invalid", async () => {
    const data = csv(
      "whole;amount;day;moment;time;flag;code",
      "123456789012345678;1.234,50;13/03/2026;2026-03-01T23:30:00+01:00;09:30;yes;007",
      "many;lots;31/02/2026;soon;25:61;perhaps;",
    );
    const types = ["integer", "decimal", "date", "timestamp", "time", "boolean", "text"];
    const names = data.split("\n")[0].split(";");
    const columns = Object.fromEntries(names.map((name, at) => [name, { type: types[at] }]));
    expect(
      await (await opened({ data }, { columns, read: { delimiter: ";" } }))("SELECT * FROM data"),
    ).toEqual({
      names,
      types,
      rows: [
        ["123456789012345678", "1234.50", "2026-03-13", "2026-03-01T22:30:00", "09:30:00", "true", "007"],
        times(7, () => null),
      ],
    });
  });

  test("a result keeps empty text, null, spaces and odd characters apart", async () => {
    const { rows } = await query(
      "SELECT '', NULL, ' a ', 'N/A', chr(65279) || 'a', 'a' || chr(0), '😀', [1, 2]",
    );
    expect(rows).toEqual([["", null, " a ", "N/A", "\uFEFFa", "a\0", "😀", "[1, 2]"]]);
  });

  test.each([
    ["SELECT _row, * FROM data WHERE id > 7", "_row,id,city,price", "2,8,Lima,2.25", "3,9,Oslo,"],
    ["SELECT * FROM data WHERE _row = 2", "id,city,price", "8,Lima,2.25"],
    ['SELECT d.* FROM data d WHERE d."_ROW" = 2', "id,city,price", "8,Lima,2.25"],
    ["WITH late AS (SELECT * FROM data WHERE _row > 2) FROM late", "id,city,price", "9,Oslo,"],
    ["WITH late AS (SELECT _row, id FROM data) FROM late WHERE _row = 3", "_row,id", "3,9"],
    [
      "SELECT * FROM data JOIN cities USING (city) WHERE cities._row = 1",
      "id,city,price,land",
      "8,Lima,2.25,Peru",
    ],
    ["SELECT a._row, b._row FROM data a JOIN data b USING (city) WHERE a.id < b.id", "_row,_row_1", "1,3"],
    ["SELECT max(_row), count(*) AS n FROM data", "max(_row),n", "3,3"],
    ["SELECT '_row' AS t -- _row", "t", "_row"],
  ])("row numbers are there when named, and hidden from *: %s", async (source, ...lines) => {
    expect(await linesOf(source)).toEqual(lines);
  });

  test("row numbers hold in a table of several row groups", async () => {
    const data = `n,k\n${times(260_000, (at) => `${at + 1},k${at % 7}`).join("\n")}`;
    const source = "SELECT count(*) AS n FROM data WHERE _row = n AND k = 'k' || ((_row - 1) % 7)";
    expect(await linesOf(source, { data })).toEqual(["n", "260000"]);
  });

  test.each([
    ["rowid,a", "SELECT * FROM data", "rowid,a", "0,5", "7,6"],
    ["RowId,a", "SELECT _row, * FROM data WHERE rowid = 7", "_row,RowId,a", "2,7,6"],
    ["_row,a", "SELECT * FROM data", "_row,a", "0,5", "7,6"],
    ["_row,a", "SELECT _row, a FROM data", "_row,a", "0,5", "7,6"],
    ["rowid,_row", "SELECT _row, rowid FROM data", "_row,rowid", "5,0", "6,7"],
    [
      "old rowid,rowid_1",
      'SELECT _row, * FROM data WHERE "old rowid" < rowid_1',
      "_row,old rowid,rowid_1",
      "1,0,5",
    ],
  ])("a file's own columns %s keep their names and values: %s", async (header, source, ...lines) => {
    expect(await linesOf(source, { data: csv(header, [0, 5], [7, 6]) })).toEqual(lines);
  });

  test.each([
    ["id,ID,Id", "SELECT * FROM data", "id,ID_2,Id_3", "1,2,3"],
    ["id,ID,Id", "SELECT id_3, _row FROM data", "Id_3,_row", "3,1"],
    ["id,ID,ID_2", "SELECT * FROM data", "id,ID_3,ID_2", "1,2,3"],
    ["é,É,e", 'SELECT "É", "é" FROM data', "É,é", "2,1"],
  ])("the columns %s, which differ only in case, can each be read: %s", async (header, source, ...lines) => {
    expect(await linesOf(source, { data: csv(header, [1, 2, 3]) })).toEqual(lines);
  });

  test.each([
    "SELECT count(*) FROM data",
    "SELECT count(*) FROM (SELECT DISTINCT * FROM data)",
    "SELECT count(*) FROM data a NATURAL JOIN data b",
    "SELECT count(*) FROM (FROM data EXCEPT FROM data WHERE id = 7)",
    "SELECT count(COLUMNS(*)) FROM data",
    "SELECT id FROM data WHERE COLUMNS(*) IS NOT NULL",
    "SELECT id FROM data WHERE coalesce(*COLUMNS('pr.*'), 0) > 2",
    "SELECT try(COLUMNS(*)::INTEGER) FROM data",
    "SELECT * EXCLUDE (id) FROM data ORDER BY ALL",
    "SELECT #2 FROM data",
    "SELECT data FROM data",
    "SELECT b FROM data AS renamed(a, b) WHERE b IS NOT NULL",
    "SELECT land FROM data NATURAL JOIN cities ORDER BY id",
    "SELECT column_name, min, null_percentage FROM (SUMMARIZE data)",
    "SELECT column_name, column_type FROM (DESCRIBE data)",
  ])("columns that are loaded late change nothing: %s", async (source) => {
    const naming = (names) => query(`WITH unused AS (SELECT 1 AS ${names.join(", 1 AS ")}) FROM (${source})`);
    const expected = await naming(["id", "city", "price", "land"]);
    expect(expected.rows.length).toBeGreaterThan(0);
    expect([await query(source), await naming(["_row"])]).toEqual([expected, expected]);
  });

  test("tables and columns may have any name", async () => {
    const names = [
      "unit price",
      'say "hi"',
      "it's; --",
      "select",
      "größe",
      "a.b",
      "__proto__",
      "now",
      "2026",
      "c0",
    ];
    const quoted = (name) => `"${name.replaceAll('"', '""')}"`;
    const data = csv(
      names,
      times(names.length, (at) => at),
    );
    for (const table of ['my "best" file', "order", "main", "given"]) {
      const ask = await opened({ [table]: data }, { read: { headerRow: 1 } });
      const expected = { names, rows: [times(names.length, String)] };
      expect(await ask(`SELECT ${names.map(quoted)} FROM ${quoted(table)}`)).toMatchObject(expected);
      expect(await ask(`FROM ${quoted(table)} WHERE _row = 1;`)).toMatchObject(expected);
    }
  });

  test("an empty table and an empty result keep their columns", async () => {
    expect(await linesOf("SELECT _row, * FROM data", { data: "a,b\n" })).toEqual(["_row,a,b"]);
    expect(await query("FROM data WHERE false")).toMatchObject({
      types: ["integer", "text", "decimal"],
      rows: [],
    });
  });

  test("nothing but one SELECT runs, and the tables stay as they were", async () => {
    const [ask, folder] = [await opened(), scratchFolder()];
    const before = await ask("FROM data");
    for (const source of [
      "DELETE FROM data",
      "UPDATE data SET id = 0 WHERE _row = 1",
      "INSERT INTO data VALUES (1, 'Rome', 1) RETURNING *",
      "DROP VIEW data",
      "CREATE TABLE copy AS FROM data",
      "SELECT 1; DELETE FROM data",
      "SET threads = 1",
      `COPY data TO '${join(folder, "out.csv")}'`,
      `ATTACH '${join(folder, "out.db")}'`,
      "-- nothing",
    ])
      await expect(ask(source), source).rejects.toThrow("It must be one SELECT statement");
    expect([await ask("FROM data"), readdirSync(folder)]).toEqual([before, []]);
  });

  test("no file is read", async () => {
    const path = join(scratchFolder(), "private.csv");
    writeFileSync(path, "a\n1\n");
    for (const from of [`'${path}'`, `read_csv('${path}')`, `"read_text"('${path}')`, `glob('${path}')`])
      await expect(query(`FROM ${from}`), from).rejects.toThrow(/no file|not allowed/);
  });

  test("no server is asked", async () => {
    const { url, requests } = await localServer();
    for (const from of [`'${url}/a.csv'`, `read_csv('${url}/a.csv')`])
      await expect(query(`FROM ${from}`), from).rejects.toThrow(/no file|not allowed/);
    expect(requests).toEqual([]);
  });

  test("the clock shows the time that the query was given", async () => {
    const source = "SELECT now(), CURRENT_TIMESTAMP, current_date, today( ), localtime, 'now()'";
    expect((await query(source)).rows).toEqual([
      ["2026-03-01T12:30:00", "2026-03-01T12:30:00", "2026-03-01", "2026-03-01", "12:30:00", "now()"],
    ]);
  });

  test("a comment inside a call hides nothing", async () => {
    const { rows } = await query("SELECT now /* c */ (), today( -- c\n)");
    expect(rows).toEqual([["2026-03-01T12:30:00", "2026-03-01"]]);
    await expect(query("SELECT version /* c */ ()")).rejects.toThrow("not allowed");
  });

  test.each([
    "WITH stats(n) AS (SELECT 2) FROM stats",
    "WITH one AS (SELECT 1), current_stock (n) AS MATERIALIZED (SELECT 2) FROM current_stock",
    "FROM (SELECT 2) AS version(n)",
    "SELECT list_transform([1], x -> x + 1)[1] AS json",
    "SELECT length('->') -- ::JSON",
    "SELECT 2 AS pg_rating FROM data ORDER BY (id) DESC LIMIT 1",
  ])("a harmless use of a refused word runs: %s", async (source) => {
    expect((await query(source)).rows).toEqual([["2"]]);
  });

  test.each([
    "SELECT '2026-03-01'::TIMESTAMPTZ",
    "SELECT CAST('2026-03-01' AS timestamp with time zone)",
    "SELECT TIMESTAMPTZ '2026-03-01'",
    "SELECT now() AT TIME ZONE 'UTC'",
    "SELECT city :: JSON FROM data",
    "SELECT try_cast(city AS json) FROM data",
    "SELECT '[1]' -> 0",
    "SELECT list_transform(['{}'], x -> x -> 'a')",
    "SELECT '{}' ->> 'a'",
  ])("what only one engine has is refused on both: %s", async (source) => {
    await expect(query(source)).rejects.toThrow("is not available");
  });

  test.each([
    "SHOW TABLES",
    "FROM (SHOW ALL TABLES)",
    "DESCRIBE",
    "FROM information_schema.columns",
    "FROM duckdb_tables",
    "FROM main.relation_1",
  ])("the tables of other files are not listed: %s", async (source) => {
    await expect(query(source)).rejects.toThrow(/not allowed here.*“data” and “cities”/);
  });

  test("an age counts up to that time too", async () => {
    const source = "SELECT age(DATE '2020-03-01'), age(DATE '2020-03-01', DATE '2018-03-01')";
    expect((await query(source)).rows).toEqual([["6 years", "2 years"]]);
  });

  test.each([
    ["SELECT prize FROM data", /no column “prize”.*“price”/],
    ["FROM sales", /no table “sales”.*“data” and “cities”/],
    ["SELECT FROM WHERE", /Syntax error/],
    ["SELECT city::INTEGER FROM data", /'Oslo'/],
    ["SELECT _row, count(*) FROM data", /"_row" must appear in the GROUP BY/],
  ])("%s is refused in the user's own names", async (source, cause) => {
    const { message } = await query(source).catch((error) => error);
    expect(message).toMatch(cause);
    expect(message).not.toMatch(/‹|relation_|rowid|given\./);
  });

  test("a result with too many cells is refused", async () => {
    const source = `SELECT ${times(500, (at) => `true AS c${at}`)} FROM range(100001)`;
    await expect(query(source)).rejects.toThrow("past the limit of 100,000 rows");
  });
});

test("a result of too many bytes is refused", async () => {
  const source = "SELECT repeat('x', 100000) FROM range(10001)";
  await expect(servicesOf().tables.query(source, new Map(), NOW, silent)).rejects.toThrow(
    "limit of 1,000 MB",
  );
});

test("a query that needs more memory than the WASM build has is stopped, and the next one runs", async () => {
  const query = (source) => servicesOf("wasm").tables.query(source, new Map(), NOW, silent);
  await expect(query("SELECT repeat('x', 4000000000)")).rejects.toThrow("needed too much memory");
  expect(cellsOfRow(await query("SELECT 1"), 0)).toEqual(["1"]);
});

test("a file's table is named without its date, unless only that tells two apart", () => {
  expect(tableNamesOf(["sales_2026-01.csv", "cities.xlsx"])).toEqual(["sales", "cities"]);
  expect(tableNamesOf(["sales_2026-01.csv", "sales_2026-02.csv"])).toEqual([
    "sales_2026-01",
    "sales_2026-02",
  ]);
  expect(() => tableNamesOf(["sales.csv", "Sales.json"])).toThrow("Two of the files");
});
