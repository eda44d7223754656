import { read as readBook } from "@e965/xlsx";
import { gzipSync, strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import type { WrittenStep } from "../../../shared/fixes/step.ts";
import { csv, read } from "../../support/check.ts";
import { fixFile } from "../../support/fix.ts";
import { workbook } from "../../support/formats.ts";

const TRIM: WrittenStep = { type: "trim" };
const replace = (column: string, from: string, to: string | null): WrittenStep => ({
  type: "replace",
  column,
  values: { [from]: to },
});
const drop = (column: string): WrittenStep => ({ type: "dropColumn", column });
const remove = (where: string): WrittenStep => ({ type: "removeRows", where });

describe("delimited text", () => {
  test.each<[string, string, WrittenStep, string, object?]>([
    ["a short row", "k,x,y\na,1,p\nb\nc,3,q\n", replace("y", "", "z"), "k,x,y\na,1,p\nb,,z\nc,3,q\n"],
    ["a long row", "k,x\na,1\nb ,2,3\nc,4\nd,5\n", TRIM, "k,x\na,1\nb,2,3\nc,4\nd,5\n"],
    ["an unclosed quote", 'k,x\na ,"open\nb ,two\nc,three\n', TRIM, 'k,x\na,"open\nb,two\nc,three\n'],
    ["one column, emptied", "name\nAnn\nBob\nCy\n", replace("name", "Bob", null), 'name\nAnn\n""\nCy\n'],
    [
      "one column, with a comma",
      "name\nAnn\nBob\nCy\n",
      replace("name", "Bob", "Roy, Bob"),
      'name\nAnn\n"Roy, Bob"\nCy\n',
    ],
    ["no header", "\uFEFF1,a\n2,b\n3,c\n", remove("column_1 = 1"), "\uFEFF2,b\n3,c\n", { headerRow: 0 }],
    [
      "a byte order mark further down",
      "k,x\na,p\n\uFEFFb,q\n",
      replace("x", "q", "r"),
      "k,x\na,p\n\uFEFFb,r\n",
    ],
    ["a guard for zeros", 'k,x\na,="007 "\nb,="008"\n', TRIM, 'k,x\na,"=""007"""\nb,="008"\n'],
    ["null tokens", "k,x,y\na ,NA,1\nb,2,NA\n", TRIM, "k,x,y\na,NA,1\nb,2,NA\n"],
    ["spaces after quotes", 'k,x,y\na,"p" ,1\nb,"q",2\n', drop("x"), "k,y\na,1\nb,2\n"],
    ["a repeated header", "k,x,y\na,1,5\nb,2,6\nk,x,y\nc,3,7\n", drop("x"), "k,y\na,5\nb,6\nc,7\n"],
    [
      "a row of units",
      `k,x,y\n,kg,cm\n${"a,1,5\n".repeat(20)}`,
      drop("x"),
      `k,y\n,cm\n${"a,5\n".repeat(20)}`,
    ],
    ["a new name", 'k,"x"\r\na,1\r\n', { type: "renameColumn", column: "x", to: "n" }, 'k,"n"\r\na,1\r\n'],
    [
      "a title and a note",
      "Stock \n\nk,x,y\na ,1,2\nb,2,3\nc,7,9\n\nSource:  our books \n",
      remove("x = 7"),
      "Stock \n\nk,x,y\na ,1,2\nb,2,3\n\nSource:  our books \n",
    ],
  ])("changes nothing else in a file with %s", async (_, source, step, expected, settings) => {
    const { save } = await fixFile(source, [step], { plan: { read: settings } });
    expect((await save()).text).toBe(expected);
  });

  test.each(["utf8", "utf16le"] as const)(
    "keeps the order of changes that lie far apart and close together, in %s",
    async (encoding) => {
      const run = `same,${"x".repeat(300)}\n`.repeat(1000);
      const fileWith = (cell: string, gone: string) =>
        Buffer.from(
          `\uFEFFk,x\n${cell},1\n${run}${cell},2\n${gone}${cell},3\n${run}${gone}${run}${cell},4`,
          encoding,
        );
      const { save } = await fixFile(fileWith("a ", "gone,0\n"), [TRIM, remove("k = 'gone'")]);
      expect((await save()).bytes.equals(fileWith("a", ""))).toBe(true);
    },
  );

  test("a total stays while it is true", async () => {
    const rows = ["Paper,10.50", "Ink,20.25", "Tape,4.00", "Pens,5.25"];
    const source = csv("item,amount", ...rows, "Total,40.00");
    expect((await (await fixFile(source, [replace("item", "Ink", "Toner")])).save()).text).toContain("Total");
    const { text, notes } = await (await fixFile(source, [replace("amount", "4.00", "5.00")])).save();
    expect([text.includes("Total"), notes.join()]).toEqual([
      false,
      expect.stringContaining("totals was left out"),
    ]);
  });

  test("writes in the source's code page, and stops at what that cannot hold", async () => {
    const source = Buffer.from("k,x\n\x93\x8C\x8B\x9E ,1\nb,2\n", "latin1");
    const plan = { read: { encoding: "shift_jis" } };
    const { bytes } = await (await fixFile(source, [TRIM], { plan })).save();
    expect(bytes.toString("latin1")).toBe("k,x\n\x93\x8C\x8B\x9E,1\nb,2\n");
    await expect((await fixFile(source, [replace("k", "b", "€")], { plan })).save()).rejects.toThrow(
      "cannot hold “€”",
    );
  });

  test("does not mend broken UTF-16 unasked", async () => {
    const source = Buffer.from("\uFEFFk,x\na ,1\nb\uD800,2\n", "utf16le");
    const plan = { read: { encoding: "utf-16le" } };
    expect((await (await fixFile(source, [], { plan })).save()).bytes).toEqual(source);
    await expect((await fixFile(source, [replace("x", "1", "3")], { plan })).save()).rejects.toThrow(
      "would change",
    );
  });

  test.each([
    ["data.csv.gz", gzipSync],
    ["data.zip", (bytes: Uint8Array) => zipSync({ "data.csv": bytes })],
  ])("unpacks %s", async (name, pack) => {
    const { save } = await fixFile(pack(strToU8("k;x\r\na ;1,5\r\n")), [TRIM], { name });
    expect((await save("clean.csv")).text).toBe("k;x\r\na;1,5\r\n");
    await expect(save("clean.csv.gz")).rejects.toThrow("cannot write");
  });
});

describe.each(["csv", "xlsx", "parquet", "jsonl"])("a plain .%s", (extension) => {
  const copyOf = async (source: string, steps: WrittenStep[] = []) =>
    read((await (await fixFile(source, steps, { name: "data.txt" })).save(`clean.${extension}`)).bytes);

  test("has true types, and text where a type would lose something", async () => {
    const { rows, types } = await copyOf(
      "zip;n;price;day;cost;at\n01067;3;1.234,5;14.03.2026;5 €;2026-03-01T10:00:00+01:00\n20095;;0,75;02.04.2026;7 €;2026-03-02T10:00:00+01:00\n",
    );
    expect(types.slice(0, 4)).toEqual(["text", "integer", "decimal", "date"]);
    expect(rows).toEqual([
      ["01067", "3", "1234.5", "2026-03-14", "5 €", "2026-03-01T10:00:00+01:00"],
      ["20095", null, "0.75", "2026-04-02", "7 €", "2026-03-02T10:00:00+01:00"],
    ]);
  });

  test("keeps every digit of long numbers", async () => {
    const rows = [
      ["123456789012345678", "1234567890123456.78"],
      ["2", "1.5"],
    ];
    expect((await copyOf(csv("n,x", ...rows))).rows).toEqual(rows);
  });

  test("can be written with no rows left", async () => {
    const { save } = await fixFile("k,x\na,1\n", [remove("true")], { name: "data.txt" });
    await expect(save(`clean.${extension}`)).resolves.toBeDefined();
  });
});

test("a column that Parquet stores as text stays text when a cell is fixed", async () => {
  const plan = { columns: { code: { type: "text" } } };
  const { bytes } = await (await fixFile("k,code\na,12\nb,34\n", [], { plan })).save("data.parquet");
  const { save } = await fixFile(bytes, [replace("code", "12", "13")], { name: "data.parquet" });
  expect((await save("clean.jsonl")).text).toBe('{"k":"a","code":"13"}\n{"k":"b","code":"34"}\n');
});

describe("a workbook", () => {
  const day = (v: number) => ({ t: "n", v, z: "dd/mm/yyyy" });
  const source = workbook({
    Orders: [
      ["town", "price", "day", "double"],
      ["Bostn", { t: "n", v: 2.5, z: "0.00" }, day(46082), { t: "n", v: 5, f: "B2*2" }],
      ["Denver", { t: "n", v: 4, z: "0.00" }, day(46083), { t: "n", v: 8, f: "B3*2" }],
    ],
    About: [["Made up"]],
  });
  const save = async (steps: WrittenStep[], bytes = source) =>
    (await fixFile(bytes, steps, { name: "data.xlsx" })).save();
  const withPart = (bytes: Uint8Array, path: string, edit: (xml: string) => string) => {
    const parts = unzipSync(bytes);
    return zipSync({ ...parts, [path]: strToU8(edit(strFromU8(parts[path]))) });
  };

  test("keeps its styles, formulas and other sheets when cells are fixed", async () => {
    const { bytes, notes } = await save([
      replace("town", "Bostn", "=1+1"),
      replace("price", "2.5", "3.5"),
      replace("day", "2026-03-01", "2026-03-05"),
    ]);
    const { Orders } = readBook(bytes, { cellNF: true }).Sheets;
    expect(Orders).toMatchObject({
      A2: { t: "s", v: "=1+1" },
      B2: { t: "n", v: 3.5, z: "0.00" },
      C2: day(46086),
      D2: { f: "B2*2" },
    });
    expect([Orders.A2.f, notes]).toEqual([undefined, []]);
    const [before, after] = [unzipSync(source), unzipSync(bytes)];
    const changed = Object.keys(before).filter((path) => strFromU8(before[path]) !== strFromU8(after[path]));
    expect(changed.sort()).toEqual(["xl/workbook.xml", "xl/worksheets/sheet1.xml"]);
  });

  test("stores long fractions, truth values, times and filled-in dates as such", async () => {
    const time = (v: number) => ({ t: "n", v, z: "hh:mm" });
    const typed = workbook({
      Shifts: [
        ["id", "share", "done", "start", "day"],
        [1, 0.5, true, time(0.25), day(46082)],
        [2, 0.25, false, time(0.375), null],
      ],
    });
    const values = { share: "2 / 7", done: "true", start: "TIME '12:00'", day: "DATE '2026-03-05'" };
    const { bytes } = await save(
      Object.entries(values).map(([column, expression]) => ({
        type: "set",
        column,
        expression,
        where: "id = 2",
      })),
      typed,
    );
    expect(readBook(bytes, { cellNF: true }).Sheets.Shifts).toMatchObject({
      B3: { t: "n", v: 0.285714285714286 },
      C3: { t: "b", v: true },
      D3: time(0.5),
      E3: day(46086),
    });
  });

  test("asks for its formulas to be calculated, in the place that Excel demands", async () => {
    const named = withPart(source, "xl/workbook.xml", (xml) => xml.replace("</sheets>", "$&<definedNames/>"));
    const { bytes } = await save([replace("price", "2.5", "3.5")], named);
    expect(strFromU8(unzipSync(bytes)["xl/workbook.xml"])).toContain(
      '<definedNames/><calcPr fullCalcOnLoad="1"/>',
    );
  });

  test.each([remove("price > 3"), drop("day"), replace("double", "5", "6")])(
    "is made anew after $type, and says so",
    async (step) => {
      const { bytes, notes } = await save([step]);
      expect([readBook(bytes).SheetNames, notes.join()]).toEqual([
        ["Rows"],
        expect.stringContaining("new workbook"),
      ]);
    },
  );

  test("is made anew if it has macros", async () => {
    const withMacros = withPart(source, "[Content_Types].xml", (xml) =>
      xml.replace(
        "openxmlformats-officedocument.spreadsheetml.sheet.main",
        "ms-excel.sheet.macroEnabled.main",
      ),
    );
    expect((await save([], withMacros)).notes.join()).toContain("new workbook");
  });

  test("edits one of the rows that share a merged cell", async () => {
    const merged = workbook(
      {
        Staff: [
          ["team", "name"],
          ["Red", "Ann"],
          [null, "Bob"],
          ["Blue", "Cy"],
        ],
      },
      {
        edit: (book) =>
          Object.assign(book.Sheets.Staff, { "!merges": [{ s: { r: 1, c: 0 }, e: { r: 2, c: 0 } }] }),
      },
    );
    const { bytes } = await save(
      [{ type: "edit", key: { name: "Ann" }, column: "team", from: "Red", to: "Green" }],
      merged,
    );
    expect((await read(bytes)).rows.map(([team]) => team)).toEqual(["Green", "Red", "Blue"]);
    expect((await save([replace("team", "Red", "Green")], merged)).notes).toEqual([]);
  });

  test("does not take a thousands point for a decimal one", async () => {
    const texts = workbook({
      Bills: [
        ["k", "x"],
        ["a", "1.234 "],
        ["b", "2.500,75"],
        ["c", "0,5"],
      ],
    });
    expect(readBook((await save([TRIM], texts)).bytes).Sheets.Bills.B2).toMatchObject({ t: "s", v: "1.234" });
  });
});

describe("a copy in another format", () => {
  test("keeps JSON's strings and lists, and tells of objects that were flattened", async () => {
    const records = '{"a":{"b":1},"l":[1,2],"t":"12"}\n{"a":{"b":2},"l":[],"t":"13"}\n';
    const { text, notes } = await (await fixFile(records, [TRIM], { name: "in.jsonl" })).save();
    expect(text.split("\n")[0]).toBe('{"a.b":1,"l":[1,2],"t":"12"}');
    expect(notes).toEqual([expect.stringContaining("written flat")]);
  });

  test.each([
    [
      "dates that may be codes",
      "id,bin\na,13-01-01\nb,14-02-02\n",
      /“bin” was read as dates, from 2001-01-13/,
    ],
    [
      "a broken record",
      '{"a":1}\n{"a":2\n{"a":3}\n{"a":4}\n',
      /1 record that cannot be read was left out: line 2/,
    ],
  ])("tells of %s", async (_, source, note) => {
    const { notes } = await (await fixFile(source, [], { name: "in.txt" })).save("out.jsonl");
    expect(notes).toEqual([expect.stringMatching(note)]);
  });

  test("keeps a workbook's text that ends in a zero", async () => {
    const source = workbook({
      Goods: [
        ["tariff", "weight"],
        ["8471.10", 1.5],
        ["8471.35", 2],
      ],
    });
    const { text } = await (await fixFile(source, [], { name: "in.xlsx" })).save("out.jsonl");
    expect(text.split("\n")[0]).toBe('{"tariff":"8471.10","weight":1.5}');
  });

  test("says how it read dates that fit both orders", async () => {
    const { notes } = await (await fixFile("id,day\na,03/04/2026\nb,05/06/2026\n", [])).save("out.jsonl");
    expect(notes).toEqual([expect.stringContaining("were read month first")]);
  });
});
