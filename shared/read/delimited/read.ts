import { UserError } from "../../basics/errors.ts";
import type { Progress } from "../../basics/progress.ts";
import { ColumnBuilder, type PackedColumn } from "../../table/builder.ts";
import { recode } from "../../table/column.ts";
import { spilled } from "../../table/spill.ts";
import { recordsOf } from "../frame/classify.ts";
import { noHeaderAt } from "../frame/frame.ts";
import type { InputFile } from "../input.ts";
import { collect, helpersFor, measuredChunks } from "../sharing.ts";
import type { ReadOptions, SourceColumn, Table } from "../table.ts";
import { alignedStarts, splitAt } from "./aligned.ts";
import { RowCollector } from "./collector.ts";
import { findLayout, type Layout } from "./dialect.ts";
import { headOf } from "./head.ts";

/** While they are being read, columns take about this many bytes for each byte of the file. */
const MEMORY_PER_BYTE = 2;
const [QUOTE, EQUALS] = [0x22, 0x3d];

type Read = { rows: RowCollector; columns: Map<number, PackedColumn> };

export async function readDelimited(file: InputFile, options: ReadOptions): Promise<Table> {
  const { settings, progress, workers, spill } = options;
  const head = await headOf(file, settings.headerRow);
  const layout = findLayout(head, settings);
  if (!layout) throw new UserError("It is empty: it holds nothing but blank lines. Export it again.");
  const starts = settings.delimiter || (layout.delimiter ?? " ") !== " " ? undefined : alignedStarts(head);
  if (starts) {
    const table = await readDelimited(splitAt(file, starts), {
      ...options,
      settings: { ...settings, delimiter: "," },
    });
    return { ...table, read: { ...table.read, delimiter: undefined, isAligned: true } };
  }
  if (layout.headerRow > 0 && layout.names.length === 0) throw noHeaderAt(layout.headerRow);

  const needed = Math.ceil((MEMORY_PER_BYTE * (file.size ?? 0)) / (spill?.room ?? Infinity));
  const passes = Math.min(needed, layout.width);
  const helpers = helpersFor(file, workers).slice(0, Math.max(0, layout.width - 1));
  const { rows, columns } =
    passes > 1
      ? await readInPasses(file, layout, progress, passes, (cells) => spilled(cells, spill))
      : await collect(
          { format: "csv", layout },
          (share) => new RowCollector(layout, share),
          measuredChunks(file),
          helpers,
          progress,
        );
  for (const [at, cells] of columns) rows.builder.columns[at] = ColumnBuilder.holding(cells);

  const { delimiter = ",", headerRow, quote, escape: mark } = layout;
  const table = rows.builder.build(
    { format: "csv", delimiter, headerRow, quote, escape: mark },
    layout.names,
  );
  return recordsOf({ ...table, columns: table.columns.map(withoutFormulaQuotes) }, layout, options);
}

/** `="0042"` is how exports keep a spreadsheet from dropping the zeros. */
function withoutFormulaQuotes(column: SourceColumn): SourceColumn {
  const { bytes, offsets } = column.texts;
  for (let code = 1; code < column.counts.length; code++) {
    if (bytes[offsets[code]] === EQUALS && bytes[offsets[code] + 1] === QUOTE)
      return { ...column, ...recode(column, (text) => text.replace(/^="([^"]*)"$/, "$1") || null) };
  }
  return column;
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
