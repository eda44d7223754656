import {
  Binary,
  Bool,
  DateDay,
  Decimal,
  Dictionary,
  Field,
  Float64,
  Int32,
  Int64,
  LargeUtf8,
  List,
  makeData,
  makeVector,
  Table,
  TimeMillisecond,
  TimestampMillisecond,
  TimestampNanosecond,
  Utf8,
  vectorFromArray,
} from "apache-arrow";
import { expect, test } from "vitest";
import { hasInt96, hideArrowSchema } from "../../../shared/read/parquet/footer.ts";
import { textWriter } from "../../../shared/read/parquet/values.ts";
import { read, times } from "../../support/check.ts";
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

test("reads a file by Parquet's own types once its Arrow schema is hidden", async () => {
  const bytes = parquet(new Table({ town: vectorFromArray(["Ely"], new LargeUtf8()) }));
  hideArrowSchema(bytes);
  expect(Buffer.from(bytes).includes("ARROW:schema")).toBe(false);
  expect((await read(bytes)).rows).toEqual([["Ely"]]);
});

test("undoes the wrap of far INT96 timestamps, and leaves true nanoseconds alone", () => {
  const texts = (ticks) => {
    const data = BigInt64Array.from(ticks);
    const write = textWriter(
      makeVector(makeData({ type: new TimestampNanosecond(), length: data.length, data })),
      true,
    );
    return ticks.map((_, row) => write(row));
  };
  const days = ["0001-01-01T00:00:00", "1500-06-01T12:00:00", "2026-03-01T09:30:00", "9999-12-31T23:59:59"];
  expect(texts(days.map((day) => BigInt(Date.parse(`${day}Z`)) * 1_000_000n))).toEqual(days);
  expect(texts([384n, 1n])).toEqual(["1970-01-01T00:00:00.000000384", "1970-01-01T00:00:00.000000001"]);
  const forever = BigInt(Date.parse("+010000-01-01T00:00:00Z")) * 1_000_000n - 1n;
  expect(texts([1n, forever])[1]).toBe("9999-12-31T23:59:59.999999999");
  expect(
    hasInt96(parquet(new Table({ at: stored(new TimestampNanosecond(), BigInt64Array.of(384n)) }))),
  ).toBe(false);
});

test("reads a file with any one byte damaged, or refuses it plainly", async () => {
  const good = parquet(
    new Table({ id: makeVector(Int32Array.from(times(9, (at) => at % 5))) }),
    "UNCOMPRESSED",
  );
  for (let at = 5; at < 90; at++) {
    const result = await read(good.with(at, 0x7f)).catch((error) => error);
    if (result instanceof Error)
      expect(result).toMatchObject({ name: "UserError", message: expect.stringMatching(/damaged/) });
  }
  expect((await read(good)).rows).toHaveLength(9);
});

test.each([
  ["numbers that are written alike", new Float64(), [0, null, -0, 1.5, 0], ["0", null, "0", "1.5", "0"]],
  ["booleans", new Bool(), [false, null, true], ["false", null, "true"]],
  [
    "bytes",
    new Binary(),
    [Uint8Array.of(97), null, Uint8Array.of(255, 0), Uint8Array.of()],
    ["a", null, "ff00", ""],
  ],
  ["categories", new Dictionary(new Utf8(), new Int32()), ["b", null, "a", "b"], ["b", null, "a", "b"]],
  ["nothing but nulls", new Int64(), [null, null], [null, null]],
])("reads %s", async (_, type, values, texts) => {
  const { rows } = await read(parquet(new Table({ value: vectorFromArray(values, type) })));
  expect(rows.flat()).toEqual(texts);
});

test("reads a file of several batches", async () => {
  const ids = times(270_000, (at) => (at % 9 === 0 ? null : at % 1000));
  const { rows } = await read(parquet(new Table({ id: vectorFromArray(ids, new Int32()) })));
  expect(rows.join()).toBe(ids.join());
});

test("reads a file of nested columns without rows", async () => {
  const list = vectorFromArray([[1]], new List(new Field("item", new Int32(), true))).slice(0, 0);
  expect(await read(parquet(new Table({ list })))).toMatchObject({ names: ["list"], rows: [] });
});

test("writes whole numbers and timestamps alike on either side of what a double holds", async () => {
  const column = (type, ...values) =>
    makeVector(makeData({ type, length: values.length, data: BigInt64Array.from(values) }));
  const table = new Table({
    n: column(new Int64(), 0n, 10n, 2147483647n, 2147483648n, -1n),
    at: column(
      new TimestampMillisecond("UTC"),
      0n,
      -1000n,
      86_399_000n,
      1_767_229_261_000n,
      1_767_229_261_500n,
    ),
  });
  expect((await read(parquet(table))).rows).toEqual([
    ["0", "1970-01-01T00:00:00Z"],
    ["10", "1969-12-31T23:59:59Z"],
    ["2147483647", "1970-01-01T23:59:59Z"],
    ["2147483648", "2026-01-01T01:01:01Z"],
    ["-1", "2026-01-01T01:01:01.5Z"],
  ]);
});
