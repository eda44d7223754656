import { expect, test } from "vitest";
import { rulesWithoutSql, sparkCommand } from "../../../shared/spark/command.ts";
import { javaPattern } from "../../../shared/spark/regex.ts";

test.each([
  "(?=a)",
  "(a)\\1",
  "a++",
  "a{2}{3}",
  "a{1001}",
  "(?m)^a",
  "\\Qa\\E",
  "\\p{Greek}",
  "[a",
  "a)(b",
  "a\\",
])("the pattern %s, which RE2 lacks or Java reads differently, is refused", (pattern) =>
  expect(() => javaPattern(pattern)).toThrow("cannot run on Spark"),
);

test("names stay single words in the command to copy", () => {
  expect(sparkCommand("sales.orders", "plan.json")).toBe(
    "assay check --engine spark --plan=plan.json sales.orders",
  );
  expect(sparkCommand("-$(x)", "Ann's plan.json", { printSql: true })).toBe(
    "assay check --engine spark '--plan=Ann'\\''s plan.json' --print-sql -- '-$(x)'",
  );
});

test("the rules that cannot run there are known without Spark", () => {
  expect(rulesWithoutSql([{ type: "notNull" }, { type: "anomaly" }])).toEqual([{ type: "anomaly" }]);
});
