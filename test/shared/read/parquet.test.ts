import {
  Bool,
  DateDay,
  Decimal,
  Field,
  Int32,
  Int64,
  List,
  makeData,
  makeVector,
  Table,
  TimeMillisecond,
  TimestampMillisecond,
  Utf8,
  vectorFromArray,
} from "apache-arrow";
import { expect, test } from "vitest";
import { read } from "../../support/check.ts";
import { parquet } from "../../support/formats.ts";

const codes = new Table({ code: vectorFromArray(["12", "", null], new Utf8()) });
const stored = (type, data) => makeVector(makeData({ type, length: 1, data }));

test.each(["UNCOMPRESSED", "SNAPPY", "GZIP", "BROTLI", "ZSTD", "LZ4_RAW"])(
  "reads %s, and keeps strings as text",
  async (codec) => {
    expect(await read(parquet(codes, codec))).toMatchObject({
      read: { format: "parquet" },
      types: ["text"],
      rows: [["12"], [""], [null]],
    });
  },
);

test.each([
  ["9007199254740993", "integer", vectorFromArray([9007199254740993n], new Int64())],
  ["12.50", "decimal", stored(new Decimal(2, 10, 128), Uint32Array.of(1250, 0, 0, 0))],
  ["0.1", "decimal", makeVector(Float32Array.of(0.1))],
  ["true", "boolean", vectorFromArray([true], new Bool())],
  ["2026-03-01", "date", stored(new DateDay(), Int32Array.of(20513))],
  ["09:30:00", "time", stored(new TimeMillisecond(), Int32Array.of(34_200_000))],
  [
    "2026-03-01T09:30:00",
    "timestamp",
    vectorFromArray([Date.parse("2026-03-01T09:30Z")], new TimestampMillisecond()),
  ],
  ["[1,2]", "text", vectorFromArray([[1, 2]], new List(new Field("item", new Int32(), true)))],
])("reads %s as %s", async (text, type, value) => {
  expect(await read(parquet(new Table({ value })))).toMatchObject({ types: [type], rows: [[text]] });
});

test("refuses a file that is cut short", async () => {
  await expect(read(parquet(codes).slice(0, -20))).rejects.toThrow(/cut short/);
});
