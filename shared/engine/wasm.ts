import type { DuckDBBindings } from "@duckdb/duckdb-wasm/blocking";
import {
  type Data,
  Float64,
  Int32,
  makeData,
  RecordBatch,
  Table,
  tableToIPC,
  Utf8,
  type Vector,
} from "apache-arrow";
import { nextHighByte } from "../basics/bytes.ts";
import { type PackedStrings, pack, StringDictionary } from "../table/string-dictionary.ts";
import type { Driver } from "./driver.ts";
import { type ColumnData, lengthOf } from "./sql.ts";

/** Rows are sent in slices, so that no copy of a whole table is in flight. */
const CELLS_PER_INSERT = 2 ** 22;

/** Drives DuckDB-WASM through its blocking bindings, which the host has loaded in its own way. */
export async function wasmDriver(bindings: DuckDBBindings): Promise<Driver> {
  await bindings.instantiate(() => {});
  bindings.open({});
  const connection = bindings.connect();

  function columnsOf<Column>(query: string, convert: (values: Vector) => Column) {
    const result = connection.query(query);
    return Object.fromEntries(
      result.schema.fields.map(({ name }, at) => [name, convert(result.getChildAt(at) as Vector)]),
    );
  }

  return {
    run: async (statement) => void connection.query(statement),
    doubles: async (query) => columnsOf(query, (values) => new Float64Array(values.toArray())),
    texts: async (query) => columnsOf(query, (values) => [...values]),
    async load(name, columns) {
      const entries = Object.entries(columns);
      const rows = lengthOf(entries[0][1]);
      const slice = Math.ceil(CELLS_PER_INSERT / entries.length);
      for (let start = 0; start === 0 || start < rows; start += slice) {
        const data = entries.map(([column, values]) => [
          column,
          arrowData(values, start, Math.min(rows, start + slice)),
        ]);
        const stream = tableToIPC(new Table(new RecordBatch(Object.fromEntries(data))), "stream");
        connection.insertArrowFromIPCStream(stream, { name, create: start === 0 });
      }
    },
    close: () => connection.close(),
  };
}

// Arrow's builders compile code, which the content security policy forbids, so the buffers are laid out here.
function arrowData(values: ColumnData, start: number, end: number): Data {
  const length = end - start;
  if (values instanceof Int32Array)
    return makeData({ type: new Int32(), length, data: values.subarray(start, end) });
  if (values instanceof Float64Array)
    return makeData({ type: new Float64(), length, data: values.subarray(start, end) });
  const { bytes, offsets } = validUtf8(StringDictionary.from(values), start, end);
  return makeData({ type: new Utf8(), length, valueOffsets: new Int32Array(offsets.buffer), data: bytes });
}

/** A file's bytes need not be valid UTF-8, as DuckDB's must be. Decoding mends those that are not plain ASCII. */
function validUtf8(texts: StringDictionary, start: number, end: number): PackedStrings {
  const first = texts.offsets[start];
  const bytes = texts.bytes.subarray(first, texts.offsets[end]);
  if (nextHighByte(bytes, 0) === bytes.length)
    return { bytes, offsets: texts.offsets.slice(start, end + 1).map((offset) => offset - first) };
  return pack(Array.from({ length: end - start }, (_, at) => texts.at(start + at)));
}
