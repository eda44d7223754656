import { expect, test } from "vitest";
import { suggestedSteps } from "../../../shared/check/fix.ts";
import { similarValues } from "../../../shared/fixes/clusters.ts";
import { stepsFor } from "../../../shared/fixes/suggested.ts";
import { checkFile, csv, times } from "../../support/check.ts";
import { fixFile } from "../../support/fix.ts";

const tableOf = async (text: string) => (await fixFile(text, [])).fixed.source;
const towns = (...odd: string[]) =>
  csv(
    "id,town",
    ...[...odd, ...times(90, (at) => ["Boston", "Denver", "Austin"][at % 3])].map(
      (town, at) => `A-${100 + at},${town}`,
    ),
  );

test("a value that is wrong everywhere is replaced, and one that is wrong in its row is edited first", async () => {
  const steps = stepsFor(await tableOf(towns("Bostn", "Bostn")), [
    { column: "town", from: "Bostn", to: "Boston", rows: [0, 1] },
    { column: "town", from: "Denver", to: "Austin", rows: [3] },
  ]);
  expect(steps).toEqual([
    { type: "edit", key: { id: "A-103" }, column: "town", from: "Denver", to: "Austin" },
    { type: "replace", column: "town", values: { Bostn: "Boston" } },
  ]);
});

test("without a key, two edits of one row find it in another order of the rows", async () => {
  const rows = ["a,x,p", "a,y,p", "b,x,p", "b,y,q"];
  const steps = stepsFor(await tableOf(csv("k,l,m", ...rows)), [
    { column: "l", from: "y", to: "z", rows: [3] },
    { column: "m", from: "q", to: "r", rows: [3], isOfRow: true },
  ]);
  const { save } = await fixFile(csv("k,l,m", ...rows.toReversed()), steps);
  expect((await save()).text).toBe(csv("k,l,m", "b,z,r", "b,x,p", "a,y,p", "a,x,p"));
});

test("only suggestions of the grade or better become steps", async () => {
  const text = towns("BOSTON", "Bostn");
  const checked = await checkFile(text);
  const fixedBy = async (grade: "safe" | "likely") =>
    (await fixFile(text, suggestedSteps(checked, grade))).cells("town").slice(0, 2);
  expect(await fixedBy("safe")).toEqual(["Boston", "Bostn"]);
  expect(await fixedBy("likely")).toEqual(["Boston", "Boston"]);
});

test("clusters spellings, the commonest first, and keeps different numbers apart", async () => {
  const names = [
    "ltd. ACME",
    "Acme Ltd",
    "Acme Ltd",
    "Northwind",
    "Northwynd",
    "Terminal 1",
    "Terminal 2",
    "-",
    "?",
  ];
  const { columns } = await tableOf(csv("id,name", ...names.map((name, at) => [at, name])));
  const clusters = (method: "words" | "spelling") =>
    similarValues(columns[1], method).map((cluster) => cluster.map(({ text }) => text));
  expect(clusters("words")).toEqual([["Acme Ltd", "ltd. ACME"]]);
  expect(clusters("spelling")).toEqual([
    ["Acme Ltd", "ltd. ACME"],
    ["Northwind", "Northwynd"],
  ]);
});
