import { expect, test } from "vitest";
import { starterScript } from "../../../shared/workspace/drafts.ts";
import {
  calledScript,
  describeTrial,
  editingOf,
  withEditedScript,
  withoutDemand,
} from "../../../shared/workspace/rule-editing.ts";

const stored = starterScript([]);
const second = starterScript([stored]);
const calling = (name: string) => ({ name: "", type: "userDefinedFunction", function: name });

test("the editor shows the script that the rule calls, and only a stored one has an id", () => {
  expect(calledScript({ rule: calling("isValid"), script: second }, [stored])).toEqual({
    ...stored,
    id: "isValid",
  });
  expect(calledScript({ rule: calling("isValid2"), script: second }, [stored])).toBe(second);
});

test("a rule follows its renamed function, even to a name that a stored script has", () => {
  const renamed = { ...second, functions: stored.functions };
  const draft = withEditedScript({ rule: calling("isValid2"), script: second }, second, renamed);
  expect(draft.rule?.function).toBe("isValid");
  expect(calledScript(draft, [stored])).toBe(renamed);
});

test("a draft is finished once its form is filled in, and may keep the name of the rule that it replaces", () => {
  const rule = { name: " Floor ", type: "minValue", columns: ["total"] };
  const others = [{ name: "Floor" }];
  expect(editingOf({ rule }, others, [])).toMatchObject({ finished: undefined, isTaken: true });
  expect(editingOf({ rule: { ...rule, value: 0 }, replaces: "Floor" }, others, [])).toMatchObject({
    finished: { written: { name: "Floor" } },
    isTaken: false,
  });
});

test("a draft whose script takes a stored function's name is not finished", () => {
  const script = { ...second, functions: stored.functions };
  const { clash, finished } = editingOf({ rule: calling("isValid"), script }, [], [stored]);
  expect([clash, finished]).toEqual([expect.stringContaining("isValid"), undefined]);
});

test.each([
  [{ status: "passed", failed: 0 }, "No row fails, of 50 checked."],
  [{ status: "passed", failed: 1 }, "1 of 50 rows fails, which is within the share allowed."],
  [{ status: "passed", failed: 0, checked: 0 }, "No row is checked."],
  [{ status: "failed", failed: 2, type: "query" }, "The query returns 2 rows."],
])("a trial with %j is told as “%s”", (outcome, told) => {
  expect(describeTrial({ type: "minValue", checked: 50, ...outcome })).toBe(told);
});

test("an explanation does not repeat the rule's sentence", () => {
  const told = ["There must be 5 rows, but there are 4.", "No column “n”."];
  expect(told.map((text) => withoutDemand(text, "There must be 5 rows."))).toEqual([
    "In this file, there are 4.",
    told[1],
  ]);
});
