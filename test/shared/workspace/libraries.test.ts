import { expect, test } from "vitest";
import { RuleGroup } from "../../../shared/rules/library.ts";
import { groupUseOf } from "../../../shared/workspace/libraries.ts";

test("a group is applied with columns only for the placeholders of its ticked rules", () => {
  const group = RuleGroup.parse({
    name: "Money",
    placeholders: { net: "decimal", tax: "decimal" },
    rules: ["net", "tax"].map((name) => ({ name, type: "minValue", columns: [name], value: 0 })),
  });
  const map = new Map([
    ["net", "total"],
    ["tax", ""],
    ["gone", "old"],
  ]);
  const ticking = (...ids: string[]) => groupUseOf("Shared", group, { map, ids, prefix: " " });
  expect(ticking("net", "tax").isMapped).toBe(false);
  expect(ticking("net")).toEqual({
    use: { file: "Shared.library.json", group: "Money", map: { net: "total" }, except: ["tax"] },
    needed: [{ name: "net", type: "decimal" }],
    isMapped: true,
  });
});
