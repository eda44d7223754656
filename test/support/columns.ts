import { checkFile, csv, only, times } from "./check.ts";

export const cycle = <Cell>(count: number, ...cells: Cell[]): Cell[] =>
  times(count, (at) => cells[at % cells.length]);

/** The numbers from 0 to 100, each once in 101 rows, in no order. */
export const scattered = (at: number, stride = 37): number => (at * stride) % 101;

/** The rows with some cells replaced. Rows count from 1, as in findings, and columns from 0. */
export const withCells = (rows: readonly unknown[][], ...cells: [number, number, unknown][]): unknown[][] =>
  cells.reduce(
    (edited, [row, column, cell]) => edited.with(row - 1, edited[row - 1].with(column, cell)),
    [...rows],
  );

/** What one layer finds in auto. A fault has the standing "fault", so that a test can ask for it. */
export function findingsOfLayer(layer: string) {
  async function inTable(header: string, rows: readonly unknown[][]) {
    const { findings } = await checkFile(csv(header, ...rows), { plan: only({ [layer]: true }) });
    return findings.map((finding) => ({ ...finding, standing: finding.standing ?? "fault" }));
  }
  const inColumn = (cells: readonly unknown[], name = "value") =>
    inTable(
      `row,${name}`,
      cells.map((cell, at) => [at + 1, cell]),
    );
  return { inTable, inColumn };
}
