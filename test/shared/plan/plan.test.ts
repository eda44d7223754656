import { expect, test } from "vitest";
import { parsePlan } from "../../../shared/plan/plan.ts";
import { checkFile } from "../../support/check.ts";

test("an empty plan leaves every choice to Assay", () => {
  expect(parsePlan({})).toEqual({});
});

test.each([
  [[], "It must be an object"],
  [{ outlier: [] }, "outlier: no such setting; did you mean “outliers”?"],
  [{ read: { colour: 1 } }, "read.colour: no such setting; choose from encoding, delimiter"],
  [{ version: 2 }, "version: must be 1."],
  [{ passMark: 101 }, "passMark: must be from 0 to 100."],
  [{ tagWeights: { PII: 1.5 } }, "tagWeights.PII: must be a whole number, from -10 to 10."],
  [{ read: { dateOrder: "dym" } }, 'read.dateOrder: must be "mdy", "dmy" or "ymd".'],
  [{ read: { encoding: "klingon" } }, "read.encoding: must be a known encoding"],
  [{ shapes: "on" }, "shapes: must be true or false or an object"],
  [{ shapes: { occurrences: 6 } }, "shapes.occurrences: must be from 0.001 to 5."],
  [{ outliers: [{}] }, "outliers[0].columns: is missing; give a list."],
  [
    { outliers: [{ columns: ["a"] }, { columns: ["a"], q1: 0.5 }] },
    "outliers[1].q1: must be from 0.01 to 0.45.",
  ],
  [{ dupes: [{ columns: [] }] }, "dupes[0].columns: must have from 1 to 10 entries."],
  [{ adaptive: { overrides: [{ metric: "rowCont", min: 1 }] } }, "did you mean “rowCount”?"],
  [
    { adaptive: { overrides: [{ metric: "nulls", min: 5, max: 1 }] } },
    "overrides[0].max: must not be below min.",
  ],
])("names the place of the mistake in %j, and what is allowed", (plan, message) => {
  expect(() => parsePlan(plan)).toThrow(message);
});

test("names several mistakes at once", () => {
  expect(() => parsePlan({ passMark: -1, tags: "PII" })).toThrow(/mistakes:\n {2}tags: .*\n {2}passMark: /);
});

test.each([
  [{ columns: { prise: { type: "text" } } }],
  [{ shapes: { columns: ["prise"] } }],
  [{ outliers: [{ columns: ["prise"] }] }],
  [{ patterns: [{ columns: ["id", "prise"] }] }],
  [{ dupes: [{ columns: ["prise"] }] }],
  [{ adaptive: { overrides: [{ metric: "nulls", column: "prise", off: true }] } }],
])("refuses the unknown column in %j, and offers the nearest", async (plan) => {
  await expect(checkFile("id,price\n1,5\n", { plan })).rejects.toThrow(/“prise”.*“price”/);
});
