import { gzipSync, strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { asUtf8 } from "../../../shared/read/encoding.ts";
import { checkFile, csv, only, read, times } from "../../support/check.ts";
import { inChunks, workbook } from "../../support/formats.ts";

const latin = (text) => Buffer.from(text, "latin1");
const TEXT = "id,city\n1,Zürich\n2,São Paulo\n";

describe("encodings", () => {
  test.each([
    ["UTF-8", "utf-8", Buffer.from(TEXT)],
    ["UTF-8 with a mark", "utf-8", Buffer.from(`\uFEFF${TEXT}`)],
    ["UTF-16 with a mark", "utf-16le", Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
    ["UTF-16 without a mark", "utf-16le", Buffer.from(TEXT, "utf16le")],
    ["big-endian UTF-16", "utf-16be", Buffer.from(`\uFEFF${TEXT}`, "utf16le").swap16()],
    ["Windows-1252", "windows-1252", latin(TEXT)],
    ["gzipped Windows-1252", "windows-1252", gzipSync(latin(TEXT))],
  ])("reads %s", async (_, encoding, bytes) => {
    expect(await read(bytes)).toMatchObject({
      read: { encoding },
      names: ["id", "city"],
      rows: [
        ["1", "Zürich"],
        ["2", "São Paulo"],
      ],
    });
  });

  test("finds Windows-1252 from a euro sign at the end of a long file", async () => {
    const { rows } = await read(latin(`id,note\n${"1,plain text\n".repeat(30_000)}2,it\x92s 5 \x80\n`));
    expect(rows.at(-1)).toEqual(["2", "it’s 5 €"]);
  });

  test("reads UTF-8 whose one accent is cut by the end of a chunk", async () => {
    const { rows } = await read(inChunks(Buffer.from("id,city\n1,Köln\n"), [12]));
    expect(rows).toEqual([["1", "Köln"]]);
  });

  test("does not pass a file of two encodings in silence", async () => {
    const bytes = Buffer.concat([
      Buffer.from(csv("id,city", ...times(50, (at) => `${at},Zürich`))),
      latin("50,K\xF6ln\n"),
    ]);
    expect((await checkFile(bytes)).finding("garbled").rows).toBe(50);
    const asUtf8 = await checkFile(bytes, { plan: only({ read: { encoding: "utf-8" } }) });
    expect(asUtf8.finding("encoding").flagged).toEqual([51]);
  });

  test("takes the encoding from the plan, and flags bytes that don't decode", async () => {
    expect(
      (await read(latin("id,city\n1,\xA3\xF3d\xBC\n"), { read: { encoding: "iso-8859-2" } })).rows,
    ).toEqual([["1", "Łódź"]]);
    const { finding } = await checkFile(latin(TEXT), { plan: only({ read: { encoding: "utf-8" } }) });
    expect(finding("encoding").flagged).toEqual([1, 2]);
  });
});

test.each([
  ["an empty file", "", /empty/],
  ["blank lines", "\n \r\n", /empty/],
  ["a PDF", "%PDF-1.7\n", /PDF/],
  ["an image", latin("\x89PNG\r\n\x1A\n"), /image/],
  [
    "a zip of two tables",
    zipSync({ "a.csv": strToU8(TEXT), "b.csv": strToU8(TEXT) }),
    /zip archive.*a\.csv.*b\.csv/,
  ],
  ["half a zip archive", zipSync({ "a.csv": strToU8(TEXT) }).slice(0, 60), /cut short/],
  ["XML", '<?xml version="1.0"?><table name="t"><column>1</column></table>', /XML document/],
  ["XML without a declaration", "<orders>\n<order><id>1</id></order>\n</orders>", /XML document/],
  ["a web page", "<!DOCTYPE html><p>Sign in", /web page/],
  ["half a workbook", workbook({ Data: [["a"], [1]] }).slice(0, 900), /cut short/],
  ["half a gzip file", gzipSync(strToU8(TEXT)).slice(0, 25), /cut short/],
  ["broken JSON", '[\n{"a": 1},\n{"a": }\n]', /line 3/i],
])("refuses %s, naming the cause", async (_, content, cause) => {
  await expect(read(content)).rejects.toMatchObject({
    name: "UserError",
    message: expect.stringMatching(cause),
  });
});

test.each(["[id],[name]", "{id},{name}", "[1],name", "<ID>,<NAME>", "<ID>\t<NAME>"])(
  "reads a CSV file whose header is %s",
  async (header) => {
    expect((await read(csv(header, header.includes("\t") ? "7\tAnn" : "7,Ann"))).rows).toEqual([
      ["7", "Ann"],
    ]);
  },
);

test("reads the one table of a zip archive, whatever lies beside it", async () => {
  const files = {
    "out/a.csv": strToU8(TEXT),
    "README.txt": strToU8("Hello"),
    "__MACOSX/out/._a.csv": strToU8("x"),
  };
  expect((await read(zipSync(files))).names).toEqual(["id", "city"]);
});

describe("code pages", () => {
  const encoded = (text, encoding) => {
    const letters = new TextDecoder(encoding).decode(Uint8Array.from(times(256, (byte) => byte)));
    return Uint8Array.from(text, (letter) => letters.indexOf(letter));
  };

  test.each([
    ["windows-1251", ["Москва", "Новосибирск", "Екатеринбург", "Нижний Новгород", "Казань", "Челябинск"]],
    ["windows-1250", ["Łódź", "Świętochłowice", "Częstochowa", "Dąbrowa Górnicza", "Białystok", "Elbląg"]],
    ["windows-1253", ["Αθήνα", "Θεσσαλονίκη", "Πάτρα", "Ηράκλειο", "Λάρισα", "Ιωάννινα"]],
  ])("reads %s", async (encoding, towns) => {
    const table = await read(encoded(csv("id,town", ...towns.map((town, at) => [at + 1, town])), encoding));
    expect(table.rows.map(([, town]) => town)).toEqual(towns);
  });

  test.each([
    ["Białystok", "Warszawa", "Kraków"],
    ["Plzeň", "Brno", "Přerov"],
    ["Braşov", "Iaşi", "Galaţi"],
  ])("names both code pages where a few words such as %s fit either", async (...towns) => {
    const text = csv("id,town", ...towns.map((town, at) => [at + 1, town]));
    const { finding } = await checkFile(encoded(text, "windows-1250"), { plan: only() });
    expect(finding("encoding").message).toMatch(/read as windows-125[02], and could be windows-125[02]/);
  });

  test.each([
    ["Polish", "Bu\xB3garia"],
    ["Japanese", "\x83\x54\x83\x82\x83\x41"],
  ])("flags a lone %s word that was read as Western", async (_, word) => {
    const plan = only({ values: true, read: { encoding: "windows-1252" } });
    const { finding } = await checkFile(latin(csv("id,country", "1,Peru", `2,${word}`)), { plan });
    expect(finding("garbled").flagged).toEqual([2]);
  });

  test("finds the code page wherever the file's chunks end", async () => {
    const line = "1,\x93\x8C\x8B\x9E\x93\x73\x82\xCC\x91\x8D\x96\xB1\x89\xDB\n";
    const bytes = latin(`id,office\n${line.repeat(9)}`);
    for (const size of [5, 7, 16]) {
      async function* chunks() {
        for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
      }
      expect((await asUtf8({ name: "offices.csv", chunks }, {})).encoding).toBe("shift_jis");
    }
  });

  test("reads Japanese whose bytes look like such dashes", async () => {
    const [section, general, tokyo] = ["\x89\xDB", "\x91\x8D\x96\xB1", "\x93\x8C\x8B\x9E\x93\x73\x82\xCC"];
    const { rows } = await read(
      latin(csv("id,office", ...times(9, (at) => [at + 1, tokyo + general + section]))),
    );
    expect(rows[0][1]).toBe("東京都の総務課");
  });

  test("takes dashes that were garbled earlier for no other alphabet", async () => {
    const lives = times(60, (at) => [
      at + 1,
      `${1600 + at}\x89\xDB\xD2${1649 + at}`,
      "Charles\x89\xDB\xAAs court",
    ]);
    const { report, kinds } = await checkFile(latin(csv("id,life,place", ...lives)), {
      plan: only({ values: true }),
    });
    expect([report.source.read.encoding, kinds.includes("garbled")]).toEqual(["windows-1252", true]);
  });

  test.each([
    "Müller",
    "Køge",
    "São João",
    "Muñoz",
    "crème brûlée",
    "£5",
    "Þór",
    "25 °C",
    "Åsa Öberg",
    "Straße",
    "città",
    "m²",
  ])("keeps a small file with %s in windows-1252, without a finding", async (word) => {
    const { report } = await checkFile(latin(csv("id,text", "1,plain", `2,${word}`)), { plan: only() });
    expect([report.source.read.encoding, report.findings]).toEqual(["windows-1252", []]);
  });
});

describe("the file's own word for no value", () => {
  test("is not the NA that stands among sales regions", async () => {
    const { rows } = await read(csv("region,billing", "EMEA,NA", "NA,APAC", "APAC,EMEA", "NA,NA"));
    expect(rows.at(-1)).toEqual(["NA", "NA"]);
  });

  const text = csv("country,age,weight", "DE,31,NA", "NA,NA,70", "FR,NA,NA", "NO,45,81");

  test("is null in every column but that of countries", async () => {
    const table = await read(text);
    expect([table.read.nulls, table.rows[1]]).toEqual([["NA"], ["NA", null, "70"]]);
  });

  test("can be overruled", async () => {
    expect((await read(text, { read: { nulls: [] } })).rows[1]).toEqual(["NA", "NA", "70"]);
  });

  test.each([
    ["stands in one column", csv("age,weight", "NA,70", "NA,71", "45,81")],
    ["stands beside empty cells", csv("id,age,weight", "1,NA,NA", "2,,71", "3,45,")],
  ])("is not a word that %s", async (_, other) => expect((await read(other)).rows.flat()).toContain("NA"));
});

describe("limits", () => {
  const wide = (width) =>
    csv(
      times(width, (at) => `c${at}`),
      times(width, (at) => at),
    );

  test("reads 2,000 columns and refuses more than 16,384", async () => {
    expect((await read(wide(2000))).names).toHaveLength(2000);
    await expect(read(wide(16_385))).rejects.toThrow("limit of 16,384 columns");
  });

  test("reads a cell of 10 MB and refuses one of more than 64", async () => {
    const withCell = (size) => `id,text\n1,${"x".repeat(size)}\n`;
    const plan = {
      read: { encoding: "utf-8", delimiter: ",", headerRow: 1 },
      columns: { text: { type: "text" } },
    };
    expect((await read(withCell(10_000_000), plan)).rows[0][1].length).toBe(10_000_000);
    await expect(read(withCell(64_000_001), plan)).rejects.toThrow(
      "Line 2 is past the limit of 64 MB in one cell",
    );
  });

  test("reads 90 levels of nesting and refuses more than 100", async () => {
    const nested = (depth) => `[${'{"a":'.repeat(depth)}1${"}".repeat(depth)}]`;
    expect((await read(nested(90))).rows).toEqual([["1"]]);
    await expect(read(nested(50_000))).rejects.toThrow("limit of 100 levels");
  });

  test.each([
    ["xl/styles.xml", 600_000_000, "limit of 500 MB once unpacked"],
    ["xl/worksheets/sheet1.xml", 2_100_000_000, "limit of 2,000 MB in one sheet"],
    ["xl/worksheets/sheet1.xml", 10, "damaged"],
  ])("refuses a workbook that says its %s has %d bytes", async (part, size, message) => {
    const bytes = Buffer.from(zipSync(unzipSync(workbook({ Data: [["a"], [1]] }))));
    bytes.writeUInt32LE(size, bytes.lastIndexOf(part) - 22);
    await expect(read(bytes)).rejects.toThrow(message);
  });

  test.each([
    ["JSON", '[{"a":1}]', "500 MB"],
    ["Parquet", "PAR1\x15\0", "2,000 MB"],
  ])("refuses too large a %s file", async (_, start, limit) => {
    const file = { ...inChunks(latin(start), [99]), size: 3_000_000_000 };
    await expect(read(file)).rejects.toThrow(`limit of ${limit}`);
  });
});
