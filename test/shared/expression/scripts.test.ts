import { describe, expect, test } from "vitest";
import { ENGINES, times } from "../../support/check.ts";
import { checkRule } from "../../support/rules.ts";

/** A plan with the one function `f(x)`. */
const scripted = (code, type = "integer", returns = "boolean") => ({
  scripts: [{ code, functions: [{ name: "f", parameters: [{ name: "x", type }], returns }] }],
});
const CALL = { type: "userDefinedFunction", columns: ["v"], function: "f" };

test.each([
  ["text", ["007", "7"], "'007'"],
  ["decimal", ["1,5", "2,25"], "1.5"],
  ["boolean", ["true", "false"], "true"],
  ["date", ["13/03/2026", "14/03/2026"], "'2026-03-13'"],
  ["time", ["09:30", "10:00"], "'09:30:00'"],
  ["integer", ["1", "one"], "1"],
])("an argument arrives as its parameter's type, %s", async (type, v, expected) => {
  const plan = scripted(`const f = (x) => x === ${expected};`, type);
  expect((await checkRule({ v }, CALL, { plan })).flagged).toEqual([2]);
});

test("a timestamp keeps its instant", async () => {
  const plan = scripted("const f = (x) => x.startsWith('2026-03-01T08:30:00');", "timestamp");
  const v = ["2026-03-01T09:30:00+01:00", "2026-03-01T09:30:00Z"];
  expect((await checkRule({ v }, CALL, { plan })).flagged).toEqual([2]);
});

test("a script has nothing of its host", async () => {
  const plan = scripted("const f = (name) => !(name in globalThis);", "text");
  const v = ["process", "require", "fetch", "XMLHttpRequest", "std", "os", "Math"];
  expect((await checkRule({ v }, CALL, { plan })).flagged).toEqual([7]);
});

test("long texts do not count against the script's memory all at once", async () => {
  const v = times(1500, (at) => `${at}${"x".repeat(20_000)}`);
  const plan = scripted("const f = (x) => x.length > 0;", "text");
  expect(await checkRule({ v }, CALL, { plan })).toMatchObject({ status: "passed", checked: 1500 });
});

test.each([
  ["function g() {}", "no function “f”"],
  ["\nfunction f( {", "does not parse on line 2"],
  ["function f(x) { if (x > 1) throw new Error('too big'); return true; }", "In row 2, “f” threw: too big"],
  ["throw 'not today';", "threw: not today"],
  ["const f = () => 'yes';", "must return boolean, but returned text"],
  ["function f() {}", "returned undefined"],
  ["const f = (x) => f(x) + 1;", "stack overflow"],
  ["function f() { for (;;) try { for (;;); } catch {} }", "over 1 second"],
  ["const f = () => /(a+)+$/.test('a'.repeat(50) + 'b');", "over 1 second"],
  ["const f = () => new Uint8Array(100e6).length > 0;", "over 64 MB"],
])("%s puts its rule in error", async (code, message) => {
  const outcome = await checkRule({ v: [1, 2] }, CALL, { plan: scripted(code) });
  expect(outcome).toMatchObject({ status: "error", message: expect.stringContaining(message) });
});

describe.each(ENGINES)("in an expression on %s", (engine) => {
  const check = (expression, plan) =>
    checkRule({ v: [1, 2, null] }, { type: "satisfiesExpression", expression }, { plan, engine });
  const ADD_ONE = scripted("const f = (x) => x + 1;", "integer", "integer");
  const FUSSY = scripted("function f(x) { if (x !== 1) throw new Error('only 1'); return true; }");

  test.each([
    ["F(f(v * 2)) = 4", ADD_ONE, 2],
    ["f(v) = '1'", scripted("const f = (x) => x;", "integer", "text"), 2],
    ["f(v) < DATE '2026-03-02'", scripted("const f = (x) => '2026-03-0' + x;", "integer", "date"), 2],
    ["CASE WHEN v = 2 THEN false ELSE f(v) END", FUSSY, 2],
  ])("%s fails for 2, and is NULL without a call for a null", async (expression, plan, checked) => {
    expect(await check(expression, plan)).toMatchObject({ checked, flagged: [2] });
  });

  test.each([
    ["f(v)", FUSSY, "only 1"],
    ["f(v, v) = 1", ADD_ONE, "takes 1 argument"],
    ["f(v / 2) = 1", ADD_ONE, "must be of type integer"],
    ["f(v) = 1", scripted("const f = (x) => x / 2;", "integer", "integer"), "no integer"],
  ])("%s is an error", async (expression, plan, message) => {
    expect((await check(expression, plan)).message).toContain(message);
  });
});
