import { UserError } from "../basics/errors.ts";
import { sum } from "../basics/lists.ts";
import { formatNumber, quote, quoteAll } from "../basics/wording.ts";
import { type Entry, entriesOf } from "./archive.ts";
import { isExtra } from "./extras.ts";
import { fromBlob, type InputFile } from "./input.ts";
import { enforce, wholeFile } from "./limits.ts";

const MAX_ENTRIES = 5000;
const WORKBOOK_PART = /^(?:xl[/\\]workbook|content\.xml$)/i;

/** The one table that a zip archive holds. A workbook, which is such an archive itself, stays as it is. */
export async function unzipped(file: InputFile): Promise<InputFile> {
  const entries = await entriesOf(file);
  if (entries.some(({ name }) => WORKBOOK_PART.test(name))) return file;

  const tables = entries.filter(({ name }) => !name.endsWith("/") && !isExtra(name));
  if (tables.length !== 1) {
    const held =
      tables.length === 0 ? "no table" : `several files: ${quoteAll(tables.map(({ name }) => name))}`;
    throw new UserError(`It is a zip archive that holds ${held}. Unpack it and check the files inside.`);
  }
  return unpack(tables[0], file.name);
}

/** The files of an archive, by their paths in it. Each is unpacked when it is first read. */
export async function zippedFiles(archive: InputFile): Promise<Map<string, InputFile>> {
  const entries = await entriesOf(archive);
  if (entries.length > MAX_ENTRIES)
    throw new UserError(
      `${quote(archive.name)} is past the limit of ${formatNumber(MAX_ENTRIES)} files in an archive. Split it.`,
    );
  enforce("unpackedSize", sum(entries.map(({ size }) => size)));
  const files = entries.filter(({ name }) => !name.endsWith("/"));
  if (new Set(files.map(({ name }) => name)).size < files.length)
    throw new UserError(`${quote(archive.name)} holds two files of one name. Pack it again.`);
  return new Map(
    files.map((entry) => {
      const { name: path, size } = entry;
      let content: InputFile | undefined;
      async function* chunks() {
        content ??= await unpack(entry, path);
        yield* content.chunks();
      }
      return [path, { name: path.replace(/^.*[/\\]/, ""), size, chunks }];
    }),
  );
}

/** A table is read several times, and is unpacked only once. */
async function unpack(entry: Entry, name: string): Promise<InputFile> {
  return fromBlob(name, new Blob([await wholeFile(entry, "unpackedSize")]));
}
