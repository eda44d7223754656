import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { identifier, relation, sql } from "../../../shared/engine/sql.ts";
import { pack } from "../../../shared/table/string-dictionary.ts";
import { ENGINES, engineNamed, times } from "../../support/check.ts";
import { scratchFolder } from "../../support/folder.ts";

const AWKWARD = ["", "it's", '"', "a\0b", "\\", "--", "'); SELECT 1; --", "é😀", "\r\n", "long ".repeat(9)];

describe.each(ENGINES)("the %s engine", (name) => {
  const engine = engineNamed(name);
  const numbers = async (query) => [...(await engine.numbers(query)).n];
  const texts = async (query) => (await engine.texts(query)).t;

  test("joins relations of integers, doubles and texts", async () => {
    const sales = relation({ shop: Int32Array.of(1, 2, 1), amount: Float64Array.of(0.5, 4, 2) });
    const shops = relation({ shop: Int32Array.of(1, 2), t: pack(["Oslo", "Bergen"]) });
    const query = sql`SELECT t, sum(amount) AS n FROM ${sales} JOIN ${shops} USING (shop) GROUP BY t ORDER BY t`;
    expect(await engine.texts(query)).toEqual({ t: ["Bergen", "Oslo"], n: ["4.0", "2.5"] });
  });

  test("keeps the order of a long relation that is a view into a larger array", async () => {
    const n = Int32Array.from(times(9000, (at) => at)).subarray(7);
    expect(await numbers(sql`SELECT n FROM ${relation({ n })}`)).toEqual([...n]);
  });

  test("keeps any text in a relation", async () => {
    expect(await texts(sql`SELECT t FROM ${relation({ t: pack(AWKWARD) })}`)).toEqual(AWKWARD);
  });

  test("takes any text in a query as a value", async () => {
    for (const text of AWKWARD) expect(await texts(sql`SELECT ${text} AS t`)).toEqual([text]);
  });

  test("takes any number in a query as a value", async () => {
    for (const n of [-1, 0.1, 1e300, -Infinity, 2 ** 53])
      expect(await numbers(sql`SELECT 0-${n} AS n`)).toEqual([-n]);
  });

  test("takes lists and awkward names", async () => {
    const column = identifier('a"b');
    const query = sql`SELECT ${column} AS n FROM range(5) r(${column}) WHERE ${column} IN (${[1, 3]})`;
    expect(await numbers(query)).toEqual([1, 3]);
  });

  test("gives null as NaN among numbers and as null among texts", async () => {
    expect(await numbers(sql`SELECT ${null} AS n`)).toEqual([Number.NaN]);
    expect(await texts(sql`SELECT ${null} AS t`)).toEqual([null]);
  });

  test("reads an empty relation as a table without rows", async () => {
    const empty = relation({ n: new Float64Array(0), t: pack([]) });
    expect(await numbers(sql`SELECT n FROM ${empty}`)).toEqual([]);
    expect(await texts(sql`SELECT t FROM ${empty}`)).toEqual([]);
    expect(await numbers(sql`SELECT count(*) AS n FROM ${empty}`)).toEqual([0]);
  });

  test("answers queries that are asked at once, though one of them fails", async () => {
    const ask = (n, column) =>
      numbers(sql`SELECT ${identifier(column)} FROM ${relation({ n: Int32Array.of(n) })}`);
    const answers = await Promise.allSettled([ask(1, "n"), ask(2, "unknown"), ask(3, "n")]);
    expect(answers.map(({ value }) => value)).toEqual([[1], undefined, [3]]);
    expect(await numbers(sql`SELECT count(*) AS n FROM duckdb_tables()`)).toEqual([0]);
  });

  test("reads no file", async () => {
    const path = join(scratchFolder(), "own.csv");
    writeFileSync(path, "t\nprivate\n");
    for (const reader of ["read_csv", "read_text", "glob"])
      await expect(texts(sql`FROM ${identifier(reader)}(${path})`)).rejects.toThrow(/disabled/);
  });

  // The engine wraps a query in brackets, so these statements are put between two halves of one.
  const statement = (text) => texts(sql`SELECT 1); ${text}; FROM (SELECT 'ran' AS t`);

  test("writes no file", async () => {
    const folder = scratchFolder();
    await expect(statement(sql`COPY (SELECT 1) TO ${join(folder, "out.csv")}`)).rejects.toThrow(/disabled/);
    await expect(statement(sql`ATTACH ${join(folder, "out.db")}`)).rejects.toThrow(/disabled/);
    expect(readdirSync(folder)).toEqual([]);
  });

  test("lets no setting be changed", async () => {
    await expect(statement(sql`SET lock_configuration = false`)).rejects.toThrow(/locked/);
    await expect(statement(sql`SET memory_limit = '1GB'`)).rejects.toThrow(/locked/);
  });

  test("has extensions and outside access turned off", async () => {
    for (const setting of [
      "autoinstall_known_extensions",
      "autoload_known_extensions",
      "enable_external_access",
    ])
      expect(await texts(sql`SELECT current_setting(${setting}) AS t`)).toEqual(["false"]);
  });
});
