import {
  Bool,
  type Data,
  DateDay,
  Field,
  Float64,
  Int64,
  makeData,
  RecordBatch,
  Schema,
  Struct,
  Table,
  TimestampMillisecond,
  tableToIPC,
  Utf8,
} from "apache-arrow";
import startDecoder, {
  Compression,
  Table as WasmTable,
  WriterPropertiesBuilder,
  writeParquet,
} from "parquet-wasm/esm";
import { DAY } from "../../parse/calendar.ts";
import type { ReadOptions } from "../../read/table.ts";
import { pack } from "../../table/string-dictionary.ts";
import type { TrueColumn } from "./values.ts";

export async function plainParquet(
  columns: readonly TrueColumn[],
  rows: number,
  { parquetDecoder }: Pick<ReadOptions, "parquetDecoder">,
): Promise<Blob> {
  await startDecoder({ module_or_path: await parquetDecoder() });
  const children = columns.map((column) => dataOf(column, rows));
  const fields = children.map(({ type }, at) => new Field(columns[at].name, type, true));
  const batch = new RecordBatch(
    new Schema(fields),
    makeData({ type: new Struct(fields), length: rows, children }),
  );
  const properties = new WriterPropertiesBuilder().setCompression(Compression.SNAPPY).build();
  const bytes = writeParquet(WasmTable.fromIPCStream(tableToIPC(new Table(batch), "stream")), properties);
  return new Blob([bytes as Uint8Array<ArrayBuffer>]);
}

function bitmap(length: number, isSet: (row: number) => boolean): Uint8Array {
  const bits = new Uint8Array(8 * Math.ceil(length / 64));
  for (let row = 0; row < length; row++) if (isSet(row)) bits[row >> 3] |= 1 << (row & 7);
  return bits;
}

const fitsInt64 = (text: string | null) =>
  text === null ||
  (/^-?\d+$/.test(text) && (text.length <= 18 || BigInt.asIntN(64, BigInt(text)) === BigInt(text)));

/** From buffers, since Arrow's builders compile code, which the window forbids. */
function dataOf(column: TrueColumn, length: number): Data {
  const { type, textAt, valueAt } = column;
  const texts = Array.from({ length }, (_, row) => textAt(row));
  const shared = {
    length,
    nullBitmap: bitmap(length, (row) => texts[row] !== null),
    nullCount: texts.filter((text) => text === null).length,
  };
  const numbers = () => Float64Array.from(texts, (_, row) => valueAt(row) || 0);
  if (type === "integer" && texts.every(fitsInt64))
    return makeData({
      ...shared,
      type: new Int64(),
      data: BigInt64Array.from(texts, (text) => BigInt(text ?? 0)),
    });
  if (column.fitsDouble) return makeData({ ...shared, type: new Float64(), data: numbers() });
  if (type === "boolean")
    return makeData({ ...shared, type: new Bool(), data: bitmap(length, (row) => valueAt(row) === 1) });
  if (type === "date")
    return makeData({
      ...shared,
      type: new DateDay(),
      data: Int32Array.from(numbers(), (timestamp) => timestamp / DAY),
    });
  if (type === "timestamp")
    return makeData({
      ...shared,
      type: new TimestampMillisecond(),
      data: BigInt64Array.from(numbers(), (timestamp) => BigInt(Math.round(timestamp))),
    });
  const { bytes, offsets } = pack(texts.map((text) => text ?? ""));
  return makeData({ ...shared, type: new Utf8(), data: bytes, valueOffsets: new Int32Array(offsets.buffer) });
}
