import { expect, test, vi } from "vitest";
import { History } from "../../../shared/history/history.ts";
import { Transaction } from "../../../shared/history/transaction.ts";
import { checkFile, csv, times } from "../../support/check.ts";
import { scattered, withCells } from "../../support/columns.ts";

// The samples of 0.1.0 hold no finding that has since changed its kind or been split, so this table has some.

const PLACES = "Ashby Brill Corfe Dent Elham Frome Goole Hythe Ince Jarrow Kelso Looe".split(" ");
const ROWS = withCells(
  times(2400, (at) => [
    ...[`T-${5000 + at}`, 100 + scattered(at), ["Boston", "Denver", "Salem"][at % 3], `c${at}@example.org`],
    ...[`AB-${2000 + at}`, `D-${10 + (at % 12)}`, PLACES[at % 12], 40.25 + scattered(at, 53) / 2],
  ]),
  [901, 0, "T-5004"],
  [4, 1, "#REF!"],
  [51, 1, "#DIV/0!"],
  [6, 2, "BOSTON"],
  [7, 2, "Bostn"],
  [8, 3, "a.example.org"],
  [10, 4, "AB_2001"],
  [13, 6, "Kelso"],
  [21, 7, 65_000.5],
  [22, 7, 600.5],
);

/** What 0.1.0 stored when each of its findings on these values was accepted. Never work the marks out again. */
const ACCEPTED = [
  { layer: "dupes", kind: "key", columns: ["id"], marks: ["idn7z88bab"] },
  { layer: "patterns", kind: "pattern", columns: ["place"], marks: ["gu05xgen63"] },
  { layer: "values", kind: "placeholder", columns: ["net"], marks: ["605w8fs3r6", "c7glw742cv"] },
  { layer: "values", kind: "variant", columns: ["town"], marks: ["10617dysa9", "15tq14846l"] },
  { layer: "outliers", kind: "numeric", columns: ["size"], marks: ["anzbs3xu5a", "dv3rm1jhp0"] },
  { layer: "shapes", kind: "shape", columns: ["mail"], marks: ["66mr6itehg"] },
  { layer: "shapes", kind: "shape", columns: ["code"], marks: ["4yh918xu1g"] },
].map((decision, at) => ({ ...decision, id: `d${at}`, run: "0", finding: `f${at}`, status: "accepted" }));

async function statusesIn(names: string[], rows = ROWS) {
  const history = new History(new Transaction());
  vi.spyOn(history, "decisions").mockResolvedValue(ACCEPTED);
  const { findings } = await checkFile(csv("id,net,town,mail,code,depot_code,place,size", ...rows), {
    history,
  });
  return findings
    .filter(({ columns }) => names.includes(columns[0]))
    .map(({ kind, columns, status }) => `${columns} ${kind} ${status}`)
    .sort();
}

test("what 0.1.0 accepted stays so under a new kind, and in both parts of a split finding", async () => {
  expect(await statusesIn(["id", "net", "town", "place", "size"])).toEqual([
    "id key accepted",
    "net damaged accepted",
    "place pattern accepted",
    ...times(2, () => "size numeric accepted"),
    ...times(2, () => "town variant accepted"),
  ]);
});

test("its acceptances do not cover other values", async () => {
  expect(await statusesIn(["net"], withCells(ROWS, [4, 1, "#NUM!"]))).toEqual([
    "net damaged accepted",
    "net damaged open",
  ]);
});

test("a rare shape that 0.1.0 accepted is not reopened by the values layer", async () => {
  expect(await statusesIn(["mail", "code"])).toEqual(["code shape accepted", "mail shape accepted"]);
});
