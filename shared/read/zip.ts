import { type UnzipFileInfo, unzipSync } from "fflate";
import { UserError } from "../basics/errors.ts";
import { quoteAll } from "../basics/wording.ts";
import { fromBlob, type InputFile } from "./input.ts";
import { enforce, wholeFile } from "./limits.ts";

const WORKBOOK_PART = /^(?:xl[/\\]workbook|content\.xml$)/i;
/** What archivers and portals add beside the data. */
const EXTRA = /(?:^|\/)(?:__MACOSX\/|\.|(?:read_?me|licen[cs]e)[^/]*$)|\/$|\.(?:pdf|md|docx?)$/i;

/** The one table that a zip archive holds. A workbook, which is such an archive itself, stays as it is. */
export async function unzipped(file: InputFile): Promise<InputFile> {
  const bytes = await wholeFile(file, "unpackedSize");
  const entries: UnzipFileInfo[] = [];
  unpack(bytes, (entry) => entries.push(entry) < 0);
  if (entries.some(({ name }) => WORKBOOK_PART.test(name))) return file;

  const tables = entries.filter(({ name }) => !EXTRA.test(name));
  if (tables.length !== 1) {
    const held =
      tables.length === 0 ? "no table" : `several files: ${quoteAll(tables.map(({ name }) => name))}`;
    throw new UserError(`It is a zip archive that holds ${held}. Unpack it and check the files inside.`);
  }
  const [{ name, originalSize }] = tables;
  enforce("unpackedSize", originalSize);
  return fromBlob(file.name, new Blob([unpack(bytes, (entry) => entry.name === name)[name]]));
}

function unpack(bytes: Uint8Array, filter: (entry: UnzipFileInfo) => boolean) {
  try {
    return unzipSync(bytes, { filter }) as Record<string, Uint8Array<ArrayBuffer>>;
  } catch {
    throw new UserError("It is damaged, cut short or encrypted. Copy it again, or open it and save it anew.");
  }
}
