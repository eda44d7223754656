import { expect, test } from "vitest";
import {
  findingListOf,
  folded,
  groupShowing,
  headingWithoutFinding,
} from "../../../shared/workspace/finding-list.ts";

const finding = (id: string, more = {}) => ({ id, layer: "values", status: "open", ...more });
const idsOf = (findings) => findings.map(({ id }) => id).join("");
const FINDINGS = [
  ...[..."abcd"].map((id) => finding(id)),
  finding("n", { standing: "note" }),
  finding("x", { status: "accepted", layer: "shapes" }),
];
const listOf = (choices) => findingListOf(FINDINGS, { group: "Open", layer: "", picked: [], ...choices });

test.each([
  ["b", "c"],
  ["ac", "b"],
  ["cd", "b"],
  ["abcd", ""],
])("once %s is accepted, “%s” is selected, and never a note", (picked, next) => {
  expect(listOf({ picked: [...picked] }).pickedAfter("accepted")).toEqual([...next]);
});

test("a finding that stays in the list stays selected", () => {
  expect(listOf({ group: "All", picked: ["b"] }).pickedAfter("accepted")).toEqual(["b"]);
});

test("notes are listed as open, but not counted", () => {
  const { listed, selected, counts } = listOf({});
  expect([idsOf(listed), idsOf(selected)]).toEqual(["abcdn", "a"]);
  expect(Object.fromEntries(counts)).toEqual({ Open: 4, Accepted: 1, Resolved: 0, All: 6 });
});

test("a chosen layer that has no findings any more gives way to all", () => {
  expect(idsOf(listOf({ group: "All", layer: "shapes" }).listed)).toBe("x");
  expect(listOf({ layer: "dupes" })).toMatchObject({ layer: "", listed: { length: 5 } });
});

test("a link to an accepted finding shows all", () => {
  expect([groupShowing(FINDINGS, ["x"]), groupShowing(FINDINGS, ["a"])]).toEqual(["All", "Open"]);
});

test("housekeeping is folded away only if there is much of it, and something else", () => {
  const chores = [..."hij"].map((id) => finding(id, { standing: "housekeeping" }));
  const lists = [[finding("a"), ...chores], [finding("a"), ...chores.slice(1)], chores];
  expect(lists.map((findings) => idsOf(folded(findings).first))).toEqual(["a", "aij", "hij"]);
});

test.each([
  [{}, "No problems found"],
  [{ rules: [{ status: "error" }] }, "Not everything could be checked"],
  [{ previous: { isRevised: true, gone: [finding("a")] } }, "Everything was mended"],
  [{ findings: [finding("x", { status: "accepted" })] }, "Nothing left to review"],
])("a run with %j is headed “%s”", (report, heading) => {
  expect(headingWithoutFinding({ layers: [], rules: [], findings: [], ...report })).toBe(heading);
});
