import { describe, expect, test } from "vitest";
import { FixStep, sentenceOf, type WrittenStep } from "../../../shared/fixes/step.ts";
import { csv, ENGINES, times } from "../../support/check.ts";
import { fixFile } from "../../support/fix.ts";

const tableOf = (values: (string | null)[]) =>
  csv("id,x", ...values.map((value, at) => [`r${at + 1}`, value]));
const cellsAfter = async (values: (string | null)[], ...steps: WrittenStep[]) =>
  (await fixFile(tableOf(values), steps)).cells("x");

describe("steps on texts", () => {
  test.each<[WrittenStep, (string | null)[], (string | null)[]]>([
    [{ type: "trim" }, [" a  b ", "c\u200B", "\u00A0", "d\ne"], ["a b", "c", null, "d\ne"]],
    [
      { type: "replace", column: "x", values: { a: "b", b: "c", gone: null } },
      ["a", "b", "gone", "aa", "constructor"],
      ["b", "c", null, "aa", "constructor"],
    ],
    [{ type: "replace", column: "x", values: { "": "none" } }, ["a", null], ["a", "none"]],
    [{ type: "case", columns: ["x"], to: "upper" }, ["été", null], ["ÉTÉ", null]],
    [{ type: "case", columns: ["x"], to: "lower" }, ["ÉTÉ", "b"], ["été", "b"]],
    [
      { type: "case", columns: ["x"], to: "title" },
      ["ADA'S 2ND", "o'brien-lee", "i'll"],
      ["Ada's 2nd", "O'Brien-Lee", "I'll"],
    ],
    [
      { type: "pad", column: "x", length: 5 },
      ["2134", "123456", "A1", "-12"],
      ["02134", "123456", "A1", "-12"],
    ],
    [{ type: "ungarble" }, ["CafÃ©", "São"], ["Café", "São"]],
    [{ type: "decodeHtml" }, ["A &amp; B", "R&D"], ["A & B", "R&D"]],
    [{ type: "trim", off: true }, [" a", "b"], [" a", "b"]],
  ])("%j", async (step, values, expected) => {
    expect(await cellsAfter(values, step)).toEqual(expected);
    expect(sentenceOf(FixStep.parse(step))).not.toMatch(/undefined|object/);
  });

  test("replace says why it finds no null token", async () => {
    const steps: WrittenStep[] = [{ type: "replace", column: "x", values: { NA: "0" } }];
    const { cellCount, notes } = await fixFile("k,x,y\na,NA,1\nb,2,NA\n", steps);
    expect([cellCount, notes]).toEqual([0, [expect.stringContaining("“NA” stands for no value")]]);
  });

  test("a cell that a later step changes back is counted by both steps, and not in the total", async () => {
    const { steps, cellCount } = await fixFile(tableOf(["a", "1"]), [
      { type: "case", columns: ["x"], to: "upper" },
      { type: "case", columns: ["x"], to: "lower" },
    ]);
    expect([steps.map(({ cells }) => cells), cellCount]).toEqual([[1, 1], 0]);
  });
});

describe("dates", () => {
  const dates = (format = "yyyy-MM-dd"): WrittenStep => ({ type: "dates", columns: ["x"], format });

  test("rewrites what reads as a date, and leaves the rest", async () => {
    expect(await cellsAfter(["13/02/2026", "01/03/2026", "4 May 2026", "soon"], dates())).toEqual([
      "2026-02-13",
      "2026-03-01",
      "2026-05-04",
      "soon",
    ]);
  });

  test("keeps a time of day, its seconds and their fraction", async () => {
    const values = ["2026-03-01 00:00:00", "2026-03-01 14:30:00", "2026-03-01 14:30:05.25"];
    const { cells, notes } = await fixFile(tableOf(values), [dates("d.M.yyyy")]);
    expect(cells("x")).toEqual(["1.3.2026", "1.3.2026 14:30:00", "1.3.2026 14:30:05.25"]);
    expect(notes.join()).toContain("keep their time");
    expect(await cellsAfter(values, dates("d.M.yyyy H:mm"))).toEqual([
      "1.3.2026 0:00",
      "1.3.2026 14:30",
      "1.3.2026 14:30:05.25",
    ]);
  });

  test("moves a time with a zone only to a format that says it is UTC", async () => {
    const values = ["2026-03-01T00:00:00+01:00", "2026-03-02T10:00:00+01:00"];
    expect(await cellsAfter(values, dates())).toEqual(values);
    expect(await cellsAfter(values, dates("yyyy-MM-ddTHH:mmZ"))).toEqual([
      "2026-02-28T23:00Z",
      "2026-03-02T09:00Z",
    ]);
  });

  test("finds the order of a few dates among texts", async () => {
    const words = ["soon", "later", "never", "ask"];
    expect(await cellsAfter(["13/02/2026", "01/03/2026", ...words], dates())).toEqual([
      "2026-02-13",
      "2026-03-01",
      ...words,
    ]);
  });

  test("says when it had to guess the order, also after another step", async () => {
    const { notes } = await fixFile(tableOf([" 01/02/2026", "03/04/2026"]), [{ type: "trim" }, dates()]);
    expect(notes.join()).toContain("fit both orders");
  });

  test("names a date that it leaves", async () => {
    const { notes } = await fixFile(tableOf(["13/01/2026", "14/01/2026", "02/14/2026"]), [dates()]);
    expect(notes).toEqual([expect.stringContaining("stays, such as “02/14/2026”")]);
  });

  test("is read in its new order by later steps and by a typed copy", async () => {
    const { save } = await fixFile(tableOf(["2026-03-01", "2026-04-02"]), [dates("dd/MM/yyyy")]);
    expect((await save("x.jsonl")).text).toContain('"2026-03-01"');
    expect(await cellsAfter(["03/01/2026", "04/25/2026"], dates("dd/MM/yyyy"), dates())).toEqual([
      "2026-03-01",
      "2026-04-25",
    ]);
  });

  test.each(["YYYY-MM-DD", "yyyy-mm-dd", "%Y-%m-%d", "dd/MM/yyyy hh:mm"])("refuses the format %s", (format) =>
    expect(FixStep.safeParse(dates(format)).success).toBe(false),
  );
});

describe.each(ENGINES)("expressions on %s", (engine) => {
  test.each<[string, string, (string | null)[], (string | null)[]]>([
    ["decimal places", "x / 3", ["10.00", "2.50"], ["3.33", "0.83"]],
    ["a decimal comma and thousands", "x * 2", ["1.234,50", "600,25"], ["2.469,00", "1.200,50"]],
    ["a currency", "x + 1", ["$1,999.50", "$2.00"], ["$2,000.50", "$3.00"]],
    ["each amount's own currency", "x * -2", ["$1.00", "€5.00", "$2.00"], ["-$2.00", "-€10.00", "-$4.00"]],
    [
      "what its places would make zeros of",
      "x / 1000",
      ["1.5", "2.5", "70.5"],
      ["0.0015", "0.0025", "0.0705"],
    ],
    ["a day without a zone", "left(x, 10)", ["2026-03-01T23:30:00-05:00"], ["2026-03-01"]],
    ["no noise of doubles", "x * 3", ["0.1", "0.25"], ["0.3", "0.75"]],
    ["a cell that has the value", "abs(x)", ["+1.50", "1,000", "-2"], ["+1.50", "1,000", "2"]],
    ["leading zeros", "lpad(CAST(x AS VARCHAR), 5, '0')", ["2134", "90210"], ["02134", "90210"]],
    ["the date form", "x + INTERVAL 1 DAY", ["31.01.2026", "13.02.2026"], ["01.02.2026", "14.02.2026"]],
    ["a time of day", "x + INTERVAL 9 HOUR", ["31.01.2026"], ["31.01.2026 09:00:00"]],
    ["the century", "DATE '1950-01-20'", ["01/31/26", "02/13/26"], ["01/20/1950", "01/20/1950"]],
    ["an invalid input", "x + 1", [...times(10, () => "1"), "ten"], [...times(10, () => "2"), "ten"]],
  ])("set keeps %s", async (_, expression, values, expected) => {
    const { cells } = await fixFile(tableOf(values), [{ type: "set", column: "x", expression }], { engine });
    expect(cells("x")).toEqual(expected);
  });

  test("set gives a column of whole numbers the file's decimal mark", async () => {
    const steps: WrittenStep[] = [{ type: "set", column: "n", expression: "n / 2", where: "price > 2" }];
    expect((await fixFile("n;price\n3;2,50\n5;1,25\n", steps, { engine })).cells("n")).toEqual(["1,5", "5"]);
  });

  test.each<[WrittenStep, (string | null)[]]>([
    [{ type: "set", column: "x", expression: "0", where: "x IS NULL" }, ["0", "0", "see invoice"]],
    [{ type: "set", column: "x", expression: "coalesce(x, 0)" }, ["0", "0", "see invoice"]],
    [{ type: "removeRows", where: "x IS NULL" }, ["see invoice"]],
  ])("%j takes no words for a blank, and says so", async (step, expected) => {
    const table = tableOf([...times(60, () => "1"), null, "unknown", "see invoice"]);
    const { cells, notes } = await fixFile(table, [step], { engine });
    expect([cells("x").slice(60), notes]).toEqual([
      expected,
      [expect.stringContaining("“see invoice” in “x”")],
    ]);
  });

  test("set says that it reckons in UTC", async () => {
    const steps: WrittenStep[] = [{ type: "set", column: "x", expression: "CAST(x AS DATE)" }];
    const { cells, notes } = await fixFile(tableOf(["2026-03-01T23:30:00-05:00"]), steps, { engine });
    expect([cells("x"), notes]).toEqual([["2026-03-02"], [expect.stringContaining("in UTC")]]);
  });

  test("removeRows keeps a row of which the condition is unknown", async () => {
    const { cells, rows } = await fixFile(
      tableOf(["1", null, "7"]),
      [{ type: "removeRows", where: "x < 5" }],
      { engine },
    );
    expect([cells("x"), rows]).toEqual([[null, "7"], { in: 3, out: 2, merged: 0, removed: 1 }]);
  });
});

describe("edit", () => {
  const edit = (key: Record<string, string | null>, from: string, to: string): WrittenStep => ({
    type: "edit",
    key,
    column: "x",
    from,
    to,
  });

  test("changes one cell, and only while it holds the old value", async () => {
    const { cells, steps } = await fixFile(tableOf(["a", "a", "b"]), [
      edit({}, "a", "twice"),
      edit({ id: "r2" }, "a", "c"),
      edit({ id: "r3" }, "a", "stale"),
      edit({ id: "r9" }, "a", "gone"),
    ]);
    expect(cells("x")).toEqual(["a", "c", "b"]);
    expect(steps.map(({ unmatched }) => unmatched)).toEqual([1, 0, 1, 1]);
  });

  test("finds a row by what earlier edits left in it", async () => {
    const steps = [edit({ x: "a" }, "a", "c"), edit({ x: "a" }, "c", "stale"), edit({ x: "c" }, "c", "d")];
    expect(await cellsAfter(["a", "b"], ...steps)).toEqual(["d", "b"]);
  });

  test("takes an empty text in a key for a blank", async () => {
    const { cells } = await fixFile('{"k":"","x":"a"}\n{"k":"b","x":"a"}\n', [edit({ k: "" }, "a", "c")]);
    expect(cells("x")).toEqual(["c", "a"]);
  });
});

describe("columns", () => {
  test("later steps know a column by its new name", async () => {
    const { cells } = await fixFile(tableOf(["1", "7"]), [
      { type: "renameColumn", column: "x", to: "y" },
      { type: "removeRows", where: "y = 1" },
    ]);
    expect(cells("y")).toEqual(["7"]);
  });

  test.each<WrittenStep>([
    { type: "trim", columns: ["x"] },
    { type: "removeRows", where: "x = 1" },
    { type: "edit", key: { x: "1" }, column: "id", from: "r1", to: "r" },
    { type: "merge", columns: ["id"], keep: { x: "longest" } },
  ])("$type stops at a column that is gone", (step) =>
    expect(cellsAfter(["1", "7"], { type: "dropColumn", column: "x" }, step)).rejects.toThrow(/Step 2.*“x”/),
  );

  test("refuses a name that is taken", () =>
    expect(cellsAfter(["1"], { type: "renameColumn", column: "x", to: "id" })).rejects.toThrow(
      "Another column",
    ));
});

describe("no value is lost", () => {
  const set = (expression): WrittenStep => ({ type: "set", column: "x", expression });

  test.each<[string, string[], WrittenStep, string[]]>([
    ["by a currency's name", ["CHF 9.90", "CHF 8.40"], set("x * 2"), ["CHF 19.80", "CHF 16.80"]],
    ["by one behind the amount", ["12,50 kr", "8,25 kr"], set("x * 2"), ["25,00 kr", "16,50 kr"]],
    ["by a division by zero", ["4.5", "0.0"], set("9 / x"), ["2.0", "0.0"]],
    [
      "by a short format",
      ["1925-03-04 10:45:00", "1999-03-04 11:00:00"],
      { type: "dates", columns: ["x"], format: "dd/MM/yy HH" },
      ["04/03/1925 10:45", "04/03/99 11"],
    ],
  ])("%s", async (_, before, step, after) => {
    expect(await cellsAfter(before, step)).toEqual(after);
  });
});
