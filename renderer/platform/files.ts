import type { Drop, Folder } from "../../shared/workbench/unpacking.ts";
import { DATA_EXTENSIONS } from "./host.ts";

/** Assay reads these too, but does not offer the system to open them. */
const CONTAINER_EXTENSIONS = ["zip", "gz", "db", "sqlite", "sqlite3"];

/** A file input shows the native dialog, and its files are read from disk on demand, never copied. */
export function pickFiles(extensions = [...DATA_EXTENSIONS, ...CONTAINER_EXTENSIONS]): Promise<File[]> {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    accept: extensions.map((extension) => `.${extension}`).join(),
  });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

/** Streams a handed file into the browser's blob store, which keeps large ones on disk. */
export async function fetchFile(address: string): Promise<File> {
  const name = decodeURIComponent(address.slice(address.lastIndexOf("/") + 1));
  try {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`Status ${response.status}`);
    const lastModified = Date.parse(response.headers.get("Last-Modified") ?? "");
    return new File([await response.blob()], name, { lastModified });
  } catch (cause) {
    throw new Error(`${name} could not be read. Open it again.`, { cause });
  }
}

/** The files and folders among dropped items. */
export async function dropOf(items: readonly DataTransferItem[]): Promise<Drop> {
  const given = items.map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const folders = given.flatMap(({ entry }) =>
    entry?.isDirectory ? folderOf(entry as FileSystemDirectoryEntry) : [],
  );
  return {
    files: given.flatMap(({ entry, file }) => (file && !entry?.isDirectory ? file : [])),
    folders: await Promise.all(folders),
  };
}

async function folderOf(folder: FileSystemDirectoryEntry): Promise<Folder> {
  const [reader, entries] = [folder.createReader(), [] as FileSystemEntry[]];
  try {
    // A reader gives a hundred entries at a time. It leaves out links.
    for (;;) {
      const more = await new Promise<FileSystemEntry[]>((resolve, reject) =>
        reader.readEntries(resolve, reject),
      );
      if (more.length === 0) break;
      entries.push(...more);
    }
    const files = (entries.filter(({ isFile }) => isFile) as FileSystemFileEntry[]).map(
      (entry) => new Promise<File>((resolve, reject) => entry.file(resolve, reject)),
    );
    const inner = entries.filter(({ isDirectory }) => isDirectory).map(({ name }) => name);
    return { name: folder.name, files: await Promise.all(files), inner };
  } catch (cause) {
    throw new Error(`The folder ${folder.name} could not be read. Drop its files instead.`, { cause });
  }
}
