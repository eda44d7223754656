/** What the page and its hosts agree on. Both sides import this file, so it uses neither DOM nor Node. */

/** The extensions of the files that Assay reads. */
export const DATA_EXTENSIONS = ["csv", "tsv", "txt", "xlsx", "xls", "ods", "parquet", "json", "jsonl"];

/** `assay open FILE` puts the file's address after this in the page's URL. */
export const HANDED_FILE_FRAGMENT = "#open=";

/** The items of the native menu that the page carries out. */
export type MenuCommand = "open" | "export" | "backup" | "restore" | "undo" | "redo" | "search" | "shortcuts";

export type Unsubscribe = () => void;

/** All that the desktop shell lets the page do, as `window.assayShell`. */
export interface Shell {
  /** Hears the addresses at which handed files can be fetched. */
  onFiles(listener: (addresses: string[]) => void): Unsubscribe;
  onCommand(listener: (command: MenuCommand) => void): Unsubscribe;
  noteOpened(file: File): void;
  save(bytes: ArrayBuffer, suggestedName: string): Promise<boolean>;
}
