import { describe, expect, onTestFinished, test } from "vitest";
import { startDriver } from "../../../cli/engines/start.ts";
import { bytesIn } from "../../../shared/basics/memory.ts";
import { Cancelled, silent } from "../../../shared/basics/progress.ts";
import { EngineLost } from "../../../shared/engine/driver.ts";
import { Engine } from "../../../shared/engine/engine.ts";
import { Relation, sql } from "../../../shared/engine/sql.ts";
import { MAX_SHARING } from "../../../shared/expression/shared-scan.ts";
import { TableStore } from "../../../shared/store/table-store.ts";
import { cellsOfRow } from "../../../shared/table/column.ts";
import { checkFile, csv, ENGINES, engineNamed, fileOf, only, times } from "../../support/check.ts";
import { checkRules } from "../../support/rules.ts";

const OPTIONS = { progress: silent };
const satisfies = (expression, filter?) => ({ type: "satisfiesExpression", expression, filter });

/** An engine that notes what its driver is asked. `faults.next` is thrown in place of the next scan. */
function watchedEngine(name, limits = {}) {
  const [loads, scans, faults] = [[], [], { next: undefined }];
  const engine = new Engine(async () => {
    const driver = await startDriver(name);
    return {
      ...driver,
      load(table, columns) {
        loads.push(Object.keys(columns).join());
        return driver.load(table, columns);
      },
      async doubles(query) {
        const fault = faults.next;
        faults.next = undefined;
        if (fault) throw fault;
        scans.push(query);
        return driver.doubles(query);
      },
    };
  }, limits);
  onTestFinished(() => engine.close());
  return { engine, loads, scans, faults, tables: new TableStore(engine, {}) };
}

describe.each(ENGINES)("on %s", (engine) => {
  test("a column of repeated texts keeps its order in a table that DuckDB loads in parallel", async () => {
    const numbers = times(400_000, (at) => (at * 7919) % 1009);
    const content = `n,parity\n${numbers.map((n) => `${n},${n % 2 ? "odd" : "even"}\n`).join("")}`;
    const rules = [{ name: "Parity", ...satisfies("(n % 2 = 1) = (parity = 'odd')") }];
    const { report } = await checkFile(content, { plan: only({ rules }), engine });
    expect(report.rules).toMatchObject([{ checked: numbers.length, failed: 0 }]);
  });

  test("ten filtered rules load each column that they use once, and share two scans", async () => {
    const { tables, loads, scans } = watchedEngine(engine);
    const file = fileOf(csv("a,b,c,unused", ...times(100, (at) => [at, at % 10, 2 * at, at + 5])));
    const check = async (limit) => {
      const rules = times(10, (at) => ({
        name: `Rule ${at}`,
        ...satisfies(`a + c < ${limit}`, `b = ${at}`),
      }));
      const { report } = await checkFile(file, { plan: only({ rules }), services: { tables } });
      return report.rules.map(({ checked, failed }) => [checked, failed]);
    };
    const columnLoads = () => loads.filter((columns) => columns !== "mask").length;

    expect(await check(150)).toEqual(times(10, () => [10, 5]));
    expect([columnLoads(), scans.length]).toEqual([3, 2]);
    expect(await check(270)).toEqual(times(10, () => [10, 1]));
    expect([columnLoads(), scans.length]).toEqual([3, 4]);
    await check(270);
    expect(scans).toHaveLength(4);
  });

  test("more rules than share a scan each get their own rows, NULLs and filters", async () => {
    const length = 2 * MAX_SHARING + 3;
    const rules = times(length, (at) =>
      satisfies(`nullif(v, ${at + 1}) <> ${at}`, at % 2 ? `v <= ${at + 1}` : undefined),
    );
    const { outcomes } = await checkRules({ v: times(length + 1, (at) => at) }, rules, { engine });
    expect(outcomes.map(({ checked, flagged }) => [checked, flagged])).toEqual(
      times(length, (at) => [at % 2 ? at + 1 : length, [at + 1]]),
    );
  });

  const MIXED = { code: ["12", "x", "40", "y"], kind: ["number", "word", "number", "word"] };

  test("a broken expression or filter spoils only its own rule", async () => {
    const rules = [
      satisfies("kind = 'word'"),
      satisfies("code::INTEGER > 0"),
      satisfies("missing > 0"),
      satisfies("true", "code::INTEGER > 0"),
      satisfies("kind = ("),
      satisfies("code <> 'x'", "kind = 'word'"),
    ];
    const { outcomes } = await checkRules(MIXED, rules, { engine, types: { code: "text" } });
    expect(outcomes.map(({ status, flagged }) => (status === "error" ? status : flagged))).toEqual([
      [1, 3],
      ...times(4, () => "error"),
      [2],
    ]);
  });

  test("an error on a row that a rule's filter leaves out does not count", async () => {
    const filter = "kind = 'number'";
    const rules = [
      satisfies("code::INTEGER < 20", filter),
      satisfies("code::INTEGER < 20 AND code::INTEGER > 0", filter),
      satisfies("code::INTEGER < 20", "false"),
      satisfies("'never'::INTEGER < 20", "false"),
      { type: "predictedBy", columns: ["row"], expression: "code::INTEGER - 11", filter },
      { type: "query", sql: "SELECT _row FROM data WHERE code::INTEGER > 20", filter },
      { type: "query", sql: "SELECT 1 FROM data WHERE code::INTEGER > 20", filter },
      { type: "aggregationComparison", expression: "sum(code::INTEGER)", referenceExpression: "52", filter },
    ];
    const { outcomes } = await checkRules(MIXED, rules, { engine, types: { code: "text" } });
    expect(outcomes.map(({ message, failed }) => message ?? failed)).toEqual([1, 1, 0, 0, 1, 1, 1, 0]);
  });

  test("a DuckDB that was lost is filled again from the open table", async () => {
    const { tables, faults } = watchedEngine(engine);
    const opened = new Map([["data", await tables.open(fileOf("n,k\n1,a\n2,b\n"), OPTIONS)]]);
    const total = async () =>
      cellsOfRow(await tables.query("SELECT sum(n), max(k) FROM data", opened, 0, silent), 0);
    expect(await total()).toEqual(["3", "b"]);
    faults.next = new Error("Out of Memory Error: could not allocate block");
    await expect(total()).rejects.toThrow("It needed too much memory and was stopped.");
    expect(await total()).toEqual(["3", "b"]);
  });

  test("past its budget the engine drops the relation that was used longest ago", async () => {
    const { engine: budgeted, loads } = watchedEngine(engine, { residentBytes: 200 });
    const resident = (name) =>
      new Relation(() => ({ [name]: Int32Array.of(1) }), { cells: 1, bytes: 100 }, true);
    const [a, b, c] = ["a", "b", "c"].map(resident);
    for (const relation of [a, b, a, c, a, b]) await budgeted.numbers(sql`FROM ${relation}`);
    expect(loads).toEqual(["a", "b", "c", "b"]);
    expect([...(await budgeted.numbers(sql`SELECT count(*) AS n FROM duckdb_tables()`)).n]).toEqual([2]);
  });
});

test("a rule that loses DuckDB in a shared scan is tried again alone, as are the others", async () => {
  const { tables, faults } = watchedEngine("native");
  faults.next = new EngineLost("It died.");
  const rules = [satisfies("v > 1"), satisfies("v < 2")];
  const { outcomes } = await checkRules({ v: [1, 2] }, rules, { services: { tables } });
  expect(outcomes.map(({ flagged }) => flagged)).toEqual([[1], [2]]);
});

test("an interruption ends the session that is running and no other, and costs an idle engine nothing", async () => {
  const { engine, loads } = watchedEngine("native");
  const relation = new Relation(() => ({ n: Int32Array.of(7) }), { cells: 1, bytes: 4 }, true);
  const ask = async (asked) => [...(await asked.numbers(sql`FROM ${relation}`)).n];
  await ask(engine);
  engine.interrupt();
  expect([await ask(engine), loads.length]).toEqual([[7], 1]);

  const interrupted = engine.session((session) => {
    engine.interrupt();
    return ask(session);
  });
  const waiting = ask(engine);
  await expect(interrupted).rejects.toBeInstanceOf(Cancelled);
  expect([await waiting, loads.length]).toEqual([[7], 2]);
});

describe("an open table", () => {
  const newFile = () => fileOf(csv("n,k", ...times(2000, (at) => [at, `key ${at}`])));

  test("is the same for the same file and settings, and another for another reading or type", async () => {
    const [tables, file] = [new TableStore(engineNamed(), {}), newFile()];
    const opened = await tables.open(file, OPTIONS);
    expect(await tables.open(file, { ...OPTIONS, read: {}, columns: { n: { tags: ["key"] } } })).toBe(opened);
    expect((await tables.open(file, { ...OPTIONS, read: { headerRow: 0 } })).table.rows).toBe(2001);
    const retyped = await tables.open(file, { ...OPTIONS, columns: { n: { type: "text" } } });
    expect([opened, retyped].map(({ table }) => table.columns[0].type)).toEqual(["integer", "text"]);
  });

  async function storeWithRoomFor(count) {
    const file = newFile();
    const size = bytesIn(await new TableStore(engineNamed(), {}).open(file, OPTIONS));
    return { size, tables: new TableStore(engineNamed(), {}, (count - 0.5) * size + 2.5 * file.size) };
  }

  test("is closed past the budget if it was used longest ago, and can still be queried", async () => {
    const { tables } = await storeWithRoomFor(2);
    const files = times(3, newFile);
    const open = (at) => tables.open(files[at], OPTIONS);
    const [first, second] = [await open(0), await open(1)];
    await open(0);
    await open(2);
    expect([(await open(0)) === first, (await open(1)) === second]).toEqual([true, false]);
    const result = await tables.query("SELECT max(n) FROM data", new Map([["data", second]]), 0, silent);
    expect(cellsOfRow(result, 0)).toEqual(["1999"]);
  });

  test("loses its caches before it is closed", async () => {
    const [{ tables, size }, file] = [await storeWithRoomFor(2), newFile()];
    const opened = await tables.open(file, OPTIONS);
    opened.table.cache.get(opened, "large", () => new Uint8Array(size));
    await tables.open(newFile(), OPTIONS);
    expect([opened.table.cache.entries.size, (await tables.open(file, OPTIONS)) === opened]).toEqual([
      0,
      true,
    ]);
  });
});
