import {
  Int64,
  makeData,
  makeVector,
  Table,
  TimestampMicrosecond,
  Utf8,
  vectorFromArray,
} from "apache-arrow";
import { expose } from "comlink";
import { expect, onTestFinished, test } from "vitest";
import { silent } from "../../../shared/basics/progress.ts";
import { shareOut } from "../../../shared/basics/share-out.ts";
import { profileTable, typeTable } from "../../../shared/profile/profile.ts";
import { summariesOf } from "../../../shared/profile/summary.ts";
import { readTable } from "../../../shared/read/read.ts";
import { ColumnWorker, startPool } from "../../../shared/store/column-worker.ts";
import { fingerprintOf } from "../../../shared/table/fingerprint.ts";
import { parquetDecoder, times } from "../../support/check.ts";
import { inChunks, parquet } from "../../support/formats.ts";

const ROWS = 30_000;
const records = times(ROWS, (row) => ({
  id: 1_000_000 + row,
  note: row % 7 === 0 ? null : `a "${(row * 7919) % 9973}" café`,
  seen: new Date(Date.UTC(2026, 0, 1, 0, 0, row * 37)).toISOString(),
  kind: ["a", "b"][row % 2],
}));
const quoted = (text) => (text === null ? "" : `"${String(text).replaceAll('"', '""')}"`);
const wide = (type, ticksOf) =>
  makeVector(makeData({ type, length: ROWS, data: BigInt64Array.from(records, ticksOf) }));
const encode = (lines) => new TextEncoder().encode(lines.join("\n"));
const FILES = {
  CSV: () =>
    encode(["id,note,seen,kind", ...records.map((record) => Object.values(record).map(quoted).join())]),
  "JSON Lines": () =>
    encode(records.map((record, row) => JSON.stringify({ ...record, late: row > 20_000 ? row : undefined }))),
  Parquet: () =>
    parquet(
      new Table({
        id: wide(new Int64(), ({ id }) => BigInt(id)),
        note: vectorFromArray(
          records.map(({ note }) => note),
          new Utf8(),
        ),
        seen: wide(new TimestampMicrosecond(), ({ seen }) => 1000n * BigInt(Date.parse(seen))),
      }),
    ),
};

/** Workers on this thread, behind real message ports. `calls` has what they were asked to do. */
function pool(cores) {
  const calls = new Set();
  const start = () => {
    const { port1, port2 } = new MessageChannel();
    port2.addEventListener("message", ({ data }) => calls.add(data.path[0]));
    expose(new ColumnWorker(), port2);
    onTestFinished(() => port1.close());
    return { endpoint: port1, stopped: new Promise(() => {}), terminate() {} };
  };
  return { workers: startPool({ cores, start }), calls };
}

async function profiled(bytes, workers) {
  // A file of unknown size gets every worker.
  const file = { ...inChunks(bytes, [2 ** 15]), size: undefined };
  const services = { parquetDecoder, progress: silent, workers };
  const table = profileTable(
    await typeTable(await readTable(file, { ...services, settings: {} }), {}, services),
  );
  return { rows: table.rows, fingerprint: fingerprintOf(table.columns), columns: summariesOf(table) };
}

test.each(Object.keys(FILES))("%s gives the same table on one thread and on several", async (format) => {
  const bytes = FILES[format]();
  const alone = await profiled(bytes, []);
  expect(alone.rows).toBe(ROWS);
  for (const cores of [2, 4]) {
    const { workers, calls } = pool(cores);
    expect(await profiled(bytes, workers)).toEqual(alone);
    expect(calls).toContain(format === "Parquet" ? "decode" : "add");
  }
});

test("work is handed over only where that ends it sooner", () => {
  const workload = { costOf: (job) => job, costOfHanding: () => 2 };
  expect([...shareOut([1, 10, 9, 8], ["a", "b"], workload)]).toEqual([
    [10, "a"],
    [9, "b"],
  ]);
  expect([...shareOut([10, 9], ["a"], { ...workload, busy: [0, 50] })]).toEqual([]);
  expect([...shareOut([10, 9], ["a"], { ...workload, busy: [50] }).keys()]).toEqual([10, 9]);
});

test("a thread that stops is not blamed on the file", async () => {
  const { port1 } = new MessageChannel();
  onTestFinished(() => port1.close());
  const workers = startPool({
    cores: 2,
    start: () => ({ endpoint: port1, stopped: Promise.resolve(), terminate() {} }),
  });
  await expect(profiled(FILES.Parquet(), workers)).rejects.toThrow(/^a second thread stopped/);
});
