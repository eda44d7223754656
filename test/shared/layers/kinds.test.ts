import { describe, expect, test } from "vitest";
import { checkFile, csv, only, times } from "../../support/check.ts";
import { cycle, findingsOfLayer } from "../../support/columns.ts";
import { people } from "../../support/people.ts";

const { inColumn } = findingsOfLayer("values");
const NAMES = people(40).map(({ last }) => last.toLowerCase());

function withCheckDigit(digits: string): string {
  const total = [...digits].reduce((sum, digit, at) => sum + Number(digit) * (at % 2 ? 3 : 1), 0);
  return digits + ((10 - (total % 10)) % 10);
}
const miscopied = (code: string) => code.slice(0, -1) + ((Number(code.at(-1)) + 1) % 10);
const isbn = (at: number) => withCheckDigit(String(978_030_640_000 + 37 * at));
const barcode = (at: number) => withCheckDigit(String(400_638_133_000 + 37 * at));
function iban(at: number): string {
  const account = String(370_400_440_532_013_000n + BigInt(977 * at));
  return `DE${String(98n - (BigInt(`${account}131400`) % 97n)).padStart(2, "0")}${account}`;
}
const STATES = "AL AK AZ CA CO CT FL GA HI IA KS KY MI NV NY OH OR RI TX UT WA WY".split(" ");
const COUNTRIES = "FR GB JP BR CH NO SE DK PL PT NZ MX".split(" ");

describe.each([
  [
    "email",
    "value",
    [...NAMES.map((name) => `${name}@example.org`), "a.b+c@mail.example.org"],
    "ada@example",
  ],
  [
    "url",
    "value",
    [...NAMES.map((name) => `https://example.org/${name}`), "www.example.org"],
    "http://HTTP://example.org",
  ],
  ["phone", "phone", times(120, (at) => `555-201-${1000 + 37 * at}`), "555-201-12"],
  ["postcode", "zip", times(60, (at) => 40_001 + 731 * at), "412345"],
  ["iban", "value", times(40, iban), miscopied(iban(41))],
  ["isbn", "value", times(40, isbn), miscopied(isbn(41))],
  ["gtin", "value", times(40, barcode), miscopied(barcode(41))],
  ["country", "value", cycle(60, ...COUNTRIES), "F?"],
  ["currency", "value", cycle(60, "EUR", "USD", "GBP", "JPY", "CHF"), "Eu$"],
  ["state", "value", cycle(88, ...STATES), "Rl"],
  ["latitude", "lat", times(40, (at) => (48.11 + at / 7).toFixed(4)), "148.1372"],
  ["longitude", "lon", times(40, (at) => (11.51 + at / 7).toFixed(4)), "1157.54"],
])("a column of the kind %s", (kind, name, cells, wrong) => {
  test("is recognised, and has no finding when sound", async () => {
    const table = csv(`row,${name}`, ...cells.map((cell, at) => [at + 1, cell]));
    const { report, findings } = await checkFile(table, { plan: only({ values: true }) });
    expect(report.columns[1].kind).toBe(kind);
    expect(findings).toEqual([]);
  });

  test(`has a fault in ${wrong}`, async () => {
    expect(await inColumn([...cells, wrong], name)).toMatchObject([
      {
        kind: "invalid",
        standing: "fault",
        values: [wrong],
        headline: expect.stringContaining("not a valid"),
      },
    ]);
  });
});

test("several addresses may share a cell", async () => {
  const cells = [...NAMES.map((name) => `${name}@example.org`), "a@example.org; b@example.org"];
  expect(await inColumn(cells)).toEqual([]);
});

test("a code that is not listed is a note, and a convention once five rows have it", async () => {
  const cells = cycle(60, ...COUNTRIES);
  expect(await inColumn([...cells, "QQ"])).toMatchObject([{ standing: "note", flagged: [61] }]);
  expect(await inColumn([...cells, ...cycle(5, "QQ")])).toEqual([]);
});

test("ZIP+4 is a postcode, and a foreign one is only a note", async () => {
  const cells = times(60, (at) => 40_001 + 731 * at);
  expect(await inColumn([...cells, "41234-5678"], "zip")).toEqual([]);
  expect(await inColumn([...cells, "K1A 0B1"], "zip")).toMatchObject([{ standing: "note", flagged: [61] }]);
});

test("long numbers without check digits are no barcodes", async () => {
  expect(await inColumn(times(40, (at) => 4_006_381_330_000 + 37 * at))).toEqual([]);
});
