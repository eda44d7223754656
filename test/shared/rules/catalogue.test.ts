import { describe, expect, test } from "vitest";
import { RULE_TYPES } from "../../../shared/rules/catalogue/index.ts";
import { isOnRows } from "../../../shared/rules/definition.ts";
import { ENGINES } from "../../support/check.ts";
import { EXAMPLES, SCRIPTS } from "../../support/examples.ts";
import { checkRule } from "../../support/rules.ts";

const run = (type, params, table, other, engine?) =>
  checkRule(
    table,
    { type, columns: Object.keys(table), ...params },
    { other, engine, plan: { scripts: SCRIPTS } },
  );

function testCases(cases, engine?) {
  test.each(cases)("%s %j", async (type, params, table, expected, other) => {
    const { status, flagged, message } = await run(type, params, table, other, engine);
    const wanted = Array.isArray(expected)
      ? { status: expected.length > 0 ? "failed" : "passed", flagged: expected }
      : { status: expected, flagged: [] };
    expect({ status, flagged, message }).toEqual(wanted);
  });
}

describe.each(ENGINES)("on %s", (engine) => testCases(EXAMPLES, engine));

/** The others have their cases in changes.test.ts. */
const ON_ONE_FILE = RULE_TYPES.filter(
  ({ type }) => !["neverChanges", "neverDecreases", "maxRemoved"].includes(type),
);

test("every type has a case", () => {
  expect(new Set(EXAMPLES.map(([type]) => type))).toEqual(new Set(ON_ONE_FILE.map(({ type }) => type)));
});

describe.each([
  ["no rows", []],
  ["only nulls", [null, null]],
])("on %s", (_, cells) => {
  const DEMAND_VALUES = ["notNull", "anyNotNull", "completeness", "unique"];
  test.each(ON_ONE_FILE)("$type can run, and as a row rule has nothing to fail", async (definition) => {
    const [type, params, table, , other] = EXAMPLES.findLast(([caseType]) => caseType === definition.type);
    const emptied = Object.fromEntries(Object.keys(table).map((name) => [name, cells]));
    const { status, message } = await run(type, params, emptied, other);
    expect(message).toBeUndefined();
    if (isOnRows(definition) && !DEMAND_VALUES.includes(type)) expect(status).toBe("passed");
  });
});
