import { afterEach, describe, expect, test, vi } from "vitest";
import { formatNumber } from "../../../shared/basics/wording.ts";
import { idleRules } from "../../../shared/export/idle.ts";
import { ruleFor } from "../../../shared/workspace/from-finding.ts";
import { checkFile, csv, ENGINES, only, times } from "../../support/check.ts";
import { checkRule, checkRules } from "../../support/rules.ts";

const SIZES = { size: [...times(30, (at) => 36 + (at % 3)), "XL", "XS"] };
const PADDED = { least: ["08", 9, 30, 4], most: [10, 11, 12, 100] };
const EVENING = { at: ["2026-03-01T21:00:00-06:00", "2026-03-02T00:30:00+09:00"] };
const MOVES = { ended: ["2026-05-04", "2026-05-03"], begun: ["2026-05-04 16:00", "2026-05-04 08:00"] };

test.each<[string, object, Record<string, unknown[]>, number[]]>([
  ["expectedValues", { values: [36, 37, 38, "XL"] }, SIZES, [32]],
  ["valueConformity", { values: ["XL"], ranges: [{ from: 30, to: 40 }] }, SIZES, [32]],
  ["existsIn", { reference: "other" }, SIZES, [32]],
  ["lessThanField", {}, PADDED, [3]],
  ["notFuture", {}, EVENING, [2]],
  ["betweenTimes", { min: "2026-03-01", max: "2026-03-01" }, EVENING, [2]],
  ["beforeDateTime", { value: "2026-03-02T00:00:00Z" }, EVENING, [1]],
  ["greaterThanField", { inclusive: true }, MOVES, [2]],
  ["timeliness", { within: 1 }, { begun: MOVES.begun, ended: MOVES.ended }, [2]],
  ["timeliness", { within: 9, unit: "hour" }, { on: ["22:00", "22:00"], off: ["06:00", "08:00"] }, [2]],
  ["unique", {}, { at: ["1", "2", "2"].map((last) => `2026-01-01T08:00:00.50000000${last}Z`) }, [2, 3]],
])("%s %j judges a value whatever its column's type", async (type, params, columns, flagged) => {
  const rule = { type, columns: Object.keys(columns), ...params };
  expect((await checkRule(columns, rule, { other: { size: [36, 37, 38, "XL"] } })).flagged).toEqual(flagged);
});

test("a column that the plan calls text is ordered as text", async () => {
  const rule = { type: "lessThanField", columns: ["least", "most"] };
  expect((await checkRule(PADDED, rule, { types: { least: "text" } })).flagged).toEqual([2, 3, 4]);
});

describe.each(ENGINES)("on %s", (engine) => {
  const BILLS = {
    sum: ["6.30", "2.10", "1.00"],
    parts: [9, 3, 3],
    each: ["0.70", "0.70", "0.33"],
    none: [null, null, null],
  };
  test.each<[string, Record<string, unknown[]>, number[]]>([
    ["least < most", PADDED, [3]],
    ["least * 2 BETWEEN 8 AND 20 AND length(least) < 2", PADDED, [1, 3]],
    ["least < '5'", PADDED, [2]],
    ["length(most) = 2 AND most LIKE '1%'", PADDED, [4]],
    ["sum / parts = each", BILLS, [3]],
    ["each BETWEEN sum / parts AND sum / parts", BILLS, [3]],
    ["ceil(sum / each) = parts", BILLS, [3]],
    ["(sum / parts) * parts = sum", BILLS, []],
    ["CASE WHEN parts > 3 THEN sum ELSE each * 3 END / 3 > 0.5", BILLS, [3]],
    ["sum / parts IN (0.7) OR sum / none = none", BILLS, []],
    ["a / 3 = third", { a: [1, 2], third: [1 / 3, 0.6] }, [2]],
    ["(ended - begun) / 2 > INTERVAL '-9 hours'", MOVES, [2]],
  ])("%s reads each column as it is used", async (expression, columns, flagged) => {
    const outcome = await checkRule(columns, { type: "satisfiesExpression", expression }, { engine });
    expect([outcome.message, outcome.flagged]).toEqual([undefined, flagged]);
  });

  test.each([
    ["isodow(day) < 6 AND shop IS NOT NULL", ["05", "08", "09"], undefined],
    ["isodow(day) BETWEEN 1 AND 5", ["05", "09"], "2026-06-08"],
    ["shop IS NOT NULL", ["05", "08"], "2026-06-06"],
  ])("only days that pass %s need rows", async (filter, days, gap) => {
    const columns = { day: days.map((day) => `2026-06-${day}`), shop: days.map(() => "a") };
    const rule = { type: "timeDistributionSize", columns: ["day"], min: 1, filter };
    const { finding } = await checkRule(columns, rule, { engine });
    expect(finding && /day of (\S+) has/.exec(finding.message)?.[1]).toBe(gap);
  });
});

describe("a script", () => {
  afterEach(() => void vi.unstubAllEnvs());
  const calling = (code: string) => {
    const functions = [{ name: "holds", parameters: [{ name: "n", type: "integer" }], returns: "boolean" }];
    const rule = { type: "userDefinedFunction", columns: ["n"], function: "holds" };
    return checkRule({ n: [500] }, rule, { plan: { scripts: [{ code, functions }] } });
  };

  test("keeps to UTC", async () => {
    vi.stubEnv("TZ", "Asia/Tokyo");
    const code = "const holds = () => new Date(0).getHours() === 0 && +new Date(1970, 0, 1) === 0;";
    expect((await calling(code)).status).toBe("passed");
  });

  test("may recurse 500 calls deep, but not without end", async () => {
    expect((await calling("const holds = (n) => n === 0 || holds(n - 1);")).status).toBe("passed");
    expect((await calling("const holds = (n) => holds(n + 1);")).message).toMatch("stack overflow");
  });
});

test("a rule whose filter leaves no row passes, and is named as having checked none", async () => {
  const rule = { type: "positive", columns: ["most"] };
  const { report } = await checkRules(PADDED, [rule, { ...rule, filter: "most > 900" }]);
  expect([report.passed, idleRules(report)]).toEqual([true, "The rule “Rule 2” checked no rows."]);
});

test("a rule made from an outlier flags only that row", async () => {
  const data = csv(
    "weight",
    ...times(200, (at) => [(100_412 + ((at * 37) % 50) / 10).toFixed(1)]),
    [100_900.5],
  );
  const { report, findings } = await checkFile(data, { plan: only({ outliers: true }) });
  const rule = { ...ruleFor(findings[0], report), name: "Weight" };
  expect((await checkFile(data, { plan: only({ rules: [rule] }) })).findings[0].flagged).toEqual([201]);
});

test("a large amount keeps its cents", () => {
  expect(formatNumber(12_345_678.91)).toBe("12,345,678.91");
});
