import { createRequire } from "node:module";
import duckdb from "@duckdb/node-bindings";
import type { Driver } from "../../shared/engine/driver.ts";
import { type ColumnData, lengthOf } from "../../shared/engine/sql.ts";
import { concatenate } from "../../shared/read/input.ts";
import { StringDictionary } from "../../shared/table/string-dictionary.ts";
import { spillFolder } from "./spill.ts";

/** Drives native DuckDB through its C bindings, which copy whole typed arrays at a time. */
export async function nativeDriver(spillPath?: string): Promise<Driver> {
  // Required, its many modules load in a quarter of the time that an import takes.
  const { DuckDBVarCharVector }: typeof import("@duckdb/node-api") = createRequire(import.meta.url)(
    "@duckdb/node-api",
  );
  const config = duckdb.create_config();
  const spill = spillFolder(spillPath);
  duckdb.set_config(config, "temp_directory", spill.path);
  const database = await duckdb.open(":memory:", config);
  const connection = await duckdb.connect(database);
  // The WASM build knows no other zone, and both must give one result.
  await duckdb.query(connection, "SET TimeZone = 'UTC'");

  async function columnsOf<Column>(
    query: string,
    read: (vectors: { vector: duckdb.Vector; size: number }[]) => Column,
  ) {
    const result = await duckdb.query(connection, query);
    const chunks = Array.from({ length: duckdb.result_chunk_count(result) }, (_, at) =>
      duckdb.result_get_chunk(result, at),
    );
    const columns = Array.from({ length: duckdb.column_count(result) }, (_, at) => [
      duckdb.column_name(result, at),
      read(
        chunks.map((chunk) => ({
          vector: duckdb.data_chunk_get_vector(chunk, at),
          size: duckdb.data_chunk_get_size(chunk),
        })),
      ),
    ]);
    return Object.fromEntries(columns);
  }

  return {
    run: async (statement) => void (await duckdb.query(connection, statement)),
    doubles: (query) =>
      columnsOf(
        query,
        (vectors) =>
          new Float64Array(
            concatenate(vectors.map(({ vector, size }) => duckdb.vector_get_data(vector, 8 * size))).buffer,
          ),
      ),
    async texts(query) {
      return columnsOf(query, (vectors) =>
        vectors.flatMap(({ vector, size }) => DuckDBVarCharVector.fromRawVector(vector, size).toArray()),
      );
    },
    async load(table, columns) {
      const data = Object.values(columns);
      const [rows, fillers] = [lengthOf(data[0]), data.map(fillerOf)];
      const definitions = Object.entries(columns).map(([name, values]) => `"${name}" ${typeOf(values)}`);
      await duckdb.query(connection, `CREATE TABLE ${table} (${definitions.join()})`);
      const appender = duckdb.appender_create(connection, null, table);
      const chunk = duckdb.create_data_chunk(
        data.map((values) => duckdb.create_logical_type(duckdb.Type[typeOf(values)])),
      );
      for (let start = 0; start < rows; start += duckdb.vector_size()) {
        const size = Math.min(duckdb.vector_size(), rows - start);
        duckdb.data_chunk_reset(chunk);
        duckdb.data_chunk_set_size(chunk, size);
        for (const [at, fill] of fillers.entries())
          fill(duckdb.data_chunk_get_vector(chunk, at), start, size);
        duckdb.append_data_chunk(appender, chunk);
      }
      duckdb.appender_close_sync(appender);
    },
    close() {
      duckdb.disconnect_sync(connection);
      duckdb.close_sync(database);
      spill.remove();
    },
  };
}

const typeOf = (values: ColumnData) =>
  values instanceof Int32Array ? "INTEGER" : values instanceof Float64Array ? "DOUBLE" : "VARCHAR";

function fillerOf(values: ColumnData): (vector: duckdb.Vector, start: number, size: number) => void {
  if ("offsets" in values) {
    const texts = StringDictionary.from(values);
    return (vector, start, size) => {
      for (let at = 0; at < size; at++) duckdb.vector_assign_string_element(vector, at, texts.at(start + at));
    };
  }
  const { buffer, byteOffset, BYTES_PER_ELEMENT: width } = values;
  return (vector, start, size) =>
    duckdb.copy_data_to_vector(vector, 0, buffer as ArrayBuffer, byteOffset + start * width, size * width);
}
