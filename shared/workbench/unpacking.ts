import { UserError } from "../basics/errors.ts";
import { quote } from "../basics/wording.ts";
import { hasOpenLog, NOT_FOLLOWED, type Parcel, parcelOf, sortOut, unpack } from "../delivery/parcel.ts";
import { fromBlob, gather } from "../read/input.ts";
import { isDatabase } from "../read/read.ts";

/** Where an SQLite database says how it is written to, and the value that stands for a write-ahead log. */
const [JOURNAL_MODE_AT, WRITE_AHEAD] = [18, 2];

export interface Folder {
  name: string;
  files: File[];
  /** The names of the folders in it. */
  inner: string[];
}

/** What the user gave the window at once. */
export interface Drop {
  files: readonly File[];
  folders?: readonly Folder[];
}

/** Each folder, and each archive of several tables, as a parcel. The other files came loose. One that is refused stops no other. */
export async function unpackDrop({ files, folders = [] }: Drop) {
  const [parcels, loose, refusals]: [Parcel<File>[], File[], string[]] = [[], [], []];
  const refuse = (name: string) => (error: unknown) => {
    if (!(error instanceof UserError)) throw error;
    refusals.push(
      error.message.includes(name) ? error.message : `Cannot read ${quote(name)}. ${error.message}`,
    );
  };
  async function addFolder({ name, files: all, inner }: Folder) {
    const { files: tables, skipped } = sortOut(all.map((file) => [file.name, file]));
    if (tables.length === 0) throw new UserError("It is a folder without a table.");
    const held = await Promise.all(tables.map(unpacked));
    skipped.push(
      ...inner.map((folder) => ({ name: folder, reason: NOT_FOLLOWED })),
      ...held.flatMap((part) => part.skipped),
    );
    parcels.push(
      parcelOf(
        name,
        held.flatMap((part) => part.files),
        skipped,
      ),
    );
  }
  async function addFile(file: File) {
    await refuseIfLogUnseen(file, files);
    const { files: tables, skipped } = await unpacked(file);
    if (tables[0] === file) loose.push(file);
    else parcels.push(parcelOf(file.name, tables, skipped));
  }
  for (const folder of folders) await addFolder(folder).catch(refuse(folder.name));
  const isLog = ({ name }: File) =>
    files.some((other) => [`${other.name}-wal`, `${other.name}-shm`].includes(name));
  for (const file of files.filter((file) => !isLog(file))) await addFile(file).catch(refuse(file.name));
  return { parcels, loose, refusals };
}

async function unpacked(file: File): Promise<Pick<Parcel<File>, "files" | "skipped">> {
  const input = fromBlob(file.name, file);
  const { files, skipped } = await unpack(input);
  if (files[0] === input) return { files: [file], skipped };
  const tables: File[] = [];
  for (const table of files)
    tables.push(new File([(await gather(table.chunks(), () => false)).bytes], table.name));
  return { files: tables, skipped };
}

/** A page cannot look beside a loose file for the log, without which a database may be out of date. */
async function refuseIfLogUnseen(file: File, beside: readonly File[]): Promise<void> {
  const log = `${file.name}-wal`;
  const size = beside.find(({ name }) => name === log)?.size;
  if (size) throw hasOpenLog(log);
  // A file that cannot be read gets its message when it is checked.
  const start = await file
    .slice(0, JOURNAL_MODE_AT + 1)
    .arrayBuffer()
    .catch(() => new ArrayBuffer(0));
  if (
    size === undefined &&
    new Uint8Array(start)[JOURNAL_MODE_AT] === WRITE_AHEAD &&
    (await isDatabase(fromBlob(file.name, file)))
  )
    throw new UserError(
      `${quote(file.name)} may have changes that are still in ${quote(log)}. Drop the folder that it is in, so that Assay can tell.`,
    );
}
