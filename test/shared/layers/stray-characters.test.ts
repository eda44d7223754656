import { expect, test } from "vitest";
import { checkFile, csv, only, times } from "../../support/check.ts";

const repeat = (count: number, cell: unknown) => times(count, () => cell);
const cycle = (count: number, ...cells: unknown[]) => times(count, (at) => cells[at % cells.length]);

async function findingsIn(cells: unknown[]) {
  const table = csv("row,value", ...cells.map((cell, at) => [at + 1, cell]));
  return (await checkFile(table, { plan: only({ values: true }) })).findings;
}

const TEAS = cycle(60, "Sencha", "Oolong", "Rooibos");

test("stray spaces in prose are no fault", async () => {
  const notes = times(30, (at) => `The kettle was left on ${"very ".repeat(at)}long${at === 3 ? " " : ""}`);
  expect(await findingsIn(notes)).toEqual([]);
});

test("a column that is padded throughout is laid out that way", async () => {
  expect(await findingsIn(TEAS.map((tea) => String(tea).padEnd(10)))).toEqual([]);
});

test("a category that always has a doubled space is a fault only beside its tidy twin", async () => {
  const teas = [...TEAS, ...repeat(5, "Earl  Grey")];
  expect(await findingsIn(teas)).toEqual([]);
  expect(await findingsIn([...teas, ...repeat(5, "Earl Grey")])).toMatchObject([
    { kind: "whitespace", flagged: [61, 62, 63, 64, 65], suggestions: repeat(5, "Earl Grey") },
  ]);
});

test("a fixed space between thousands is no stray space", async () => {
  expect(await findingsIn([...times(30, (at) => 700 + at), "1\u00A0200"])).toEqual([]);
});

test("mends text that was garbled twice", async () => {
  expect(await findingsIn([...TEAS, "MatÃƒÂ©"])).toMatchObject([
    { kind: "garbled", flagged: [61], suggestions: ["Maté"] },
  ]);
});

test("text that only starts like garbled text is left alone", async () => {
  expect(await findingsIn([...TEAS, "Maté™"])).toEqual([]);
});

test("a replacement character is a fault of encoding only if the file does not hold it itself", async () => {
  const bytes = new TextEncoder().encode(csv("tea", "Maté", "Sench\uFFFD", "Ool~ng"));
  const spoilt = bytes.map((byte) => (byte === "~".charCodeAt(0) ? 0xff : byte));
  const { findings } = await checkFile(spoilt, { plan: only({ read: { encoding: "utf-8" } }) });
  expect(findings).toMatchObject([{ kind: "encoding", flagged: [3] }]);
});

test("a word in capitals that ends in Ã before a hard space is not mended unasked", async () => {
  expect(await findingsIn([...TEAS, "HORTELÃ\u00A0Verde"])).toMatchObject([{ grades: ["likely"] }]);
});

test("tells a letter of the other alphabet within a word, and leaves words of both alone", async () => {
  const towns = [...cycle(60, "Київ", "Одеса", "IT-парк", "WiFiзона"), "Льв\u0069в", "L\u043Endon"];
  expect(await findingsIn(towns)).toMatchObject([
    { kind: "garbled", flagged: [61, 62], suggestions: ["Льв\u0456в", "London"] },
  ]);
});
