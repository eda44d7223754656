import { UserError } from "../basics/errors.ts";
import { visible } from "../basics/wording.ts";
import { codesWhere, recode } from "../table/column.ts";
import { spilled } from "../table/spill.ts";
import { readDelimited, type ScanOptions } from "./delimited/read.ts";
import { asUtf8 } from "./encoding.ts";
import { gunzipped } from "./gzip.ts";
import { gather, type InputFile } from "./input.ts";
import { startsAsJson } from "./json/sniff.ts";
import { nameColumns, type SourceColumn, type Table, type TableReader } from "./table.ts";

const SNIFFED_BYTES = 4096;

/** Formats by their first bytes, written as Latin-1. Their libraries load only when needed. */
const BINARY_FORMATS: [signature: string, load: () => Promise<TableReader>][] = [
  ["PK\x03\x04", async () => (await import("./workbook/read.ts")).readWorkbook],
  ["\xD0\xCF\x11\xE0", async () => (await import("./workbook/read.ts")).readWorkbook],
  ["PAR1\x15", async () => (await import("./parquet/read.ts")).readParquet],
];

const NOT_TABLES: [signatures: string[], what: string][] = [
  [["%PDF-"], "a PDF document"],
  [["\x89PNG", "\xFF\xD8\xFF", "GIF87a", "GIF89a", "II*\0", "MM\0*"], "an image"],
  [["PK\x05\x06", "7z\xBC\xAF", "Rar!\x1A", "\xFD7zXZ", "BZh91AY", "\x28\xB5\x2F\xFD"], "an archive"],
  [["SQLite format 3"], "a database"],
];

const MARKUP = /^<(?:!doctype|html|\?xml|table|head|meta)\b/i;

/** Reads any supported file. Its content decides the format, never its name. */
export async function readTable(file: InputFile, options: ScanOptions): Promise<Table> {
  try {
    const table = await readAnyFormat(await unpacked(file), options);
    const columns = nameColumns(table.columns);
    if (columns.length === 0) throw new UserError("It is empty: it has no columns. Export it again.");
    const nulls = new Set(options.settings.nulls?.map((text) => text.trim()));
    return { ...table, columns: columns.map((column) => spilled(withNulls(column, nulls), options.spill)) };
  } catch (error) {
    throw error instanceof UserError
      ? new UserError(`Cannot read “${visible(file.name)}”. ${error.message}`)
      : error;
  }
}

function withNulls(column: SourceColumn, nulls: ReadonlySet<string>): SourceColumn {
  const isNull = (text: string) => nulls.has(text.trim());
  const hasAny = nulls.size > 0 && codesWhere(column).some((code) => isNull(column.texts.at(code)));
  return hasAny ? { ...column, ...recode(column, (text) => (isNull(text) ? null : text)) } : column;
}

export const unpacked = async (file: InputFile): Promise<InputFile> =>
  (await firstBytes(file)).startsWith("\x1F\x8B") ? gunzipped(file) : file;

async function readAnyFormat(file: InputFile, options: ScanOptions): Promise<Table> {
  const start = await firstBytes(file);
  if (start === "") throw new UserError("It is empty. Export it again.");
  const binary = BINARY_FORMATS.find(([signature]) => start.startsWith(signature));
  if (binary) return (await binary[1]())(file, options);
  const other = NOT_TABLES.find(([signatures]) =>
    signatures.some((signature) => start.startsWith(signature)),
  );
  if (other) throw notATable(other[1]);

  const text = await asUtf8(file, options.settings);
  const read = await textReader(await firstBytes(text));
  const table = await read(text, options);
  return { ...table, read: { ...table.read, encoding: text.encoding } };
}

async function textReader(start: string): Promise<TableReader> {
  const text = start.replace(/^(?:\xEF\xBB\xBF)+/, "").trimStart();
  const controls = text.match(/[^\t-\r -\xFF]/g)?.length ?? 0;
  if (controls > 4 + text.length / 50) throw notATable("a binary file");
  if (MARKUP.test(text)) throw notATable("a web page or XML");
  return startsAsJson(text) ? (await import("./json/read.ts")).readJson : readDelimited;
}

const notATable = (what: string) =>
  new UserError(`It is ${what}, not a table. Assay reads CSV, Excel, OpenDocument, Parquet and JSON files.`);

async function firstBytes(file: InputFile): Promise<string> {
  const { bytes } = await gather(file.chunks(), (length) => length >= SNIFFED_BYTES);
  return String.fromCharCode(...bytes.subarray(0, SNIFFED_BYTES));
}
