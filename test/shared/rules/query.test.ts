import { describe, expect, test } from "vitest";
import { ENGINES, times } from "../../support/check.ts";
import { checkRule, checkRules } from "../../support/rules.ts";

const STAYS = { room: ["A", "B", "A", "C", "A"], first: [1, 1, 3, 2, 9], last: [4, 2, 5, 1, 9] };

describe.each(ENGINES)("on %s", (engine) => {
  describe("a query rule", () => {
    const check = (sql, settings = {}, options = {}, table = STAYS) =>
      checkRule(table, { type: "query", sql, ...settings }, { engine, ...options });

    test.each([
      ["SELECT _row FROM data WHERE last < 0", 0, []],
      ["SELECT _row FROM data WHERE last < first;", 1, [4]],
      ["SELECT a._row FROM data a JOIN data b USING (room) WHERE a._row <> b._row", 6, [1, 3, 5]],
      ["SELECT _row FROM data QUALIFY first <= lag(last) OVER (PARTITION BY room ORDER BY first)", 1, [3]],
      ["SELECT * FROM data WHERE last < first", 1, []],
      ["SELECT room FROM data GROUP BY room HAVING count(*) > 1", 1, []],
      ["SELECT unnest([0, 2, 6, NULL]) AS _row", 4, [2]],
    ])("%s fails %i times, and flags the rows %j", async (sql, failed, flagged) => {
      expect(await check(sql)).toMatchObject({ status: failed ? "failed" : "passed", failed, flagged });
    });

    test("shows the first rows of its result, and counts them all", async () => {
      const { finding } = await check("SELECT n, NULL AS nothing FROM range(30) AS numbers(n)");
      expect(finding.evidence).toEqual({
        kind: "table",
        columns: ["n", "nothing"],
        rows: times(20, (n) => [String(n), null]),
        total: 30,
      });
    });

    test.each([
      ["SELECT _row FROM data WHERE first > 1", "room = 'A'", 2, [3, 5]],
      ["SELECT * FROM data", "room = 'A'", 3, []],
      ["SELECT 1 FROM data HAVING count(*) <> 3", "room = 'A'", 0, []],
      ["SELECT _row FROM data", "room = 'Z'", 0, []],
      ["SELECT * FROM data", "room = 'Z'", 0, []],
    ])("%s sees only the rows where %s, under their own numbers", async (sql, filter, failed, flagged) => {
      expect(await check(sql, { filter })).toMatchObject({ message: undefined, failed, flagged });
    });

    test("reads a reference table by its name, whole whatever the filter", async () => {
      const sql = "SELECT _row FROM data WHERE room NOT IN (SELECT code FROM Other)";
      const options = { other: { code: ["X", "Y", "A"] } };
      expect((await check(sql, { filter: "first < 2" }, options)).flagged).toEqual([2]);
    });

    test("flags no rows by the row numbers of a reference", async () => {
      const options = { other: { code: ["X", "Y", "A"] } };
      expect(await check("SELECT _row FROM other WHERE code = 'Y'", {}, options)).toMatchObject({
        status: "error",
        message: expect.stringContaining("only “data” has _row"),
      });
      expect((await check("SELECT _row FROM data JOIN other ON room = code", {}, options)).flagged).toEqual([
        1, 3, 5,
      ]);
    });

    test.each([
      "SELECT _row FROM data WHERE b > 1 OR b LIKE 'x%'",
      "SELECT a FROM data WHERE b > 1 OR b = 'x' OR b < DATE '2026-01-01'",
      "SELECT _row, * FROM data WHERE a > 2",
      "SELECT b FROM data GROUP BY b HAVING sum(b) > 0",
    ])("passes %s where b has no values", async (sql) => {
      const outcome = await check(sql, {}, {}, { a: [1, 2], b: [null, null] });
      expect(outcome).toMatchObject({ message: undefined, status: "passed" });
    });

    test("flags no rows by a column that the file itself calls _row", async () => {
      const table = { _row: [3, 0, 1], v: [1, 2, 3] };
      const outcome = await check("SELECT _row FROM data", { filter: "v < 3" }, {}, table);
      expect(outcome).toMatchObject({
        failed: 2,
        flagged: [],
        finding: { evidence: { rows: [["3"], ["0"]] } },
      });
    });

    test("has the run's date for today", async () => {
      const sql = "SELECT 1 WHERE current_date <> DATE '2019-05-06'";
      expect((await check(sql, {}, { date: "2019-05-06" })).status).toBe("passed");
    });

    test("in a library reads placeholders, even ones named after other columns, and the group's reference", async () => {
      const rules = [
        { name: "Order", type: "query", sql: "SELECT _row FROM data WHERE first < last" },
        { name: "Known", type: "query", sql: "SELECT data._row FROM data ANTI JOIN rooms ON place = code" },
      ];
      const placeholders = { first: "integer", last: "integer", place: "text" };
      const files = {
        "rules.json": {
          groups: [{ name: "Stays", placeholders, references: { rooms: "rooms.csv" }, rules }],
        },
        "rooms.csv": "code,beds\nA,1\nC,2\n",
      };
      const libraries = [
        { file: "rules.json", group: "Stays", map: { first: "last", last: "first", place: "room" } },
      ];
      const { outcomes } = await checkRules(STAYS, [], { engine, files, plan: { libraries } });
      expect(outcomes.map(({ message, flagged }) => message ?? flagged)).toEqual([[4], [2]]);
    });

    test("that is no SELECT is in error, and the next rule sees the whole table", async () => {
      const rules = ["DELETE FROM data WHERE _row > 1", "FROM data"].map((sql) => ({ type: "query", sql }));
      expect((await checkRules(STAYS, rules, { engine })).outcomes).toMatchObject([
        { status: "error", message: expect.stringContaining("one SELECT") },
        { failed: 5 },
      ]);
    });
  });

  describe("totals by group", () => {
    const SALES = { shop: ["A", "B", "A", "C", null], paid: ["0.10", "5.00", "0.20", "7.00", "1.00"] };
    const compare = (other, settings = {}, table = SALES) =>
      checkRule(
        table,
        {
          ...{ type: "aggregationComparison", expression: "sum(paid)", by: ["shop"] },
          ...{ reference: "other", referenceExpression: "sum(due)", ...settings },
        },
        { engine, other },
      );

    test("pass when each group agrees exactly, in any order, the blank one too", async () => {
      const other = { shop: [null, "C", "B", "A"], due: ["1.0", "7.0", "5.0", "0.3"] };
      expect(await compare(other)).toMatchObject({ status: "passed", checked: 4, failed: 0 });
    });

    test("list each group that differs or is on one side only, though the grand totals agree", async () => {
      const other = { branch: ["A", "B", "D", null], due: ["1.30", "4.00", "7.00", "1.00"] };
      const { checked, failed, finding } = await compare(other, { referenceBy: ["branch"] });
      expect([checked, failed]).toEqual([5, 4]);
      expect(finding.evidence.rows.toSorted()).toEqual([
        ["A", "0.30", "1.30", "-1"],
        ["B", "5.00", "4.00", "1"],
        ["C", "7.00", "no rows", null],
        ["D", "no rows", "7.00", null],
      ]);
    });

    test.each([
      [0.1, 0],
      [0.09, 2],
    ])("hold a tolerance of %d to be inclusive", async (tolerance, failed) => {
      const other = { shop: ["A", "B", "C", null], due: ["0.40", "4.90", "7.00", "1.00"] };
      expect(await compare(other, { tolerance })).toMatchObject({ message: undefined, failed });
    });

    test("take both sides' filters", async () => {
      const other = { shop: ["Z", "B", "A", "B"], due: ["9.00", "5.00", "0.30", "-1.00"] };
      const filters = { filter: "shop < 'C'", referenceFilter: "due BETWEEN 0 AND 5" };
      expect(await compare(other, filters)).toMatchObject({ status: "passed", checked: 2 });
    });

    test("match keys of several columns by value, however they are written", async () => {
      const table = { shop: [1, 1, 2], day: ["13/03/2026", "14/03/2026", "13/03/2026"], paid: [1, 2, 3] };
      const other = { shop: [2, 1, 1], day: ["2026-03-13", "2026-03-14", "2026-03-13"], due: [3, 2, 9] };
      const { checked, finding } = await compare(other, { by: ["shop", "day"] }, table);
      expect([checked, finding.evidence.rows]).toEqual([3, [["1", "13/03/2026", "1", "9", "-8"]]]);
    });

    test("compare a table with itself where there is no reference", async () => {
      const settings = { reference: undefined, referenceExpression: "max(paid)" };
      expect(await compare(undefined, settings)).toMatchObject({ checked: 4, failed: 1 });
    });
  });
});
