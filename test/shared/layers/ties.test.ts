import { expect, test } from "vitest";
import { checkFile, csv, only, times } from "../../support/check.ts";

const day = (offset: number) => new Date(Date.UTC(2024, 0, 1 + offset)).toISOString().slice(0, 10);

const TOWNS = "Ashby Brill Corfe Dent Elham Frome Goole Hythe Ince Jarrow Kelso Looe".split(" ");

async function findingsIn(rows: unknown[][], header = "depot,town", patterns: unknown = true) {
  return (await checkFile(csv(header, ...rows), { plan: only({ patterns }) })).findings;
}

/** Twelve depots with twenty rows each, in turns. Each has its town, unless another is given for a turn. */
const deliveries = (townOf: (depot: number, turn: number) => string | null | undefined) =>
  times(240, (at) => {
    const [depot, turn] = [at % 12, Math.floor(at / 12)];
    const town = townOf(depot, turn);
    return [`D-${10 + depot}`, town === undefined ? TOWNS[depot] : town];
  });

const flaggedIn = async (rows: unknown[][]) =>
  (await findingsIn(rows)).flatMap(({ flagged }) => flagged).sort((a, b) => a - b);

test("a tie that is broken in a fifth of its rows holds if the breaks are scattered like errors", async () => {
  const rows = deliveries((depot, turn) => (turn < 4 ? TOWNS[(depot + turn + 1) % 12] : undefined));
  expect(await flaggedIn(rows)).toEqual(times(48, (at) => at + 1));
});

test("as many breaks are no errors where each group has a second value of its own", async () => {
  const rows = deliveries((depot, turn) => (turn < 4 ? TOWNS[(depot + 1) % 12] : undefined));
  expect(await flaggedIn(rows)).toEqual([]);
});

test("unknown towns are errors where they strike all groups alike, not where they crowd in a few", async () => {
  const strayingFor = (turnsOf: (depot: number) => number) =>
    deliveries((depot, turn) => (turn < turnsOf(depot) ? `${TOWNS[depot]} ${TOWNS[turn]}` : undefined));
  expect(await flaggedIn(strayingFor(() => 3))).toEqual(times(36, (at) => at + 1));
  expect(await flaggedIn(strayingFor((depot) => (depot < 3 ? 11 : 1)))).toEqual([]);
});

/** Each depot serves the next one's town in so many turns. Row 229 has no town. */
const sharedTowns = (turns: number) =>
  deliveries((depot, turn) => {
    if (depot === 0 && turn === 19) return null;
    return turn < turns ? TOWNS[(depot + 1) % 12] : undefined;
  });

test.each([2, 3])(
  "a tie with %i exceptions in each group fills no gap, and lets them pass",
  async (turns) => {
    expect(await flaggedIn(sharedTowns(turns))).toEqual([]);
  },
);

test("a firm tie fills a gap with the usual value", async () => {
  expect(await findingsIn(sharedTowns(0))).toMatchObject([
    { kind: "pattern", columns: ["town"], flagged: [229], suggestions: ["Ashby"] },
  ]);
});

test("a group that is mostly blank is so by design", async () => {
  expect(await flaggedIn(deliveries((depot, turn) => (depot === 0 && turn < 15 ? null : undefined)))).toEqual(
    [],
  );
});

test("a column that is mostly blank is so by design", async () => {
  expect(await flaggedIn(deliveries((_, turn) => (turn < 12 ? null : undefined)))).toEqual([]);
});

test("a group with far more breaks than the others has two right values", async () => {
  const served = (turns: number) =>
    deliveries((depot, turn) => (depot === 0 && turn < turns ? "Brill" : undefined));
  expect(await flaggedIn(served(1))).toEqual([1]);
  expect(await flaggedIn(served(4))).toEqual([]);
});

/** Six days on which three depots have four rows each. */
const week = (townOf: (date: number, turn: number) => string) =>
  times(72, (at) => {
    const [date, depot, turn] = [Math.floor(at / 12), Math.floor(at / 4) % 3, at % 4];
    return [day(date), `D-${10 + depot}`, depot === 0 ? townOf(date, turn) : TOWNS[depot]];
  });
const lookingBack = (rows: unknown[][], lookback: number) =>
  findingsIn(rows, "date,depot,town", [{ columns: ["town"], key: "depot", date: "date", lookback }]);

test("flags a whole day that differs from the days before it", async () => {
  const rows = week((date) => (date === 5 ? "Looe" : "Ashby"));
  expect(await lookingBack(rows, 3)).toMatchObject([
    { kind: "pattern", flagged: [61, 62, 63, 64], suggestions: times(4, () => "Ashby") },
  ]);
  expect(await lookingBack(rows, 0)).toEqual([]);
});

test("a changed value is usual once the lookback holds nothing else", async () => {
  expect(
    await lookingBack(
      week((date) => (date < 2 ? "Ashby" : "Looe")),
      1,
    ),
  ).toMatchObject([{ flagged: [25, 26, 27, 28] }]);
});

test("a lookback that is of two minds flags nothing", async () => {
  const rows = week((date, turn) => (turn < (date % 2 ? 1 : 2) ? "Looe" : "Ashby"));
  const findings = await lookingBack(rows, 2);
  expect(findings).toEqual([]);
});

/** Stays of a few nights, of which the first few end before they begin. */
const stays = (count: number, reversed: number) =>
  findingsIn(
    times(count, (at) => [day(10 * at), day(10 * at + (at < reversed ? -2 : 1 + (at % 5)))]),
    "arrived,left",
  );

test("dates are in order only if nearly all of many rows say so", async () => {
  expect(await stays(100, 1)).toMatchObject([{ columns: ["left"], flagged: [1] }]);
  expect(await stays(100, 5)).toEqual([]);
});

test("dates of different eras are not held to an order", async () => {
  const rows = times(100, (at) => [day(at), at === 0 ? day(-5) : day(4000 + ((at * 37) % 100))]);
  expect(await findingsIn(rows, "founded,audited")).toEqual([]);
});

test("a time on the very day of a bare date does not come before it", async () => {
  const rows = times(100, (at) => [`${day(10 * at)} 09:30`, day(10 * at + (at === 0 ? 0 : 2))]);
  expect(await findingsIn(rows, "ordered,sent")).toEqual([]);
});
