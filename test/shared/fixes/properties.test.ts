import fc from "fast-check";
import { expect, test } from "vitest";
import { logOf, removedRowsOf } from "../../../shared/export/clean/clean.ts";
import type { WrittenStep } from "../../../shared/fixes/step.ts";
import { read } from "../../support/check.ts";
import { fixFile } from "../../support/fix.ts";

// Random tables in random dialects. The test writes them itself, so it knows every byte that the copy must have.

const NAMES = ["id", "a", "b", "c"];
const TEXTS = [
  "",
  "x",
  "X",
  " x ",
  "é",
  "a  b",
  "p,q",
  "p;q",
  "p\tq",
  'say "hi"',
  "l\nm",
  "l\r\nm",
  "7",
  "12",
  "2026-03-01",
];
const ENCODERS = {
  "utf-8": (text: string) => Buffer.from(text),
  "windows-1252": (text: string) => Buffer.from(text, "latin1"),
  "utf-16le": (text: string) => Buffer.from(text, "utf16le"),
  "utf-16be": (text: string) => Buffer.from(text, "utf16le").swap16(),
};

const text = fc.constantFrom(...TEXTS);
const lineEnd = fc.constantFrom("\n", "\r\n", "\r");
const cell = fc.record({ text, isQuoted: fc.boolean() });
const files = fc.record({
  delimiter: fc.constantFrom(",", ";", "\t", "|"),
  encoding: fc.constantFrom(...(Object.keys(ENCODERS) as (keyof typeof ENCODERS)[])),
  hasMark: fc.boolean(),
  hasTitle: fc.boolean(),
  rows: fc.array(fc.record({ cells: fc.tuple(cell, cell, cell), lineEnd }), { minLength: 1, maxLength: 8 }),
  isLastEnded: fc.boolean(),
});
type File = typeof files extends fc.Arbitrary<infer Value> ? Value : never;

const column = fc.constantFrom("a", "b", "c");
const columns = column.map((name) => [name]);
const id = fc.nat(7).map((row) => `r${row}`);
const steps = fc.array(
  fc.oneof(
    fc.constant({ type: "trim" }),
    fc.record({ type: fc.constant("replace"), column, values: fc.dictionary(text, text) }),
    fc.record({ type: fc.constant("case"), columns, to: fc.constantFrom("upper", "lower", "title") }),
    fc.record({ type: fc.constant("dates"), columns, format: fc.constant("dd.MM.yyyy") }),
    fc.record({ type: fc.constant("pad"), column, length: fc.constant(3) }),
    fc.record({ type: fc.constant("edit"), key: fc.record({ id }), column, from: text, to: text }),
    fc.record({
      type: fc.constant("set"),
      column,
      expression: fc.constant("id || ', too'"),
      where: id.map((least) => `id > '${least}'`),
    }),
    fc.record({ type: fc.constant("removeRows"), where: id.map((gone) => `id = '${gone}'`) }),
    fc.record({
      type: fc.constant("merge"),
      columns,
      keep: fc.dictionary(column, fc.constantFrom("longest", "join", "highest")),
    }),
  ) as fc.Arbitrary<WrittenStep>,
  { maxLength: 5 },
);

const cellsOf = ({ rows }: File) =>
  rows.map(({ cells }, row) => [`r${row}`, ...cells.map((each) => each.text)]);

/** The file with these texts in its rows, and without the rows that have none. */
function written(file: File, table: (string[] | undefined)[]): Buffer {
  const { delimiter, encoding, hasMark, hasTitle, rows, isLastEnded } = file;
  const needsQuotes = (value: string) => /["\r\n]/.test(value) || value.includes(delimiter);
  const lines = rows.map(({ cells, lineEnd: end }, row) => {
    const [key, ...values] = table[row] ?? [];
    const fields = values.map((value, at) =>
      cells[at].isQuoted || needsQuotes(cells[at].text) || needsQuotes(value)
        ? `"${value.replaceAll('"', '""')}"`
        : value,
    );
    return key ? [key, ...fields].join(delimiter) + (isLastEnded || row < rows.length - 1 ? end : "") : "";
  });
  const mark = hasMark && encoding !== "windows-1252" ? "\uFEFF" : "";
  return ENCODERS[encoding](
    `${mark}${hasTitle ? "Stock list\n\n" : ""}${NAMES.join(delimiter)}\n${lines.join("")}`,
  );
}

function fix(file: File, fixes: WrittenStep[]) {
  const { delimiter, hasTitle } = file;
  const plan = { read: { delimiter, encoding: file.encoding, headerRow: hasTitle ? 3 : 1, strict: true } };
  return fixFile(written(file, cellsOf(file)), fixes, { plan });
}

const recordsIn = async (blob: Blob, delimiter = ",") =>
  (await read(await blob.text(), { read: { delimiter, headerRow: 1, strict: true, nulls: [] } })).rows;

test("with no steps the copy is the source, byte for byte", () =>
  fc.assert(
    fc.asyncProperty(files, async (file) => {
      expect((await (await fix(file, [])).save()).bytes).toEqual(written(file, cellsOf(file)));
    }),
    { seed: 1, numRuns: 60 },
  ));

test("the source and the log give the copy, and every row is counted", () =>
  fc.assert(
    fc.asyncProperty(files, steps, async (file, fixes) => {
      const { fixed, rows, cellCount, save } = await fix(file, fixes);
      const source = cellsOf(file);
      const table: (string[] | undefined)[] = cellsOf(file);
      const gone = { merged: 0, removed: 0 };
      for (const [row, , name, old, value, , into] of await recordsIn(logOf(fixed))) {
        const cells = table[Number(row) - 1] as string[];
        expect(cells).toBeDefined();
        if (name) {
          expect(cells[NAMES.indexOf(name)]).toBe(old ?? "");
          cells[NAMES.indexOf(name)] = value ?? "";
        } else {
          table[Number(row) - 1] = undefined;
          gone[into ? "merged" : "removed"]++;
        }
      }
      expect((await save()).bytes).toEqual(written(file, table));
      expect(rows).toEqual({ in: source.length, out: table.filter(Boolean).length, ...gone });
      expect(rows.in).toBe(rows.out + rows.merged + rows.removed);
      expect(cellCount).toBe(
        table.flatMap((cells = [], row) => cells.filter((value, at) => value !== source[row][at])).length,
      );
      const taken = await recordsIn(removedRowsOf(fixed), file.delimiter);
      expect(taken.map((cells) => cells.map((value) => value ?? ""))).toEqual(
        source.filter((_, row) => !table[row]),
      );
    }),
    { seed: 1, numRuns: 100 },
  ));
