import { silent } from "../basics/progress.ts";
import { displayValue } from "../profile/display.ts";
import { typeTable } from "../profile/profile.ts";
import { fromBlob, gather, type InputFile } from "../read/input.ts";
import { readTable, unpacked } from "../read/read.ts";
import type { Reading, ReadSettings } from "../read/settings.ts";
import type { ReadOptions } from "../read/table.ts";
import { cellAt } from "../table/column.ts";

const PREVIEWED_BYTES = 2 ** 18;
const PREVIEWED_ROWS = 6;

export interface Preview {
  read: Reading;
  columns: { name: string; type: string }[];
  /** Each cell's text, and for a number or date what it is taken to mean. */
  rows: { text: string | null; meaning?: string }[][];
}

/** How a file's first rows would read under other settings. Of a large text file, only the start is read. */
export async function previewReading(
  file: InputFile,
  format: Reading["format"],
  settings: ReadSettings,
  decoders: Pick<ReadOptions, "parquetDecoder" | "sqlite">,
): Promise<Preview> {
  const start = format === "csv" ? await startOf(file) : file;
  const table = await typeTable(
    await readTable(start, { ...decoders, settings, progress: silent }),
    { read: settings },
    { progress: silent },
  );
  const rows = Array.from({ length: Math.min(PREVIEWED_ROWS, table.rows) }, (_, row) =>
    table.columns.map((column) => {
      const value = column.values[column.codes[row]];
      return {
        text: cellAt(column, row),
        meaning: column.type !== "text" && Number.isFinite(value) ? displayValue(column, value) : undefined,
      };
    }),
  );
  return { read: table.read, columns: table.columns.map(({ name, type }) => ({ name, type })), rows };
}

async function startOf(file: InputFile): Promise<InputFile> {
  const { bytes } = await gather((await unpacked(file)).chunks(), (length) => length >= PREVIEWED_BYTES);
  return fromBlob(file.name, new Blob([bytes]));
}
