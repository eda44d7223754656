import { UserError } from "../../basics/errors.ts";
import type { Progress } from "../../basics/progress.ts";
import { ColumnBuilder, type PackedColumn } from "../../table/builder.ts";
import { spilled } from "../../table/spill.ts";
import { buildWithoutFooter } from "../frame/footer.ts";
import { noHeaderAt } from "../frame/header.ts";
import type { InputFile } from "../input.ts";
import type { ReadOptions, Table } from "../table.ts";
import { RowCollector, type Share } from "./collector.ts";
import { findLayout, type Layout } from "./dialect.ts";

/** While they are being read, columns take about this many bytes for each byte of the file. */
const MEMORY_PER_BYTE = 2;
const CHUNKS_IN_FLIGHT = 16;

/** Gets the same bytes on another thread, and takes in its share of the columns. */
export interface ScanWorker {
  begin(layout: Layout, share: Share): Promise<void>;
  feed(chunk: Uint8Array, done?: number): Promise<void>;
  finish(): Promise<Map<number, PackedColumn>>;
}

export interface ScanOptions extends ReadOptions {
  columnWorker?: ScanWorker;
}

type Read = { rows: RowCollector; columns: Map<number, PackedColumn> };

export async function readDelimited(
  file: InputFile,
  { settings, progress, columnWorker, spill }: ScanOptions,
): Promise<Table> {
  const layout = await findLayout(file, settings);
  if (!layout) throw new UserError("It is empty: it holds nothing but blank lines. Export it again.");
  const needed = Math.ceil((MEMORY_PER_BYTE * (file.size ?? 0)) / (spill?.room ?? Infinity));
  const passes = Math.min(needed, layout.width);
  const { rows, columns } =
    passes > 1
      ? await readInPasses(file, layout, progress, passes, (cells) => spilled(cells, spill))
      : await readAtOnce(file, layout, progress, columnWorker);
  for (const [at, cells] of columns) rows.builder.columns[at] = ColumnBuilder.holding(cells);

  const { delimiter = ",", headerRow } = layout;
  if (!rows.names) throw noHeaderAt(headerRow);
  return buildWithoutFooter(rows.builder, { format: "csv", delimiter, headerRow }, rows.names);
}

async function readAtOnce(
  file: InputFile,
  layout: Layout,
  progress: Progress,
  columnWorker?: ScanWorker,
): Promise<Read> {
  const rows = new RowCollector(layout, { first: 0, step: columnWorker ? 2 : 1 });
  const sent = [columnWorker?.begin(layout, { first: 1, step: 2 })];
  for await (const { chunk, done } of measuredChunks(file)) {
    if (sent.push(columnWorker?.feed(chunk, done)) > CHUNKS_IN_FLIGHT) await sent.shift();
    rows.feed(chunk, done);
    await progress({ label: "Reading", done, rows: rows.builder.rows });
  }
  const [theirs, ours] = [columnWorker?.finish(), rows.finish()];
  await Promise.all(sent);
  return { rows, columns: new Map([...ours, ...((await theirs) ?? [])]) };
}

/** A file that is too large for memory is read several times over, for some of its columns each time. */
async function readInPasses(
  file: InputFile,
  layout: Layout,
  progress: Progress,
  passes: number,
  spillToDisk: (cells: PackedColumn) => PackedColumn,
): Promise<Read> {
  const columns = new Map<number, PackedColumn>();
  for (let pass = 0; ; pass++) {
    const rows = new RowCollector(layout, { first: pass, step: passes });
    for await (const { chunk, done } of measuredChunks(file)) {
      rows.feed(chunk, done);
      await progress({ label: `Reading, pass ${pass + 1} of ${passes}`, done, rows: rows.builder.rows });
    }
    for (const [at, cells] of rows.finish()) columns.set(at, spillToDisk(cells));
    if (pass === passes - 1) return { rows, columns };
  }
}

async function* measuredChunks({ size, chunks }: InputFile) {
  let bytesRead = 0;
  for await (const chunk of chunks()) {
    bytesRead += chunk.length;
    yield { chunk, done: size && Math.min(1, bytesRead / size) };
  }
}
