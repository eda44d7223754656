import fc from "fast-check";
import { expect, test } from "vitest";
import { type CompareOptions, compareTables, hasDifferences } from "../../../shared/changes/compare.ts";
import { open } from "../../../shared/check/services.ts";
import { parsePlan } from "../../../shared/plan/plan.ts";
import { csv, fileOf, servicesOf } from "../../support/check.ts";

async function compare(old: string, now: string, options: CompareOptions = { key: ["id"] }, plan = {}) {
  const tableOf = async (text: string) => (await open(fileOf(text), parsePlan(plan), servicesOf())).table;
  return compareTables(await tableOf(old), await tableOf(now), options);
}

type Row = (string | null)[];
const NAMES = ["shop", "item", "amount", "note"];
const AMOUNT = NAMES.indexOf("amount");
const meaning = (row: Row, at: number) =>
  row[at] !== null && at === AMOUNT ? Number(row[at]) : (row[at]?.trim() ?? null);

/** Row by row and key by key, with the first `parts` columns as the key. */
function naively(old: Row[], now: Row[], parts: number) {
  const meanings = (row: Row) => NAMES.map((_, at) => meaning(row, at));
  const keyOf = (row: Row) => {
    const key = meanings(row).slice(0, parts);
    return key.includes(null) ? "" : key.join("|");
  };
  const rows = { old: old.length, new: now.length, same: 0, changed: 0, added: 0, removed: 0, ambiguous: 0 };
  const changedCells = NAMES.map(() => 0);
  for (const key of new Set([...old, ...now].map(keyOf))) {
    const [before, after] = [old, now].map((side) => side.filter((row) => keyOf(row) === key).map(meanings));
    if (key !== "" && before.length === 1 && after.length === 1) {
      const differing = [...NAMES.keys()].filter((at) => before[0][at] !== after[0][at]);
      for (const at of differing) changedCells[at]++;
      rows[differing.length > 0 ? "changed" : "same"]++;
      continue;
    }
    let unpaired = 0;
    for (const row of after) {
      const place = before.findIndex((other) => other.every((cell, at) => cell === row[at]));
      if (place < 0) unpaired++;
      else rows.same += before.splice(place, 1).length;
    }
    if (parts > 0 && before.length > 0 && unpaired > 0) rows.ambiguous += before.length + unpaired;
    else {
      rows.added += unpaired;
      rows.removed += before.length;
    }
  }
  return { rows, columns: NAMES.map((name, at) => ({ name, changed: changedCells[at] })).slice(parts) };
}

test("agrees with a naive comparison, with repeated and missing keys", async () => {
  const row = fc.tuple(
    fc.constantFrom("a", " a", "A", "b1", "b1 ", "c", "d", "e", null),
    fc.constantFrom("7", "07", "8", null),
    fc.constantFrom("1.5", "1.50", "2", "2.0", "-3", null),
    fc.constantFrom("x", "x ", "y"),
  );
  const rows = fc.array(row, { maxLength: 7 });
  const types = NAMES.map((name, at) => [name, { type: at === AMOUNT ? "decimal" : "text" }]);
  const plan = { read: { headerRow: 1, delimiter: ",", strict: true }, columns: Object.fromEntries(types) };
  const seen = new Set<string>();
  await fc.assert(
    fc.asyncProperty(rows, rows, rows, fc.nat(2), async (shared, onlyOld, onlyNew, parts) => {
      const [old, now] = [[...shared, ...onlyOld], [...onlyNew, ...shared].reverse()];
      const key = NAMES.slice(0, parts);
      const { changes } = await compare(csv(NAMES, ...old), csv(NAMES, ...now), { key }, plan);
      expect(changes).toMatchObject(naively(old, now, parts));
      for (const [outcome, count] of Object.entries(changes.rows)) if (count > 0) seen.add(outcome);
    }),
    { seed: 1, numRuns: 100 },
  );
  expect([...seen]).toEqual(expect.arrayContaining(["same", "changed", "added", "removed", "ambiguous"]));
});

test.each([
  ["1.0", "1.00", "rewritten"],
  ["2026-03-25", "25.03.2026", "rewritten"],
  ["Oslo", " Oslo ", "rewritten"],
  ["Oslo", "OSLO", "changed"],
  ["007", "7", "changed"],
  ["123456789012345678", "123456789012345679", "changed"],
])("%j to %j is %s", async (was, is, verdict) => {
  const { changes } = await compare(csv("id,v", [1, was]), csv("id,v", [1, is]));
  expect(changes.columns).toEqual([{ name: "v", changed: 0, rewritten: 0, [verdict]: 1 }]);
  expect(hasDifferences(changes)).toBe(verdict === "changed");
});

test("the tolerance is inclusive, in decimals", async () => {
  const [old, now] = [csv("id,v", "1,1.10", "2,1.10"), csv("id,v", "1,1.11", "2,1.12")];
  const { changes } = await compare(old, now, { key: ["id"], tolerance: 0.01 });
  expect(changes.columns).toEqual([{ name: "v", changed: 1, rewritten: 0 }]);
});

test("a renamed column is a difference, and another order is none", async () => {
  const old = csv("id,city,size", "1,Oslo,4", "2,Lima,9");
  const renamed = (await compare(old, old.replace("city", "town"))).changes;
  expect(renamed.schema).toMatchObject({ added: [], removed: [], renamed: [{ from: "city", to: "town" }] });
  const moved = (await compare(old, csv("id,size,city", "2,9,Lima", "1,4,Oslo"))).changes;
  expect(moved.schema.reordered).toBe(true);
  expect([renamed, moved].map(hasDifferences)).toEqual([true, false]);
});

test.each([
  ["$12.50", "€12.50", "changed"],
  ["12.50 EUR", "12.50 USD", "changed"],
  ["12.50 USD", "12.50 CAD", "changed"],
  ["0.5", "0.5%", "changed"],
  ["12.50", "$12.50", "rewritten"],
  ["12.50 EUR", "€12.5", "rewritten"],
])("%s to %s is %s, with a tolerance and without a key too", async (was, is, outcome) => {
  const [old, now] = [was, is].map((amount) => csv("id,amount", [1, amount], [2, amount]));
  for (const tolerance of [0, 1]) {
    const { changes } = await compare(old, now, { key: ["id"], tolerance });
    expect(changes.columns).toMatchObject([{ name: "amount", [outcome]: 2 }]);
  }
  const { changes } = await compare(csv("amount", [was], [was]), csv("amount", [is], [is]), {});
  expect(changes.rows.same).toBe(outcome === "changed" ? 0 : 2);
});

const STAFF = ["Ann", "Bo", "Cy", "Di", "Ed"].flatMap((first) =>
  ["Berg", "Dahl", "Holm", "Lund", "Moen", "Vik"].map((last) => `${first} ${last}`),
);

test("an amount that happens to be unique gives way to a key that pairs the rows", async () => {
  const paid = (rise: number) =>
    csv("name,salary", ...STAFF.map((name, at) => [name, 30_000 + 1700 * at + (at < 4 ? rise : 0)]));
  expect((await compare(paid(0), paid(100), {})).changes).toMatchObject({
    key: ["name"],
    rows: { changed: 4, added: 0, removed: 0 },
  });
});

test("so does a running number that closed up behind a removed row, but not one that held", async () => {
  const listed = (names: string[]) =>
    csv("No,name,mail", ...names.map((name, at) => [at + 1, name, `${name.replace(" ", ".")}@shop.example`]));
  const keyAfter = async (names: string[]) => (await compare(listed(STAFF), listed(names), {})).changes.key;
  expect(await keyAfter(STAFF.toSpliced(2, 1))).toEqual(["name"]);
  expect(await keyAfter(STAFF.with(2, "Ann Holme"))).toEqual(["No"]);
  expect(await keyAfter(STAFF.slice(0, -1))).toEqual(["No"]);
});
