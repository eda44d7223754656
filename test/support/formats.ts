import { utils, write } from "@e965/xlsx";
import { type Table, tableToIPC } from "apache-arrow";
import { Compression, Table as ParquetTable, WriterPropertiesBuilder, writeParquet } from "parquet-wasm/node";

interface BookOptions {
  bookType?: "xlsx" | "xls" | "xlml" | "ods";
  /** Changes the SheetJS workbook before it is written. */
  edit?(book: ReturnType<typeof utils.book_new>): void;
}

/** A workbook from each sheet's rows. A cell is a value or a SheetJS cell. */
export function workbook(
  sheets: Record<string, unknown[][]>,
  { bookType = "xlsx", edit }: BookOptions = {},
): Uint8Array {
  const book = utils.book_new();
  for (const [name, rows] of Object.entries(sheets))
    utils.book_append_sheet(book, utils.aoa_to_sheet(rows), name);
  edit?.(book);
  return new Uint8Array(write(book, { type: "array", bookType }));
}

export function parquet(table: Table, codec: keyof typeof Compression = "SNAPPY"): Uint8Array {
  const properties = new WriterPropertiesBuilder().setCompression(Compression[codec]).build();
  return writeParquet(ParquetTable.fromIPCStream(tableToIPC(table, "stream")), properties);
}

/** A file that arrives in pieces of the given sizes, over and over. */
export const inChunks = (bytes: Uint8Array, sizes: readonly number[]) => ({
  name: "data.csv",
  size: bytes.length,
  async *chunks() {
    for (let [at, turn] = [0, 0]; at < bytes.length; turn++) {
      const size = sizes[turn % sizes.length];
      yield bytes.slice(at, at + size);
      at += size;
    }
  },
});
