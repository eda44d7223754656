import type { MenuCommand, Unsubscribe } from "./host.ts";

/** What differs between the desktop app and a browser. */
export interface Platform {
  /** Asks for data files, or for files with the given extensions. Empty if cancelled. */
  pickFiles(extensions?: string[]): Promise<File[]>;

  /** Saves the whole of it or nothing. False if cancelled, or if it failed and the user has been told. */
  save(content: Blob, suggestedName: string): Promise<boolean>;

  /**
   * Hears of files from `assay open`, "Open with", a second launch or the recent files, including those
   * handed over before anyone listened. The promise rejects, with a message to show, if one can't be read.
   */
  onFiles(listener: (files: Promise<File[]>) => void): Unsubscribe;

  onCommand(listener: (command: MenuCommand) => void): Unsubscribe;

  /** Lists a dropped file among the recent ones, and keeps `save` from replacing it, or any file in a dropped folder. */
  noteDropped(file: File): void;
}
