import { expect, test } from "vitest";
import { checkFile, csv, only, times } from "../../support/check.ts";
import { seeded } from "../../support/deliveries.ts";

const repeat = (count: number, cell: unknown) => times(count, () => cell);
const cycle = (count: number, ...cells: unknown[]) => times(count, (at) => cells[at % cells.length]);

async function findingsIn(cells: unknown[]) {
  const table = csv("row,value", ...cells.map((cell, at) => [at + 1, cell]));
  return (await checkFile(table, { plan: only({ values: true }) })).findings;
}

const PORTS = cycle(200, "Hamburg", "Antwerp", "Valencia", "Gdansk", "Oil");
const DROPPED_LETTERS = ["Hamurg", "Antwrp", "Valenia", "Gdask", "Hambrg"];
const rowsFrom = (first: number, count: number) => times(count, (at) => first + at);

test("takes a doubtful slip for one where five plain slips show the same habit", async () => {
  const [finding] = await findingsIn([...PORTS, ...DROPPED_LETTERS, "Oiil"]);
  expect(finding).toMatchObject({ kind: "variant", flagged: rowsFrom(201, 6) });
  expect(finding.suggestions.at(-1)).toBe("Oil");
});

test("lets a doubtful slip pass where only four plain slips show the habit", async () => {
  expect(await findingsIn([...PORTS, ...DROPPED_LETTERS.slice(1), "Oiil"])).toMatchObject([
    { flagged: rowsFrom(201, 4) },
  ]);
});

test("lets a doubtful slip pass that is commoner than the habit would make it", async () => {
  expect(await findingsIn([...PORTS, ...DROPPED_LETTERS, ...repeat(8, "Oiil")])).toMatchObject([
    { flagged: rowsFrom(201, 5) },
  ]);
});

test("a habit of wrong letters covers only the letter that is put in", async () => {
  const slips = ["Hamxurg", "Antxerp", "Valxncia", "Gdaxsk", "Hambxrg"];
  expect(await findingsIn([...PORTS, ...slips, "Oxl", "Owl"])).toMatchObject([{ flagged: rowsFrom(201, 6) }]);
});

test("a habit that is plain in one column counts in another", async () => {
  const slips = ["Hamburg", "Antwerp", "Valencia", "Gdansk"].flatMap((port) =>
    times(5, (at) => port.slice(0, at + 1) + port.slice(at + 2)),
  );
  const cargoFindings = async (ports: unknown[]) => {
    const rows = ports.map((port, at) => [port, at === 7 ? "Orre" : ["Ore", "Gas", "Tea"][at % 3]]);
    const { findings } = await checkFile(csv("port,cargo", ...rows), { plan: only({ values: true }) });
    return findings.filter(({ columns }) => columns.includes("cargo"));
  };
  expect(await cargoFindings([...PORTS, ...slips])).toMatchObject([{ flagged: [8], suggestions: ["Ore"] }]);
  expect(await cargoFindings([...PORTS, ...slips.slice(1)])).toEqual([]);
});

test("a plain slip in many rows counts only in a carelessly typed column", async () => {
  const recurring = [...PORTS, ...repeat(6, "Antwep")];
  expect(await findingsIn(recurring)).toEqual([]);
  expect(await findingsIn([...recurring, ...DROPPED_LETTERS])).toMatchObject([
    { flagged: rowsFrom(201, 11) },
  ]);
});

test("other capitals count in as many rows as would excuse a slip", async () => {
  expect(await findingsIn([...PORTS, ...repeat(6, "ANTWERP")])).toMatchObject([
    { kind: "variant", flagged: rowsFrom(201, 6) },
  ]);
});

test("swapped letters in a short value count only where the column is nearly constant", async () => {
  expect(await findingsIn([...repeat(60, "EUR"), "ERU"])).toMatchObject([
    { kind: "variant", flagged: [61], suggestions: ["EUR"] },
  ]);
  expect(await findingsIn([...cycle(60, "EUR", "CHF"), "ERU"])).toEqual([]);
});

test("two slips count in a long value only as part of a habit", async () => {
  const terms = cycle(90, "Free on board", "Cost and freight", "Ex works");
  expect(await findingsIn([...terms, "Cst and freiht"])).toEqual([]);
  const slips = ["Fre on board", "Free on bord", "Cost and fright", "Ex woks", "Ex wrks", "Cst and freiht"];
  const found = await findingsIn([...terms, ...slips]);
  expect(found.flatMap(({ flagged }) => flagged).sort((a, b) => a - b)).toEqual(rowsFrom(91, 6));
});

test("a letter replaced throughout a value is one slip", async () => {
  expect(await findingsIn([...cycle(60, "Panama", "Suez"), "Pxnxmx"])).toMatchObject([
    { kind: "variant", flagged: [61], suggestions: ["Panama"] },
  ]);
});

test("a Roman numeral beside a commoner one is no slip", async () => {
  expect(await findingsIn([...cycle(60, "Pier XVIII", "Dry dock"), "Pier XVII"])).toEqual([]);
});

test("names that are drawn at random from a long list are no slips of those that came up oftener", async () => {
  const random = seeded(5);
  const letter = () => String.fromCharCode(65 + Math.floor(14 * random()));
  const firms = times(60_000, () => `Harbour Freight ${times(4, letter).join("")} Ltd`);
  expect(await findingsIn(firms)).toEqual([]);
});
