import { UserError } from "../basics/errors.ts";
import { formatNumber } from "../basics/wording.ts";
import type { InputFile } from "./input.ts";

const MB = 1_000_000;
const MAX_CELLS_PER_VALUE = 200;

const LIMITS = {
  columns: { most: 16_384, what: "columns", advice: "Check the delimiter, or split the file by columns." },
  cells: { most: 2_000_000_000, what: "cells", advice: "Split the file." },
  sparseCells: {
    most: 50_000_000,
    what: "cells in a table that is over 99.5% empty",
    advice: "Give each value a row of its own, or leave out the columns that few rows have.",
  },
  cellSize: { most: 64 * MB, what: "in one cell", advice: "Check that this is a table." },
  columnSize: { most: 2000 * MB, what: "of different values in one column", advice: "Split the file." },
  rowSize: { most: 1000 * MB, what: "in one row", advice: "Check that its quotes are closed." },
  lineSize: { most: 500 * MB, what: "in one line", advice: "Check that this is a table." },
  skippedLines: { most: 10_000_000, what: "lines that are no rows", advice: "Check that this is a table." },
  nesting: { most: 100, what: "levels of nesting", advice: "Flatten the records first." },
  unpackedSize: { most: 2000 * MB, what: "once unpacked", advice: "Unpack it and check the plain file." },
  workbookSize: { most: 500 * MB, what: "once unpacked", advice: "Save the sheet as CSV." },
  sheetSize: { most: 2000 * MB, what: "in one sheet, once unpacked", advice: "Save the sheet as CSV." },
  jsonSize: { most: 500 * MB, what: "in one JSON document", advice: "Save it as JSON Lines." },
  databaseSize: { most: 1000 * MB, what: "of SQLite", advice: "Export its tables as CSV." },
  parquetSize: { most: 2000 * MB, what: "of Parquet", advice: "Split the file." },
};

type Limit = keyof typeof LIMITS;

export const limitOf = (limit: Limit): number => LIMITS[limit].most;

export function enforce(limit: Limit, amount: number, line?: number): void {
  const { most, what, advice } = LIMITS[limit];
  if (amount <= most) return;
  const allowed = limit.endsWith("Size") ? `${formatNumber(most / MB)} MB` : formatNumber(most);
  throw new UserError(
    `${line ? `Line ${formatNumber(line)}` : "It"} is past the limit of ${allowed} ${what}. ${advice}`,
  );
}

/** An empty cell takes as much memory as a full one, though in a workbook or JSON it takes none of the file. */
export function enforceDensity(cells: number, filled: number): void {
  if (cells > MAX_CELLS_PER_VALUE * filled) enforce("sparseCells", cells);
}

/** For the formats that can only be read whole. */
export const wholeFile = (file: InputFile, limit: Limit): Promise<Uint8Array<ArrayBuffer>> =>
  readInto(file, limit, (size) => new ArrayBuffer(size));

export async function readInto<Memory extends ArrayBufferLike>(
  file: InputFile,
  limit: Limit,
  allocate: (size: number) => Memory,
): Promise<Uint8Array<Memory>> {
  enforce(limit, file.size ?? 0);
  // With the size known, each byte is copied once.
  let bytes = new Uint8Array(allocate(file.size ?? 0));
  let length = 0;
  function resize(size: number) {
    const earlier = bytes.subarray(0, length);
    bytes = new Uint8Array(allocate(size));
    bytes.set(earlier);
  }
  for await (const chunk of file.chunks()) {
    const end = length + chunk.length;
    enforce(limit, end);
    if (end > bytes.length) resize(Math.min(2 * end, LIMITS[limit].most));
    bytes.set(chunk, length);
    length = end;
  }
  if (length < bytes.length) resize(length);
  return bytes;
}
