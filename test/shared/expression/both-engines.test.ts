import { afterAll, describe, expect, test } from "vitest";
import { startDriver } from "../../../cli/engines/start.ts";
import { silent } from "../../../shared/basics/progress.ts";
import { sql } from "../../../shared/engine/sql.ts";
import { findBuiltIn } from "../../../shared/expression/built-ins.ts";
import { clockValue } from "../../../shared/expression/functions.ts";
import { ENGINES, engineNamed, servicesOf, times } from "../../support/check.ts";
import { checkRule, checkRules } from "../../support/rules.ts";

/** Native DuckDB without anything that Assay sets up or replaces. */
const plain = await startDriver("native");
afterAll(() => plain.close());

const satisfies = (expression) => ({ type: "satisfiesExpression", expression });

/** Each half hour of the days on which Europe, North America and Lord Howe Island change their clocks. */
const TIMES = [
  "2026-03-08",
  "2026-03-29",
  "2026-04-04",
  "2026-04-05",
  "2026-10-04",
  "2026-10-25",
  "2026-11-01",
].flatMap((day) =>
  times(48, (half) => new Date(Date.parse(day) + half * 1_800_000).toISOString().slice(0, 19)),
);
const INPUTS = {
  timestamp: [...TIMES, "1969-12-31T23:59:59", "2026-06-01T12:00:00.250"],
  date: ["2026-03-29", "2026-03-30", "2026-10-25"],
  integer: [...TIMES.map((time) => Date.parse(`${time}Z`) / 1000), 0, -1, 86_399, 4_102_444_800],
  decimal: ["1774745999.5", "0.25", "-0.5"],
  text: ['{"a": [1, null]}', "[]", " 12 ", '"é"', "true", "{a: 1}", "{'a': 1}", "[1", "01", "1 2", "word"],
};
const ZONES = ["Europe/Paris", "America/New_York", "Australia/Lord_Howe", "Asia/Kathmandu", "UTC"];

describe.each(ENGINES)("on %s", (engine) => {
  test.each([
    ["json_valid(v)", "text", "VARCHAR"],
    ["to_timestamp(v)::DATE", "integer", "BIGINT"],
    ["hour(to_timestamp(v))", "integer", "BIGINT"],
    ["epoch_ms(to_timestamp(v))", "decimal", "DECIMAL(18, 2)"],
    ["epoch_ms(v AT TIME ZONE 'Europe/Paris')", "date", "DATE"],
    ["v AT TIME ZONE 'America/New_York' AT TIME ZONE 'Europe/Paris'", "timestamp", "TIMESTAMP"],
    ["(v AT TIME ZONE 'UTC') AT TIME ZONE 'Asia/Tokyo'", "timestamp", "TIMESTAMP"],
    ["v::TIMESTAMPTZ AT TIME ZONE 'Europe/Paris'", "timestamp", "TIMESTAMP"],
    ...ZONES.flatMap((zone) => [
      [`epoch_ms(v AT TIME ZONE '${zone}')`, "timestamp", "TIMESTAMP"],
      [`to_timestamp(v) AT TIME ZONE '${zone}'`, "integer", "BIGINT"],
    ]),
  ])("%s of a %s gives what native DuckDB itself does", async (expression, type, sqlType) => {
    const v = INPUTS[type];
    const list = sql`[${v.map(String)}]`.parts.join("");
    const { result } = await plain.texts(
      `SELECT '=' || (${expression})::VARCHAR AS result FROM (SELECT unnest(${list})::${sqlType} AS v)`,
    );
    const rule = satisfies(`'=' || (${expression})::VARCHAR = expected`);
    const { message, checked, flagged } = await checkRule({ v, expected: result }, rule, {
      engine,
      types: { v: type },
    });
    expect({ message, checked, differing: flagged.map((row) => v[row - 1]) }).toEqual({
      checked: v.length,
      differing: [],
    });
  });

  test("every function that only native DuckDB has is refused, unless Assay supplies it", async () => {
    const functionsOf = async (name) =>
      (await engineNamed(name).texts(sql`SELECT DISTINCT function_name AS name FROM duckdb_functions()`))
        .name;
    const common = new Set(await functionsOf("wasm"));
    const nativeOnly = (await functionsOf("native")).filter(
      (name) => !common.has(name) && !clockValue(name, 0),
    );
    expect(nativeOnly).toContain("json_extract");
    const callOf = (name) => (/^\w+$/.test(name) ? `${name}('a') IS NULL` : `('a' ${name} 'b') IS NULL`);
    const isRefusal = (message) => /is not available|not allowed/.test(message);

    const names = nativeOnly.filter((name) => !findBuiltIn(name));
    const { outcomes } = await checkRules({ v: [1] }, names.map(callOf).map(satisfies), { engine });
    expect(names.filter((_, at) => !isRefusal(outcomes[at].message))).toEqual([]);

    const { tables } = servicesOf(engine);
    for (const name of nativeOnly)
      await expect(tables.query(`SELECT ${callOf(name)}`, new Map(), 0, silent)).rejects.toThrow(
        /is not available|not allowed/,
      );
  });

  test("a language's collation is refused, and one that both engines have is not", async () => {
    const rules = ["de", "NOCASE"].flatMap((collation) => [
      satisfies(`v COLLATE ${collation} = 'OSLO'`),
      { type: "query", sql: `SELECT _row FROM data WHERE v COLLATE ${collation} <> 'OSLO'` },
    ]);
    const { outcomes } = await checkRules({ v: ["Oslo", "Lima"] }, rules, { engine });
    const refused = expect.stringContaining("is not available");
    expect(outcomes.map(({ message, flagged }) => message ?? flagged)).toEqual([refused, refused, [2], [2]]);
  });

  test("an unknown time zone is named", async () => {
    const rule = satisfies("v AT TIME ZONE 'Europe/Atlantis' > v");
    expect((await checkRule({ v: TIMES }, rule, { engine })).message).toContain(
      "“Europe/Atlantis” is no time zone",
    );
  });
});
