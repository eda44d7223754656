import fc from "fast-check";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { plain } from "../../../shared/read/workbook/numbers.ts";
import { plainKind } from "../../../shared/read/workbook/xlsx/digits.ts";
import { sharedStringsOf } from "../../../shared/read/workbook/xlsx/strings.ts";
import { checkFile, only, read, times } from "../../support/check.ts";
import { inChunks } from "../../support/formats.ts";

const STYLES = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="&quot;on &quot;yyyy-mm-dd"/></numFmts>
  <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf numFmtId="0"/><xf numFmtId="164"></xf></cellXfs>
  <dxfs><dxf><numFmt numFmtId="164" formatCode="0"/></dxf></dxfs></styleSheet>`;

/** A workbook of one sheet, from the XML of its rows. */
function xlsx(rows: string, { strings = "", after = "", encode = strToU8 } = {}) {
  const parts = {
    "xl/workbook.xml": '<workbook><sheets><sheet name="R&amp;D" r:id="one"/></sheets></workbook>',
    "xl/_rels/workbook.xml.rels":
      '<Relationships><Relationship Id="one" Type="a/worksheet" Target="/xl/Data.xml"/></Relationships>',
    "xl/data.xml": `<?xml version="1.0"?><worksheet><sheetData>${rows}</sheetData>${after}</worksheet>`,
    "xl/sharedStrings.xml": `<sst>${strings}</sst>`,
    "xl/styles.xml": STYLES,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, encode(xml)])));
}

const text = (value: string, at?: string) =>
  `<c ${at ? `r="${at}"` : ""} t="inlineStr"><is><t>${value}</t></is></c>`;
const number = (value: number | string, at?: string) => `<c ${at ? `r="${at}"` : ""}><v>${value}</v></c>`;
const row = (...cells: string[]) => `<row>${cells.join("")}</row>`;
const HEADER = row(text("item"), text("stock"));
const STOCK = HEADER + row(text("nut"), number(3)) + row(text("bolt"), number(4));
const STOCK_ROWS = [
  ["nut", "3"],
  ["bolt", "4"],
];

const cellRead = async (cell: string, strings = "") =>
  (await read(xlsx(HEADER + row(text("nut"), cell), { strings }), { read: { headerRow: 1 } })).rows[0][1];

const STRINGS = [
  ['<t xml:space="preserve"> a </t>', " a "],
  ["<r><rPr><b/></rPr><t>ri</t></r>\n<r><t>ch</t></r>", "rich"],
  ['<t>東京</t><rPh sb="0" eb="2"><t>トウキョウ</t></rPh><phoneticPr fontId="1"/>', "東京"],
  ["<t>a &amp;lt; b &#233;&#x1F600; > c</t>", "a &lt; b é😀 > c"],
  ["<t>a_x000D_\nb_x0009_c\r\n_x005F_x0041_</t>", "a\nb\tc\n_x0041_"],
  ["<t><![CDATA[</t> & ]]>more<!-- <t>not</t> --></t>", "</t> & more"],
  ["<t/>", null],
];

test.each(STRINGS)("reads the string %j, shared or inline", async (xml, expected) => {
  expect(await cellRead('<c t="s"><v>1</v></c>', `<si/><si>${xml}</si>`)).toBe(expected);
  expect(await cellRead(`<c t="inlineStr"><is>${xml}</is></c>`)).toBe(expected);
});

test.each([1, 2, 7])("reads strings that arrive %d bytes at a time", async (size) => {
  const xml = strToU8(`<sst>${STRINGS.map(([item]) => `<si>${item}</si>`).join("")}</sst>`);
  const { view, offsets } = await sharedStringsOf(inChunks(xml, [size]).chunks());
  const texts = STRINGS.map((_, at) =>
    Buffer.from(view.buffer).toString("utf8", offsets[at], offsets[at + 1]),
  );
  expect(texts).toEqual(STRINGS.map(([, expected]) => expected ?? ""));
});

test.each([
  [number("1.50"), "1.5"],
  [number("1E-3"), "0.001"],
  [number("89.749999999999986"), "89.75"],
  [number("1,5"), "1,5"],
  ["<c s = '1' note='a>b'>\n <v> 46082 </v>\n</c>", "2026-03-01"],
  ['<c s="1" t="d"><v>2026-03-01T00:00:00</v></c>', "2026-03-01"],
  ['<c t="d"><v>2026-03-01T09:30:00</v></c>', "2026-03-01T09:30:00"],
  ['<c t="b"><v>0</v></c>', "false"],
  ['<c t="e"><f>A1#</f><v>#SPILL!</v></c>', "#SPILL!"],
  ['<c t="str"><f>"a"&amp;"b"</f><v>a&amp;b</v></c>', "a&b"],
  ['<c s="1"/>', null],
])("reads the cell %j", async (cell, expected) => expect(await cellRead(cell)).toBe(expected));

test("takes a number's bytes as they are only where it would be written so", () => {
  fc.assert(
    fc.property(fc.stringMatching(/^-?(?:0|\d{1,18})(?:\.0{0,8}\d{0,16})?(?:E-?\d)?$/), (written) => {
      const kind = plainKind(strToU8(written), 0, written.length);
      if (kind)
        expect([plain(Number(written)), kind === "fraction"]).toEqual([written, written.includes(".")]);
    }),
    { seed: 1, numRuns: 5000 },
  );
});

test.each([
  ["namespace prefixes", (xml: string) => strToU8(xml.replace(/<(\/?)(?=\w)/g, "<$1x:"))],
  ["UTF-16", (xml: string) => Buffer.from(`\uFEFF${xml}`, "utf16le")],
])("reads parts with %s", async (_, encode) => {
  expect(await read(xlsx(STOCK, { encode }))).toMatchObject({ read: { sheet: "R&D" }, rows: STOCK_ROWS });
});

test("places cells by their references, in whatever order they come", async () => {
  const rows = `${HEADER}<row r="5">${number(4, "B5")}${text("bolt", "A5")}</row>
    <row r="2">${text("nut")}</row><row r="3">${text(" ")}</row><row r="2">${number(3, "B2")}</row>`;
  const table = await read(xlsx(rows));
  expect(table).toMatchObject({ rows: STOCK_ROWS, lines: [2, 5] });
  expect(table.skipped.map(({ line }) => line)).toEqual([3, 4]);
});

test("reads a long sheet to its end, with the merges that follow it", async () => {
  const rows = times(5000, (at) => row(text(`item ${at}`), number(at % 7)));
  const after = '<mergeCells><mergeCell ref="A5000:A5001"/></mergeCells>';
  const table = await read(xlsx(HEADER + rows.join(""), { after }));
  expect(table.rows).toEqual(times(5000, (at) => [`item ${Math.min(at, 4998)}`, String(at % 7)]));
});

test("reads long shared strings that many cells refer to, among other cells", async () => {
  const long = ["a", "b"].map((letter) => letter.repeat(500));
  const cells = ['<c t="s"><v>1</v></c>', text(long[0]), '<c t="s"><v>0</v></c>', '<c t="s"><v>1</v></c>'];
  const strings = long.map((value) => `<si><t>${value}</t></si>`).join("");
  const rows = cells.map((cell, at) => row(cell, number(at * at)));
  const table = await read(xlsx(HEADER + rows.join(""), { strings }));
  expect(table.rows.map(([item]) => item)).toEqual([long[1], long[0], long[0], long[1]]);
});

test("keeps and reports a cell far to the side, without the empty columns between", async () => {
  const bytes = xlsx(STOCK + row(text("pin"), number(9), text("oops", "XFD4")));
  expect((await read(bytes)).rows.at(-1)).toEqual(["pin", "9", "oops"]);
  const { finding } = await checkFile(bytes, { plan: only() });
  expect(finding("strayCells").message).toMatch(/^1 cell lies far to the side of the table: XFD4/);
});

test("finds no stray cells in a table that starts far to the right", async () => {
  const rows = [1, 2, 3].map((line) =>
    row(text(`n${line}`, `BA${line}`), line > 1 ? number(line) : text("v")),
  );
  expect((await checkFile(xlsx(rows.join("")), { plan: only() })).kinds).toEqual([]);
});

test("refuses a vast sheet that is nearly empty", async () => {
  const wide = row(...times(6000, (at) => text(`c${at}`)));
  await expect(read(xlsx(wide + row(number(1)).repeat(10_000)))).rejects.toThrow("over 99.5% empty");
});

test.each([
  ["is cut short", xlsx(STOCK, { encode: (xml) => strToU8(xml.replace(/<row><c[^>]*><is><t>bolt.*/, "")) })],
  ["refers to a string that is not there", xlsx(HEADER + row('<c t="s"><v>0</v></c>'))],
  ["has a row without a place", xlsx(`${HEADER}<row r="x">${number(1)}</row>`)],
])("refuses a sheet that %s", async (_, bytes) => {
  await expect(read(bytes)).rejects.toThrow("The sheet “R&D” is damaged");
});

test("reads a workbook with any one byte damaged as it was, or refuses it plainly", async () => {
  const good = xlsx(STOCK);
  for (let at = 4; at < good.length; at += 7) {
    const result = await read(good.with(at, good[at] ^ 0x55)).catch((error) => error);
    expect(result).toMatchObject(result instanceof Error ? { name: "UserError" } : { rows: STOCK_ROWS });
  }
});
