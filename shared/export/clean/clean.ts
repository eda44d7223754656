import { type CsvRecord, csvForPeople } from "../../basics/csv.ts";
import { UserError } from "../../basics/errors.ts";
import { list, quote } from "../../basics/wording.ts";
import type { Fixed } from "../../fixes/apply.ts";
import type { Profile } from "../../profile/profile.ts";
import type { InputFile } from "../../read/input.ts";
import { unpacked } from "../../read/read.ts";
import type { Reading } from "../../read/settings.ts";
import type { ReadOptions } from "../../read/table.ts";
import { cellsOfRow } from "../../table/column.ts";
import type { CleanCopy } from "./copy.ts";
import { faithfulText } from "./delimited.ts";
import { notesOnPlain } from "./notes.ts";
import { plainCsv, plainJsonLines, plainWorkbook } from "./plain.ts";
import { type TrueColumn, trueColumn } from "./values.ts";

type Host = Pick<ReadOptions, "parquetDecoder">;

const PLAIN_WRITERS: Partial<
  Record<string, (columns: TrueColumn[], table: Profile, host: Host) => Blob | Promise<Blob>>
> = {
  csv: (columns, { rows }) => plainCsv(columns, rows),
  xlsx: (columns, { rows }) => plainWorkbook(columns, rows),
  parquet: async (columns, { rows }, host) =>
    (await import("./parquet.ts")).plainParquet(columns, rows, host),
  jsonl: (columns, { rows }) => plainJsonLines(columns, rows),
};

const extensionOf = (name: string) =>
  /\.([^./\\]*)$/.exec(name.replace(/\.gz$/i, ""))?.[1].toLowerCase() ?? "";

/** The extensions that the clean copy of a file can have, its own first if that is one. */
export function cleanExtensions(sourceName: string, { format, isAligned }: Reading): string[] {
  const own = extensionOf(sourceName);
  const isKept = own in PLAIN_WRITERS || (format === "csv" && !isAligned && own !== "zip");
  return [...new Set([...(isKept ? [own] : []), ...Object.keys(PLAIN_WRITERS)])];
}

/** The fixed table as a file of the format that `name` says. In the source's own format all else is kept as it was. */
export async function cleanFile(
  file: InputFile,
  fixed: Fixed,
  name: string,
  host: Host & Pick<ReadOptions, "settings">,
): Promise<CleanCopy> {
  const { read } = fixed.source;
  const extension = extensionOf(name);
  const extensions = cleanExtensions(file.name, read);
  if (!extensions.includes(extension) || /\.gz$/i.test(name))
    throw new UserError(
      `Assay cannot write ${quote(name)}. End its name in ${list(
        extensions.map((known) => `.${known}`),
        "or",
      )}.`,
    );

  const isSame =
    extension === extensionOf(file.name) || (extension === "csv" && extensionOf(file.name) === "zip");
  if (isSame && read.format === "csv" && !read.isAligned && extension !== "xlsx")
    return faithfulText(await unpacked(file), fixed, host.settings);
  const isWorkbook = read.format === "xlsx" && extension === "xlsx";
  const patched = isWorkbook
    ? await (await import("./workbook.ts")).faithfulWorkbook(await unpacked(file), fixed)
    : undefined;
  if (patched) return patched;

  const table = await fixed.draft.remaining();
  const columns = table.columns.map(trueColumn);
  const content = (await PLAIN_WRITERS[extension]?.(columns, table, host)) as Blob;
  const anew =
    "The fixes could not be made in place, so this is a new workbook, without the source's styles, formulas and other sheets.";
  return {
    pieces: [content],
    notes: [...(isWorkbook ? [anew] : []), ...notesOnPlain(fixed.source, table, columns)],
  };
}

/** A line for each cell that a step changed, and for each row that it took out. */
export function logOf({ results, source: { lines } }: Fixed): Blob {
  function* records(): Generator<CsvRecord> {
    yield ["row", "line", "column", "old", "new", "step", "into"];
    for (const [at, { changes, removed, into }] of results.entries()) {
      const intoOf = (row: number) => (into?.has(row) ? (into.get(row) ?? 0) + 1 : null);
      const entries = [
        ...changes.map(
          (change) =>
            [change.row + 1, lines[change.row], change.column, change.old, change.new, at + 1, null] as const,
        ),
        ...Array.from(
          removed,
          (row) => [row + 1, lines[row], null, null, null, at + 1, intoOf(row)] as const,
        ),
      ];
      yield* entries.sort(([a], [b]) => a - b);
    }
  }
  return csvForPeople(records());
}

/** The rows that were taken out, merged ones too, as they came. */
export function removedRowsOf({ source, draft }: Fixed): Blob {
  function* records(): Generator<CsvRecord> {
    yield source.columns.map(({ name }) => name);
    for (let row = 0; row < source.rows; row++) if (!draft.has(row)) yield cellsOfRow(source, row);
  }
  return csvForPeople(records(), source.read.delimiter);
}
