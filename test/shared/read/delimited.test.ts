import { describe, expect, test } from "vitest";
import { checkFile, csv, only, read, times } from "../../support/check.ts";

const sourceCheck = (text, plan = {}) => checkFile(text, { plan: only(plan) });
const skippedLines = ({ skipped }) => skipped.map(({ line }) => line);

describe("delimiters", () => {
  test.each([",", ";", "\t", "|"])("finds %j", async (delimiter) => {
    const table = await read("id,name\n1,Ann\n2,Bo\n".replaceAll(",", delimiter));
    expect(table).toMatchObject({
      read: { format: "csv", delimiter, headerRow: 1 },
      rows: [
        ["1", "Ann"],
        ["2", "Bo"],
      ],
    });
  });

  test("takes another from the plan", async () => {
    expect((await read("id:name\n1:Ann\n", { read: { delimiter: ":" } })).rows).toEqual([["1", "Ann"]]);
  });

  test("takes it from a sep= line", async () => {
    const table = await read("sep=;\nid;a,b,c\n1;d,e,f\n");
    expect([table.names, skippedLines(table)]).toEqual([["id", "a,b,c"], [1]]);
  });

  test.each([
    ["ok", "a;b"],
    ["Doe, Jane", "Roe, Rick"],
    ["3,5", "4,25"],
  ])("reads one column of %s and %s", async (...values) => {
    expect((await read(csv("note", ...values))).rows.flat()).toEqual(values);
  });

  test("leaves out a space that follows every delimiter, but not one that follows some", async () => {
    expect((await read('id, name\n1, "Lee, Ann"\n2, Bo\n')).rows).toEqual([
      ["1", "Lee, Ann"],
      ["2", "Bo"],
    ]);
    expect((await read("id,name\n1, Ann\n2,Bo\n")).rows).toEqual([
      ["1", " Ann"],
      ["2", "Bo"],
    ]);
  });

  test("a quote may stand in for that space, yet quotes alone do not make a file spaced", async () => {
    expect((await read('id, name, age\n1,"Lee, Ann", 3\n2, Bo, \n')).rows).toEqual([
      ["1", "Lee, Ann", "3"],
      ["2", "Bo", null],
    ]);
    expect((await read('"id","name"\n1,"Ann"\n2, Bo\n')).rows[1]).toEqual(["2", " Bo"]);
  });

  test("is not bothered by a delimiter that ends every row", async () => {
    for (const header of ["id,name", "id,name,"]) {
      const { report } = await sourceCheck(csv(header, "1,Ann,", "2,Bo,"));
      expect([report.columns.map(({ name }) => name), report.findings]).toEqual([["id", "name"], []]);
    }
  });
});

describe("fields", () => {
  test("keeps delimiters, quotes and line breaks in quoted fields, and gives a row its first line", async () => {
    const table = await read('id,note\r\n1,"a,b"\n2,"say ""hi""\r\nagain"\r3,end');
    expect(table.rows.map(([, note]) => note)).toEqual(["a,b", 'say "hi"\r\nagain', "end"]);
    expect(table.lines).toEqual([2, 3, 5]);
  });

  test("reads an empty field as null, quoted or not, and white space as empty", async () => {
    const { report } = await sourceCheck(csv("id,note", "1,", '2,""', "3, ", "4,x"));
    expect(report.columns[1]).toMatchObject({ nulls: 2, empties: 1, distinct: 2 });
  });

  test("keeps quotes within a field as text", async () => {
    const text = csv("id,item", '1,12" pipe', '2,"Best" buy');
    expect((await read(text)).rows.map(([, item]) => item)).toEqual(['12" pipe', '"Best" buy']);
    expect((await sourceCheck(text)).kinds).toEqual([]);
  });

  test("keeps the lines after a quote that never closes, and flags its row", async () => {
    const text = csv("id,item", "1,nut", '2,"bolt', "3,screw", '4,"washer"');
    expect((await read(text)).rows.map(([, item]) => item)).toEqual(["nut", '"bolt', "screw", "washer"]);
    expect((await sourceCheck(text)).finding("unclosedQuote").flagged).toEqual([2]);
  });

  test("pads a short row, keeps a long row's surplus, and flags both", async () => {
    const text = csv("id,name,city", "1,Ann,Oslo", "2,Bo", "3,Cy,Rome,Italy", "4,Di,Bern", "5,Ed,Linz");
    expect((await read(text)).rows.slice(1, 3)).toEqual([
      ["2", "Bo", null],
      ["3", "Cy", "Rome,Italy"],
    ]);
    expect((await sourceCheck(text)).finding("fieldCount").flagged).toEqual([2, 3]);
  });
});

describe("the header", () => {
  test("comes after titles, comments and group names", async () => {
    const table = await read(
      csv(
        "Sales report",
        "# made on Monday",
        "",
        ",Figures,",
        "item,price,stock",
        "nut,1.5,3",
        "#2 bolt,2.5,4",
      ),
    );
    expect([table.read.headerRow, skippedLines(table)]).toEqual([5, [1, 2, 3, 4]]);
    expect(table.rows.map(([item]) => item)).toEqual(["nut", "#2 bolt"]);
  });

  test("may name columns by year", async () => {
    expect((await read(csv("country,2024,2025", "Chad,1.5,2.5", "Peru,3.5,4.5"))).names).toEqual([
      "country",
      "2024",
      "2025",
    ]);
  });

  test("is absent when the first row is like the rest", async () => {
    const table = await read(csv("1,Ann,2026-03-01", "2,Bo,2026-03-02"));
    expect([table.read.headerRow, table.names, table.lines]).toEqual([
      0,
      ["column_1", "column_2", "column_3"],
      [1, 2],
    ]);
  });

  test("is where the plan says", async () => {
    const text = csv("a,b", "c,d", "e,f");
    expect((await read(text, { read: { headerRow: 2 } })).names).toEqual(["c", "d"]);
    expect((await read(text, { read: { headerRow: 0 } })).rows).toHaveLength(3);
    await expect(read(text, { read: { headerRow: 9 } })).rejects.toThrow(/line 9.*header row/);
  });

  test("gives every column a trimmed name of its own", async () => {
    const { names } = await read(csv(" name ,name,,name_2,Name", "1,2,3,4,5"));
    expect(names).toEqual(["name", "name_3", "column_3", "name_2", "Name"]);
  });

  test("drops columns at the edges that have neither name nor values", async () => {
    expect((await read(csv(",id,name,,", ",1,Ann,,", ",2,Bo,,"))).names).toEqual(["id", "name"]);
  });

  test("alone gives no rows and a finding", async () => {
    const { report, kinds } = await checkFile("id,name\n");
    expect([report.source.rows, kinds, report.passed]).toEqual([0, ["noRows"], false]);
  });
});

describe("lines that are not data", () => {
  const body = ["item,price,stock", "nut,1.5,3", "bolt,2.5,4", "screw,3,5"];

  test("lists blank lines without a finding", async () => {
    const { report } = await sourceCheck(csv(...body, "", "  ", ",,", "pin,1,1"));
    expect([report.source.rows, skippedLines(report.source), report.findings]).toEqual([4, [5, 6, 7], []]);
  });

  test("skips a total that adds up, and closing notes", async () => {
    const table = await read(csv(...body, "Total,7,12", "", "Source: the stock room"));
    expect(table.skipped.map(({ reason }) => reason)).toEqual([
      "row of totals",
      "empty line",
      "note below the table",
    ]);
  });

  test("keeps a total that does not add up, and shows both figures", async () => {
    const { report, finding } = await sourceCheck(csv(...body, "Total,7,13"));
    expect(report.source.rows).toBe(4);
    expect(finding("total").message).toMatch(/13.*12|12.*13/);
  });

  test("skips words that stand in a column of numbers", async () => {
    expect(
      skippedLines(await read(csv("id,price,stock", "1,1.5,3", "2,2.5,4", "Prices include tax"))),
    ).toEqual([4]);
  });

  test("keeps a sparse last row that could be data", async () => {
    expect((await read(csv(...body, "wing nut,,"))).rows).toHaveLength(4);
  });

  test("keeps the rows of text that has a number only far down", async () => {
    const table = await read(
      csv("name,note", "Ann,fine", "Bo,good", ...times(6, (at) => `Cy,${at}`), "Di,7"),
    );
    expect([table.names, table.rows.length]).toEqual([["name", "note"], 9]);
  });

  test("keeps the first rows of a file whose optional columns fill up later", async () => {
    const early = times(3, (at) => `Ann ${at},,,,`);
    const late = times(6, (at) => `Bo ${at},Oslo,Norway,red,tea`);
    const table = await read(csv("name,city,country,colour,drink", ...early, ...late));
    expect([table.read.headerRow, table.rows.length]).toEqual([1, 9]);
  });

  test("keeps a first row of data that has a word among numbers, under a header with an unnamed column", async () => {
    const table = await read(csv(",name,age", "a,Ann,twelve", "b,Bo,31", "c,Cy,45", "d,Di,28", "e,Ed,52"));
    expect([table.read.headerRow, table.rows.length]).toEqual([1, 5]);
  });
});

describe("other dialects", () => {
  test.each(["~", "^", "\x01", "\x1F"])("finds %j where every line has as many", async (delimiter) => {
    expect((await read("id,name\n1,Ann\n2,Bo\n".replaceAll(",", delimiter))).names).toEqual(["id", "name"]);
  });

  test.each([
    ["name", "Ann Lee", "Bo Yin"],
    ["time", "09:30", "10:15"],
  ])("does not divide one column of %s", async (...lines) => {
    expect((await sourceCheck(csv(...lines))).kinds).toEqual([]);
    expect((await read(csv(...lines))).rows.flat()).toEqual(lines.slice(1));
  });

  test.each([
    ["backslashes", ['1,"a \\"b\\", c"', '2,"d"'], {}, 'a "b", c'],
    ["apostrophes", ["1,'a, b'", "2,'c'"], {}, "a, b"],
    ["no quotes, by the plan", ['1,"a', '2,b"'], { quote: "" }, '"a'],
    ["a formula around digits", ['1,="007"', '2,="008"'], {}, "007"],
  ])("reads fields with %s", async (_, lines, settings, text) => {
    expect((await read(csv("id,note", ...lines), { read: settings })).rows[0]).toEqual(["1", text]);
  });

  test("skips comments anywhere once their mark is given", async () => {
    const table = await read(csv("id,name", "1,Ann", '% 5" of rain, or so', "2,Bo"), {
      read: { comment: "%" },
    });
    expect([table.lines, table.skipped]).toMatchObject([[2, 4], [{ line: 3, reason: "comment" }]]);
  });

  test("reads columns that are aligned by spaces", async () => {
    const table = await read(
      csv(
        "name       town        age",
        "---------  ----------  ---",
        "Ann Lee    New York     31",
        "Bo                       7",
        "Cy Young   Rome        102",
      ),
    );
    expect(table).toMatchObject({
      read: { isAligned: true },
      names: ["name", "town", "age"],
      rows: [
        ["Ann Lee", "New York", "31"],
        ["Bo", null, "7"],
        ["Cy Young", "Rome", "102"],
      ],
    });
  });

  test("gives R's row names a column of their own", async () => {
    const table = await read(csv('"age","town"', '"a",31,"Ely"', '"b",45,"Rye"', '"c",28,"Ely"'));
    expect([table.names, table.rows[0]]).toEqual([
      ["column_1", "age", "town"],
      ["a", "31", "Ely"],
    ]);
  });
});
