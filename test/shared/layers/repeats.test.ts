import { expect, test } from "vitest";
import { seededRandom } from "../../../shared/basics/hash.ts";
import { checkFile, csv, only, times } from "../../support/check.ts";

const day = (offset: number) => new Date(Date.UTC(2024, 0, 1 + offset)).toISOString().slice(0, 10);

async function findingsIn(keys: unknown[]) {
  const table = csv("key,level", ...keys.map((key, at) => [key, (3 + at * 0.17).toFixed(2)]));
  return (await checkFile(table, { plan: only({ dupes: true }) })).findings;
}

test("flags a date that stands twice in a daily series", async () => {
  expect(await findingsIn([...times(40, day), day(9)])).toMatchObject([
    { kind: "key", columns: ["key"], flagged: [10, 41], groups: [[10, 41]] },
  ]);
});

test.each([
  ["in a series of under thirty days", [...times(29, day), day(9)]],
  ["among dates that skip most days", [...times(40, (at) => day(9 * at)), day(9)]],
  ["five times where many dates recur", [...times(40, day), ...times(10, day), day(9), day(9), day(9)]],
])("lets a date repeat %s", async (_, dates) => {
  expect(await findingsIn(dates)).toEqual([]);
});

const TICKETS = times(100, (at) => `TK-${4000 + at}`);

test("where several ids are shared, only one in five rows or more is a fault", async () => {
  const shared = [...TICKETS, ...TICKETS.slice(0, 6)];
  expect(await findingsIn(shared)).toEqual([]);
  expect(await findingsIn([...shared, ...times(3, () => TICKETS[0])])).toMatchObject([
    { kind: "key", flagged: [1, 101, 107, 108, 109] },
  ]);
});

test("a column that many rows lack may be shared by two, unless it is named as an id", async () => {
  const withGaps = [...TICKETS, TICKETS[0], ...times(10, () => null)];
  const findingsUnder = async (name: string, cells: unknown[]) => {
    const table = csv(`${name},level`, ...cells.map((cell, at) => [cell, (3 + at / 4).toFixed(2)]));
    return (await checkFile(table, { plan: only({ dupes: true }) })).findings;
  };
  const repeated = [{ kind: "key", flagged: [1, 101] }];
  expect(await findingsUnder("ticket", [...TICKETS, TICKETS[0]])).toMatchObject(repeated);
  expect(await findingsUnder("ticket", withGaps)).toEqual([]);
  expect(await findingsUnder("key", withGaps)).toMatchObject(repeated);
});

test("two rows may have the same coordinates", async () => {
  const places = times(100, (at) => `51.${1000 + at * 7} 4.${2000 + at * 13}`);
  expect(await findingsIn([...places, places[0]])).toEqual([]);
});

test("without an id, a repeated row is a fault only where chance would not give it", async () => {
  const repeating = async (width: number) => {
    const rows = times(50, (at) => times(width, (column) => ((at * (column + 1.37)) % 97).toFixed(2)));
    const table = csv(
      times(width, (column) => `probe${column}`),
      ...rows,
      rows[0],
    );
    return (await checkFile(table, { plan: only({ dupes: true }) })).findings;
  };
  expect(await repeating(4)).toMatchObject([{ kind: "exact", flagged: [1, 51] }]);
  expect(await repeating(2)).toEqual([]);
});

test("answers that coincide by chance are no copies, in whatever case they are typed", async () => {
  const random = seededRandom(7);
  const pick = (choices) => choices[Math.floor(choices.length * random())];
  const answer = () => {
    const word = pick(["red", "green", "blue", "black", "white", "brown"]);
    return pick([word, word.toUpperCase(), word[0].toUpperCase() + word.slice(1)]);
  };
  const table = csv("qa,qb,qc,qd,qe", ...times(400, () => times(5, answer)));
  expect((await checkFile(table, { plan: only({ dupes: true }) })).findings).toEqual([]);
});
