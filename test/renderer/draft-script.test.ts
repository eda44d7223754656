import { expect, test } from "vitest";
import { calledScript, withEditedScript } from "../../renderer/features/rules/draft-script.ts";
import { starterScript } from "../../shared/workspace/drafts.ts";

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
