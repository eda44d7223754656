import { UserError } from "../../basics/errors.ts";
import { ColumnBuilder } from "../../table/builder.ts";
import { recode } from "../../table/column.ts";
import { spilled } from "../../table/spill.ts";
import { collect, measuredChunks, workersFor } from "../collect.ts";
import { recordsOf } from "../frame/classify.ts";
import { noHeaderAt } from "../frame/frame.ts";
import type { InputFile } from "../input.ts";
import type { ReadOptions, SourceColumn, Table } from "../table.ts";
import { alignedStarts, splitAt } from "./aligned.ts";
import { RowCollector } from "./collector.ts";
import { findLayout, type Layout } from "./dialect.ts";
import { headOf } from "./head.ts";

/** While they are being read, columns take about this many bytes for each byte of the file. */
const MEMORY_PER_BYTE = 2;
const [QUOTE, EQUALS] = [0x22, 0x3d];

export async function readDelimited(file: InputFile, options: ReadOptions): Promise<Table> {
  const { settings, spill } = options;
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
  const builder =
    passes > 1 ? await readInPasses(file, layout, passes, options) : await readAtOnce(file, layout, options);

  const { delimiter = ",", headerRow, quote, escape: mark } = layout;
  const table = builder.build({ format: "csv", delimiter, headerRow, quote, escape: mark }, layout.names);
  return recordsOf({ ...table, columns: table.columns.map(withoutFormulaQuotes) }, layout, options);
}

/** `="0042"` is how exports keep a spreadsheet from dropping the zeros. */
export const FORMULA_QUOTES = /^="([^"]*)"$/;

function withoutFormulaQuotes(column: SourceColumn): SourceColumn {
  const { bytes, offsets } = column.texts;
  for (let code = 1; code < column.counts.length; code++) {
    if (bytes[offsets[code]] === EQUALS && bytes[offsets[code] + 1] === QUOTE)
      return { ...column, ...recode(column, (text) => text.replace(FORMULA_QUOTES, "$1") || null) };
  }
  return column;
}

async function readAtOnce(file: InputFile, layout: Layout, { workers, progress }: ReadOptions) {
  const rows = new RowCollector(layout);
  await collect(rows, measuredChunks(file), workersFor(file, workers), progress);
  return rows.builder;
}

/** A file that is too large for memory is read several times over, for some of its columns each time. */
async function readInPasses(
  file: InputFile,
  layout: Layout,
  passes: number,
  { progress, spill }: ReadOptions,
) {
  const columns: ColumnBuilder[] = [];
  for (let pass = 0; ; pass++) {
    const rows = new RowCollector(layout, { first: pass, step: passes });
    const { builder } = rows;
    await collect(rows, measuredChunks(file), [], (step) =>
      progress({ ...step, label: `Reading, pass ${pass + 1} of ${passes}` }),
    );
    for (let at = pass; at < layout.width; at += passes)
      columns[at] = ColumnBuilder.holding(spilled(builder.columns[at].pack(builder.rows), spill));
    if (pass < passes - 1) continue;
    builder.columns.splice(0, layout.width, ...columns);
    return builder;
  }
}
