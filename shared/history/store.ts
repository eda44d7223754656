import * as z from "zod";
import { UserError } from "../basics/errors.ts";

/** The version of everything that a store or a backup holds. docs/storage.md describes it. */
export const FORMAT_VERSION = 1;

export const RECORD_KINDS = ["runs", "decisions", "settings"] as const;
export type RecordKind = (typeof RECORD_KINDS)[number];

/** Stands in for the dataset of what belongs to the whole workspace, such as tags and libraries. */
export const WORKSPACE = "";

/** One record, in named parts that can be read apart. Each part is plain JSON. */
export const Entry = z.object({
  dataset: z.string(),
  /** The kind of record, under the key that format 1 gives it. */
  shelf: z.enum(RECORD_KINDS),
  key: z.string().regex(/^[a-z0-9-]{1,100}$/),
  parts: z.record(z.string(), z.unknown()),
});
export type Entry = z.infer<typeof Entry>;
export type Address = Omit<Entry, "parts">;

/**
 * Where history is kept: IndexedDB in the window, a folder on the command line. A store knows nothing of what it holds.
 * It throws a UserError when it is full or out of reach, and refuses every call if a newer Assay wrote it.
 */
export interface HistoryStore {
  /** Every dataset that has an entry, in any order. */
  datasets(): Promise<string[]>;
  /** Sorted. */
  keys(dataset: string, kind: RecordKind): Promise<string[]>;
  /** The wanted parts of each entry, or all of them. A part that is missing or unreadable is left out. */
  read(
    dataset: string,
    kind: RecordKind,
    keys: readonly string[],
    parts?: readonly string[],
  ): Promise<Entry["parts"][]>;
  /** Each entry is stored whole or not at all, in place of any at its address. */
  put(entries: readonly Entry[]): Promise<void>;
  remove(addresses: readonly Address[]): Promise<void>;
  removeDataset(dataset: string): Promise<void>;
}

export const writtenByNewerAssay = (what: string): UserError =>
  new UserError(
    `${what} was written by a newer version of Assay, and has been left untouched. Update Assay to open it.`,
  );
