import fc from "fast-check";
import { expect, test } from "vitest";
import { viewOf } from "../../../shared/basics/bytes.ts";
import { seededRandom } from "../../../shared/basics/hash.ts";
import { ColumnBuilder } from "../../../shared/table/builder.ts";

const ROWS = 10_000;

function built(cells: string[], isAsText: (row: number) => boolean) {
  const [builder, view] = [new ColumnBuilder(), viewOf(new TextEncoder().encode(cells.join("")))];
  let start = 0;
  for (const [row, cell] of cells.entries()) {
    const end = start + Buffer.byteLength(cell);
    if (isAsText(row)) builder.setText(row, cell);
    else builder.setBytes(row, view, start, end);
    start = end;
  }
  const { texts, codes } = builder.build(cells.length);
  return { texts: texts.all().slice(1), codes: [...codes] };
}

function naively(cells: string[]) {
  const texts = [...new Set(cells)];
  const codes = new Map(texts.map((text, at) => [text, at + 1]));
  return { texts, codes: cells.map((cell) => codes.get(cell)) };
}

test("a column of few texts gets a code for each, however alike their bytes are", () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom("a", "b", "\0", "é"), maxLength: 17 }), {
    minLength: 1,
    maxLength: 300,
    size: "max",
  });
  fc.assert(
    fc.property(texts, fc.nat(), (choice, seed) => {
      const random = seededRandom(seed);
      const cells = Array.from({ length: ROWS }, () => choice[Math.floor(random() * choice.length)]);
      expect(built(cells, () => false)).toEqual(naively(cells));
    }),
    { seed: 1, numRuns: 15 },
  );
});

test("so does an ascending column, with repeats and strays anywhere in it", () => {
  const row = fc.nat(ROWS - 1);
  fc.assert(
    fc.property(
      fc.array(fc.tuple(row, fc.nat(2 * ROWS))),
      row,
      fc.constantFrom(1, 0.5, 2),
      (strays, textRow, step) => {
        const cells = Array.from({ length: ROWS }, (_, at) => `order-${Math.floor(at * step)}`);
        for (const [at, number] of strays) cells[at] = `order-${number % (at + 2)}`;
        expect(built(cells, (at) => at === 2 * textRow)).toEqual(naively(cells));
      },
    ),
    { seed: 1, numRuns: 30 },
  );
});
