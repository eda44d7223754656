import { describe, expect, onTestFinished, test } from "vitest";
import { startDriver } from "../../../cli/engines/start.ts";
import { Engine } from "../../../shared/engine/engine.ts";
import { TableStore } from "../../../shared/store/table-store.ts";
import { ENGINES } from "../../support/check.ts";
import { checkRule, checkRules } from "../../support/rules.ts";

const satisfies = (expression) => ({ type: "satisfiesExpression", expression });

// Every expression below holds for the first row and not for the second.
const TABLE = {
  "unit price": ["0,10", "1.234,50"],
  'it\'s "odd"; --': ["a'b", "c"],
  id: ["123456789012345678", "123456789012345679"],
  day: ["01/03/2026", "13/03/2026"],
  end: ["2026-03-01T23:30:00+01:00", "2026-03-01T23:30:00-01:00"],
  time: ["09:30", "17:00"],
  order: [1, 2],
  from: ["Oslo", "Lima\nPeru"],
  position: [7, 8],
  größe: ["true", "false"],
  nothing: [null, null],
};

describe.each(ENGINES)("on %s", (engine) => {
  test.each([
    '"unit price" + 0.2 = 0.3',
    "`unit price` * order < 1 -- a comment",
    `"it's ""odd""; --" = 'a''b'`,
    "id = 123456789012345678",
    "extract(day FROM day) = 1",
    "day <= current_date AND day + INTERVAL 1 DAY > DATE '2026-03-01'",
    "end <= now()",
    "CASE WHEN order = 1 THEN end END IS NOT NULL",
    "CAST(end AS DATE) = day",
    "time < TIME '12:00'",
    "time BETWEEN '09:00' AND '10:00'",
    "ORDER NOT IN (2, 3) AND position = 7",
    `"from" RLIKE 's'`,
    `"from" NOT REGEXP 'Peru$' AND true`,
    `NOT "from" RLIKE '^L'`,
    `"from" NOT LIKE 'L%'`,
    `position('s' IN "from") = 2`,
    "order RLIKE '1'",
    "größe",
    "coalesce(nothing, order) = 1",
    "order / 2 = 0.5",
  ])("%s", async (expression) => {
    const { message, checked, flagged } = await checkRule(TABLE, satisfies(expression), { engine });
    expect({ message, checked, flagged }).toEqual({ checked: 2, flagged: [2] });
  });

  test.each([
    "levenshtein(a, b) = 1",
    "damerau_levenshtein(lower(a), lower(b)) = 1",
    "hamming(a, b) = 1",
    "jaro_winkler_similarity(a, b, 0.5) > 0.8",
  ])("%s counts letters, not bytes", async (expression) => {
    const names = {
      a: ["José", "Rene", "東京都庁舎", "Zoë", null],
      b: ["Jose", "Rena", "東京都庁社", "Åsa", "x"],
    };
    const { message, checked, flagged } = await checkRule(names, satisfies(expression), { engine });
    expect({ message, checked, flagged }).toEqual({ checked: 4, flagged: [4] });
  });

  test.each(["arrives > leaves", "arrives >= '23:00:00'", "hour(arrives) >= 23"])(
    "%s holds for a time past midnight",
    async (expression) => {
      const timetable = { leaves: ["23:50:00", "09:00:00"], arrives: ["24:04:00", "08:00:00"] };
      const { outcomes, report } = await checkRules(timetable, [satisfies(expression)], { engine });
      expect(outcomes[0]).toMatchObject({ checked: 2, flagged: [2] });
      expect(report.columns[2].max).toBe("24:04:00");
    },
  );

  test("NULL is not checked", async () => {
    expect(await checkRule(TABLE, satisfies("nothing > 1"), { engine })).toMatchObject({
      status: "passed",
      checked: 0,
    });
  });

  test.each([
    [" ", "empty"],
    ["order + 1", "true or false"],
    ["ordr > 1", "“order”"],
    ["order > (1", "never closed"],
    ["order > 1)", "closes nothing"],
    ["order = ‘a’", "curly"],
    ["order > 1 /* and", "never closed"],
    ["true; SELECT 1", "single expression"],
    ["order IN (SELECT 1)", "Subqueries"],
    ["order IN (FROM range(3))", "Subqueries"],
    ["order > 1, order > 2", "true or false"],
    ["lag(order) OVER () = 1", "OVER"],
    ["sum(order) > 1", "one row"],
    ["len(list_filter([1], x -> x > 0)) = 1", "Lambdas"],
    ["random() < 2", "not allowed"],
    ["read_text('notes.txt') = ''", "not allowed"],
    ["lenght(order) = 1", "lenght"],
    [`"from"::INTEGER = 1`, "Oslo"],
    [`"from" RLIKE '(?=O)'`, "look-around"],
    [`"from" RLIKE`, "syntax error"],
  ])("%s is an error", async (expression, message) => {
    const outcome = await checkRule(TABLE, satisfies(expression), { engine });
    expect(outcome).toMatchObject({ status: "error", message: expect.stringContaining(message) });
    expect(outcome.message).not.toMatch(/‹|input_|LINE/);
  });
});

// Only a DuckDB in a process or worker of its own can be interrupted, so this one merely withholds its answer.
test("an expression that never ends puts its rule in error, and the next rule runs", async () => {
  const engine = new Engine(
    async () => {
      const driver = await startDriver("native");
      const doubles = (query) => (query.includes("never") ? new Promise(() => {}) : driver.doubles(query));
      return { ...driver, doubles };
    },
    { seconds: 3 },
  );
  onTestFinished(() => engine.close());
  const rules = [`"from" = 'never'`, "order = 1"].map(satisfies);
  const { outcomes } = await checkRules(TABLE, rules, { services: { tables: new TableStore(engine, {}) } });
  expect(outcomes).toMatchObject([{ message: expect.stringContaining("was stopped") }, { flagged: [2] }]);
});
