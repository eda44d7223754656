import { describe, expect, test } from "vitest";
import { editDistance } from "../../../shared/parse/distance.ts";
import { ENGINES, times } from "../../support/check.ts";
import { day, seeded } from "../../support/deliveries.ts";
import { checkRule } from "../../support/rules.ts";

const number = (random) => Math.floor(random() * 400) - 100;
const word = (random) => times(3 + Math.floor(random() * 3), () => "abcA"[Math.floor(random() * 4)]).join("");
const date = (random) => day(number(random));
const levenshtein = (a, b) => editDistance(a, b, undefined, 2);
const daysApart = (a, b) => Math.abs(Date.parse(a) - Date.parse(b)) / 86_400_000;

describe.each(ENGINES)("on %s", (engine) => {
  test.each([
    ["abs(a - b) <= 3", number, (a, b) => Math.abs(a - b) <= 3],
    ["abs(a - b) <= 0.05 * abs(a)", number, (a, b) => 20 * Math.abs(a - b) <= Math.abs(a)],
    ["abs(a - b) < 9 AND a % 3 = b % 3", number, (a, b) => Math.abs(a - b) < 9 && a % 3 === b % 3],
    ["abs(a - b) <= 1 OR a + b = 200", number, (a, b) => Math.abs(a - b) <= 1 || a + b === 200],
    ["a = b + 7", number, (a, b) => a === b + 7],
    ["abs(a - b) <= 2", date, (a, b) => daysApart(a, b) <= 2],
    ["abs(date_diff('day', a, b)) <= 2", date, (a, b) => daysApart(a, b) <= 2],
    ["levenshtein(a, b) <= 1", word, (a, b) => levenshtein(a, b) <= 1],
    ["levenshtein(a, b) = 1", word, (a, b) => levenshtein(a, b) === 1],
    ["damerau_levenshtein(a, b) < 2", word, (a, b) => editDistance(a, b) < 2],
    ["lower(b) = lower(a)", word, (a, b) => a.toLowerCase() === b.toLowerCase()],
  ])("%s finds what comparing all pairs does", async (expression, make, matches) => {
    for (const random of [1, 2].map(seeded)) {
      const [v, shop] = [times(90, () => make(random)), times(90, () => (random() < 0.5 ? "x" : "y"))];
      const expected = v.flatMap((a, position) =>
        v.some((b, other) => position !== other && shop[position] === shop[other] && matches(a, b))
          ? position + 1
          : [],
      );
      const rule = { type: "uniqueness", columns: ["v", "shop"], match: { v: expression } };
      expect(await checkRule({ v, shop }, rule, { engine })).toMatchObject({
        status: "failed",
        flagged: expected,
      });
    }
  });
});

test.each([
  ["abs(a - b) <= 1", "passed"],
  ["(abs(a - b) <= 1)", "passed"],
  ["abs(b) = abs(a)", "passed"],
  ["a + b = 1", "error"],
])("on 15,000 different values, %s has the status %s", async (expression, status) => {
  const rule = { type: "uniqueness", columns: ["v"], match: { v: expression } };
  expect(await checkRule({ v: times(15_000, (at) => 2 * at) }, rule)).toMatchObject({ status });
});

test("texts that are equal under a collation match", async () => {
  const rule = { type: "uniqueness", columns: ["x"], match: { x: "a COLLATE nocase = b COLLATE nocase" } };
  expect((await checkRule({ x: ["Anna", "Ben", "anna"] }, rule)).flagged).toEqual([1, 3]);
});
