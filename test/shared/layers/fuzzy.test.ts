import { describe, expect, test } from "vitest";
import { checkFile, only, times } from "../../support/check.ts";
import { day, seeded } from "../../support/deliveries.ts";
import { columnsOf, nameOf, people, pick } from "../../support/people.ts";
import { tableOf } from "../../support/rules.ts";

const PEOPLE = people(400);
const mistyped = (text) => text.slice(0, 3) + text.slice(4);

async function groupsIn(records, dupes = true) {
  const { findings } = await checkFile(tableOf(columnsOf(records)), { plan: only({ dupes }) });
  return findings.flatMap(({ groups }) => groups);
}
const fuzzy = (columns, score?) => [{ columns, match: "fuzzy", score }];

describe.each([
  ["in auto", true],
  ["on chosen columns", fuzzy(Object.keys(PEOPLE[0]))],
])("%s", (_, dupes) => {
  const SLIPS = [
    ({ last }) => ({ last: mistyped(last) }),
    ({ first }) => ({ first: mistyped(first), born: null }),
    ({ first, last }) => ({ first: last, last: first }),
    ({ last, street }) => ({ last: mistyped(last), street: street.replace("Road", "Rd") }),
  ];
  const COPIES = times(20, (at) => ({ ...PEOPLE[at], ...SLIPS[at % 4](PEOPLE[at]) }));
  const PAIRS = times(20, (at) => [at + 1, at + 401]);

  test("stays silent on strangers", async () => {
    expect(await groupsIn(PEOPLE, dupes)).toEqual([]);
  });

  test("forgives typos, and missing and swapped fields", async () => {
    expect(await groupsIn([...PEOPLE, ...COPIES], dupes)).toEqual(
      expect.arrayContaining(PAIRS.filter((_, at) => at % 4 < 3)),
    );
  });

  test("forgives a typo beside an abbreviation", async () => {
    expect(await groupsIn([...PEOPLE, ...COPIES], dupes)).toEqual(PAIRS);
  });

  test("keeps relatives at one address apart", async () => {
    const relatives = people(60, 2).map(({ first, born }, at) => ({ ...PEOPLE[100 + at], first, born }));
    expect(await groupsIn([...PEOPLE, ...COPIES, ...relatives], dupes)).toEqual(PAIRS);
  });
});

test("auto does not take a customer's orders for duplicates", async () => {
  const random = seeded(1);
  const orders = times(600, (at) => ({
    ...pick(PEOPLE.slice(0, 80), random),
    day: day(at % 90),
    total: at + 0.5,
  }));
  expect(await groupsIn(orders)).toEqual([]);
});

test.each([
  ["customers who come back once are not matched", (at) => at % 400, false],
  ["namesakes with other accounts are matched", (at) => at, true],
])("in auto, %s", async (_, accountOf, isMatched) => {
  const rows = times(800, (at) => ({
    ...PEOPLE[at % 400],
    account: `C${10_000 + 7 * accountOf(at)}`,
    day: day(at % 90),
    total: at + 0.5,
  }));
  const { report } = await checkFile(tableOf(columnsOf(rows)), { plan: only({ dupes: true }) });
  const { message } = report.layers.find(({ layer }) => layer === "dupes");
  expect(message.includes("near matches")).toBe(isMatched);
});

test.each([undefined, 80])("one column of ten rows is enough, with a score of %s", async (score) => {
  const names =
    "John Doe,Mary Major,Johnny Doe,Ali Khan,Johhnn Doe,Eva Lind,Tom Baker,Sue Park,Ian Frost,Lea Wolf";
  const records = names.split(",").map((name) => ({ name }));
  expect(await groupsIn(records, fuzzy(["name"], score))).toEqual([[1, 3, 5]]);
});

test("a score of 100 takes only exact matches", async () => {
  const records = ["John Doe", "JOHN DOE", "Jon Doe"].map((name) => ({ name }));
  expect(await groupsIn(records, fuzzy(["name"], 100))).toEqual([[1, 2]]);
});

test("rows that lead from one stranger to another, a field at a time, do not chain them together", async () => {
  const [one, other] = PEOPLE;
  const steps = times(4, (at) => ({ ...one, ...Object.fromEntries(Object.entries(other).slice(0, at + 1)) }));
  const groups = await groupsIn([...PEOPLE, ...steps], fuzzy(Object.keys(one)));
  expect(groups.flat()).toEqual(expect.arrayContaining([1, 2]));
  expect(groups.filter((rows) => rows.includes(1) && rows.includes(2))).toEqual([]);
});

test("a value that nearly every row has neither links strangers nor hides a duplicate", async () => {
  const random = seeded(3);
  const smiths = people(5000).map((person) => ({
    ...person,
    first: nameOf(4, random),
    last: "Smith",
    city: "Oslo",
  }));
  const copy = { ...smiths[0], first: mistyped(smiths[0].first) };
  expect(await groupsIn([...smiths, ...people(50, 2), copy], fuzzy(Object.keys(copy)))).toEqual([[1, 5051]]);
});
