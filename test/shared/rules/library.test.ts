import { describe, expect, test } from "vitest";
import { placeholdersOf, RuleGroup } from "../../../shared/rules/library.ts";
import { checkRules } from "../../support/rules.ts";
import { newWindow } from "../../support/workbench.ts";

const GROUP = {
  name: "Contact",
  placeholders: { email: "text", age: "decimal" },
  scripts: [
    {
      code: "const isAdult = (age) => age >= 18;",
      functions: [{ name: "isAdult", parameters: [{ name: "age", type: "decimal" }], returns: "boolean" }],
    },
  ],
  rules: [
    { name: "Has email", type: "containsEmail", columns: ["email"] },
    { name: "Adult", type: "satisfiesExpression", expression: "isAdult(age)", filter: "email <> 'email'" },
  ],
};
const PEOPLE = { "E-mail": ["ann@example.org", "email", "cy@example.org"], years: [30, 12, 17] };
const MAP = { email: "E-mail", age: "years" };

async function applied(uses, rules = []) {
  const libraries = uses.map((use) => ({ file: "rules.json", group: "Contact", map: MAP, ...use }));
  const files = { "rules.json": { version: 1, groups: [GROUP] } };
  return (await checkRules(PEOPLE, rules, { plan: { libraries }, files })).outcomes;
}

test("placeholders stand for columns in lists, expressions and filters, but not in strings", async () => {
  expect(await applied([{}])).toMatchObject([
    { name: "Contact: Has email", flagged: [2], finding: { columns: ["E-mail"] } },
    { name: "Contact: Adult", flagged: [3] },
  ]);
});

test("each use of a group has its own name, and needs only the placeholders of its chosen rules", async () => {
  const use = { rules: ["Has email"], map: { email: "E-mail" } };
  const names = (await applied([use, use, { ...use, as: "Billing" }])).map(({ name }) => name);
  expect(names).toEqual(["Contact: Has email", "Contact (2): Has email", "Billing: Has email"]);
});

test("a group's functions serve the plan's own rules", async () => {
  const [planRule] = await applied(
    [{}],
    [{ type: "userDefinedFunction", columns: ["years"], function: "isAdult" }],
  );
  expect(planRule.flagged).toEqual([2, 3]);
});

test.each([
  [{ email: "years", age: "years" }, ["failed", "failed"]],
  [{ email: "E-mail", age: "E-mail" }, ["failed", "error"]],
  [{ email: "E-mail", age: "gone" }, ["failed", "error"]],
])("any column fits text, and an unfit one stops only its own rules: %j", async (map, statuses) => {
  expect((await applied([{ map }])).map(({ status }) => status)).toEqual(statuses);
});

test.each([
  [{ file: "gone.json" }, "gone.json"],
  [{ group: "Sales" }, "no group “Sales”"],
  [{ rules: ["Has phone"] }, "no rule “Has phone”"],
  [{ map: { ...MAP, phone: "years" } }, "no placeholder “phone”"],
  [{ map: { email: "E-mail" } }, "needs a column for “age”"],
])("%j is a mistake in the plan", async (use, message) => {
  await expect(applied([use])).rejects.toThrow(message);
});

describe("copying a rule", () => {
  const from = RuleGroup.parse(GROUP);

  /** The group that the rules of these ids were copied to. */
  async function withCopies(group, ...ids) {
    const { workspace, execute } = newWindow();
    const library = "People";
    await execute({ type: "importLibrary", name: library, groups: [from, RuleGroup.parse({ name: "New" })] });
    const places = { from: { library, group: from.name }, to: { library, group } };
    for (const id of ids) await execute({ type: "copyRule", ...places, id, columns: placeholdersOf(from) });
    return (await workspace.libraries.get(library)).groups.find(({ name }) => name === group);
  }

  test("brings the placeholders and scripts that it uses", async () => {
    const { placeholders, scripts } = await withCopies("New", "Has email");
    expect([placeholders, scripts]).toEqual([{ email: "text" }, []]);
    expect(await withCopies("New", "Adult")).toEqual({ ...from, name: "New", rules: [from.rules[1]] });
  });

  test("numbers the copies of a name that is taken", async () => {
    const { rules, placeholders, scripts } = await withCopies("Contact", "Adult", "Adult");
    expect(rules.map(({ name }) => name)).toEqual(["Has email", "Adult", "Adult 2", "Adult 3"]);
    expect([placeholders, scripts]).toEqual([from.placeholders, from.scripts]);
  });
});
