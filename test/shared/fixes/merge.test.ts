import fc from "fast-check";
import { expect, test } from "vitest";
import { mergeFor } from "../../../shared/workspace/step-drafts.ts";
import { checkFile, csv } from "../../support/check.ts";
import { fixFile } from "../../support/fix.ts";
import { people } from "../../support/people.ts";

test.each([
  ["first", "9"],
  ["commonest", "10"],
  ["longest", "8.25"],
  ["highest", "10"],
  ["lowest", "8.25"],
  ["join", "9; 10; 8.25"],
] as const)("keeps the %s value, and never a blank", async (policy, expected) => {
  const { cells, rows } = await fixFile(csv("k,x", "a,", "b,1", "a,9", "a,10", "a,8.25", "a,10"), [
    { type: "merge", columns: ["k"], keep: { x: policy } },
  ]);
  expect([cells("x"), rows]).toEqual([[expected, "1"], { in: 6, out: 2, merged: 4, removed: 0 }]);
});

test("does not merge rows for having no key", async () => {
  const { rows } = await fixFile(csv("k,x", ",1", ",2", "a,3"), [{ type: "merge", columns: ["k"] }]);
  expect(rows.merged).toBe(0);
});

test("a word for no value neither makes rows the same nor wins over a value", async () => {
  const table = csv("k,x", "unknown,1", "unknown,2", "a,tbd", "a,3", "b,tbd", "b,");
  const { cells } = await fixFile(table, [{ type: "merge", columns: ["k"] }]);
  expect(cells("x")).toEqual(["1", "2", "3", "tbd"]);
});

test("decisions hold in any order of the rows", async () => {
  const rows = ["a,Ann Lee", "b,Ann Lee", "c,Bob Roy", "d,Robert Roy", "e,Cy Orr", "f,Cy Orr", "g,Di Poe"];
  const step = {
    type: "merge" as const,
    columns: ["name"],
    keep: { id: "join" as const },
    same: [
      [{ id: "c" }, { id: "d" }],
      [{ id: "g" }, { id: "gone" }],
    ],
    different: [[{ id: "a" }, { id: "b" }]],
  };
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(rows, { minLength: rows.length }), async (shuffled) => {
      const { cells } = await fixFile(csv("id,name", ...shuffled), [step]);
      const groups = cells("id").map((ids) => ids?.split("; ").sort().join(""));
      expect(groups.sort()).toEqual(["a", "b", "cd", "ef", "g"]);
    }),
    { seed: 1, numRuns: 25 },
  );
});

test("rows that are different do not meet through a third", async () => {
  const { cells } = await fixFile(csv("id,name", "a,Ann", "b,Ann", "c,Ann"), [
    { type: "merge", columns: ["name"], keep: { id: "join" }, different: [[{ id: "b" }, { id: "c" }]] },
  ]);
  expect(cells("id")).toEqual(["a; b", "c"]);
});

test("a fuzzy merge counts the groups that nobody has decided on", async () => {
  const table = csv(
    "id,name,street",
    "a,Margaret Thornbury,12 Willow Lane",
    "b,Margaret Thornbery,12 Willow Lane",
    "c,Oskar Lindqvist,7 Harbour Road",
    "d,Priya Raman,301 Station Street",
  );
  const step = { type: "merge" as const, columns: ["name", "street"], match: "fuzzy" as const, score: 70 };
  expect((await fixFile(table, [step])).notes.join()).toContain("1 group was merged");
  expect((await fixFile(table, [{ ...step, same: [[{ id: "a" }, { id: "b" }]] }])).notes).toEqual([]);
});

test("the merge for a finding takes out what the finding shows, and not alike rows with other amounts", async () => {
  const PEOPLE = people(400).map((person, at) => ({ ...person, fee: at + 0.5 }));
  const slipped = (person) => ({ ...person, last: person.last.slice(0, 3) + person.last.slice(4) });
  const records = [
    ...PEOPLE,
    ...PEOPLE.slice(0, 3).map(slipped),
    ...PEOPLE.slice(3, 9).map((person) => ({ ...slipped(person), fee: 999.5 })),
  ];
  const text = csv(Object.keys(records[0]), ...records.map(Object.values));
  const { report, finding } = await checkFile(text);
  const step = mergeFor(report, finding("fuzzy"));
  expect([finding("fuzzy").rows, (await fixFile(text, [step])).rows.merged]).toEqual([6, 3]);
  expect((await fixFile(text, [{ ...step, cautious: false }])).rows.merged).toBe(9);
});
