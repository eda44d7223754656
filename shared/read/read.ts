import { UserError } from "../basics/errors.ts";
import { visible } from "../basics/wording.ts";
import { spilled } from "../table/spill.ts";
import { readDelimited } from "./delimited/read.ts";
import { asUtf8 } from "./encoding.ts";
import { gunzipped } from "./gzip.ts";
import { gather, type InputFile } from "./input.ts";
import { startsAsJson } from "./json/sniff.ts";
import { withNulls } from "./nulls.ts";
import { EmptySheet, nameColumns, type ReadOptions, type Table, type TableReader } from "./table.ts";

const SNIFFED_BYTES = 4096;
const SQLITE = "SQLite format 3";
const ZIP = "PK\x03\x04";

/** Formats by their first bytes, written as Latin-1. Their libraries load only when needed. */
const BINARY_FORMATS: [signature: string, load: () => Promise<TableReader>][] = [
  [ZIP, async () => (await import("./workbook/read.ts")).readWorkbook],
  ["\xD0\xCF\x11\xE0", async () => (await import("./workbook/read.ts")).readWorkbook],
  ["PAR1\x15", async () => (await import("./parquet/read.ts")).readParquet],
  [SQLITE, async () => (await import("./sqlite.ts")).readSqlite],
];

const NOT_TABLES: [signatures: string[], what: string][] = [
  [["%PDF-"], "a PDF document"],
  [["\x89PNG", "\xFF\xD8\xFF", "GIF87a", "GIF89a", "II*\0", "MM\0*"], "an image"],
  [["PK\x05\x06", "7z\xBC\xAF", "Rar!\x1A", "\xFD7zXZ", "BZh91AY", "\x28\xB5\x2F\xFD"], "an archive"],
  [["$FL2", "$FL3"], "an SPSS file"],
  [["<stata_dta>"], "a Stata file"],
  [["HEADER RECORD*******LIB", `${"\0".repeat(12)}\xC2\xEA\x81\x60`], "a SAS file"],
  [["ARROW1"], "an Arrow file"],
];

/** A tag alone is not enough, since a header may be “<DATE>,<OPEN>”. */
const MARKUP =
  /^<(?:!doctype|!--|\?xml|(?:html|table|head|meta|body|div|style)[\s>]|[a-z][^<>]*>\s*<.*<\/|[a-z][^<>]*>[^<>]*<\/\w+>\s*<)/is;
const BACKUP = /^\{"format":"assay-backup"/;

/** Reads any supported file. Its content decides the format, never its name. */
export async function readTable(file: InputFile, options: ReadOptions): Promise<Table> {
  try {
    const table = await readAnyFormat(await unpacked(file), options);
    const { names = [], nulls: given } = options.settings;
    const named = nameColumns(
      table.columns.map((column, at) =>
        at < names.length ? { ...column, name: names[at], isNameInDoubt: false } : column,
      ),
    );
    if (named.length === 0) throw new EmptySheet("It is empty: it has no columns. Export it again.");
    // A format with nulls of its own has no need of a token.
    const { nulls, columns } =
      ["parquet", "sqlite"].includes(table.read.format) && !given
        ? { columns: named, nulls: given }
        : withNulls(named, given);
    const doubtful = columns.filter(({ isNameInDoubt }) => isNameInDoubt).map(({ name }) => name);
    return {
      ...table,
      read: {
        ...table.read,
        nulls,
        namesInDoubt: doubtful.length > 0 ? doubtful : undefined,
        strict: options.settings.strict,
      },
      columns: columns.map((column) => spilled(column, options.spill)),
    };
  } catch (error) {
    throw error instanceof UserError
      ? new UserError(`Cannot read “${visible(file.name)}”. ${error.message}`, { cause: error })
      : error;
  }
}

export async function unpacked(file: InputFile): Promise<InputFile> {
  const start = await firstBytes(file);
  if (start.startsWith("\x1F\x8B")) return gunzipped(file);
  return start.startsWith(ZIP) ? (await import("./zip.ts")).unzipped(file) : file;
}

export const isDatabase = async (file: InputFile): Promise<boolean> =>
  (await firstBytes(file)).startsWith(SQLITE);

async function readAnyFormat(file: InputFile, options: ReadOptions): Promise<Table> {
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
  return {
    ...table,
    read: { ...table.read, encoding: text.encoding },
    flaws: { ...table.flaws, otherEncoding: text.other },
  };
}

async function textReader(start: string): Promise<TableReader> {
  const text = start.replace(/^(?:\xEF\xBB\xBF)+/, "").trimStart();
  const controls = text.match(/[^\t-\r -\xFF]/g)?.length ?? 0;
  if (controls > 4 + text.length / 50) throw notATable("a binary file");
  if (MARKUP.test(text)) return (await import("./workbook/read.ts")).readWorkbook;
  if (BACKUP.test(text))
    throw new UserError("It is a backup of Assay, not a table. Restore it under Settings.");
  return startsAsJson(text) ? (await import("./json/read.ts")).readJson : readDelimited;
}

const notATable = (what: string) =>
  new UserError(
    `It is ${what}, not a table. Assay reads CSV, Excel, OpenDocument, Parquet, JSON and SQLite files.`,
  );

async function firstBytes(file: InputFile): Promise<string> {
  const { bytes } = await gather(file.chunks(), (length) => length >= SNIFFED_BYTES);
  return String.fromCharCode(...bytes.subarray(0, SNIFFED_BYTES));
}
