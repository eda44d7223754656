import * as z from "zod";
import { UserError } from "../basics/errors.ts";

/** The version of everything that a store or a backup holds. docs/storage.md describes it. */
export const FORMAT_VERSION = 1;

export const RECORD_KINDS = ["runs", "decisions", "settings", "files"] as const;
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
/** Without parts, it removes the entry at its address. */
export type Change = Address & Partial<Pick<Entry, "parts">>;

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
  /** Each entry is stored whole or not at all, in place of any at its address. In IndexedDB, so are all the changes together. */
  write(changes: readonly Change[]): Promise<void>;
  removeDataset(dataset: string): Promise<void>;
}

export const writtenByNewerAssay = (what: string): UserError =>
  new UserError(
    `${what} was written by a newer version of Assay, and has been left untouched. Update Assay to open it.`,
  );

/** The entry's parts, or undefined if it is missing or cannot be read. */
export async function partsAt(
  store: HistoryStore,
  { dataset, shelf, key }: Address,
): Promise<Change["parts"]> {
  const [parts] = await store.read(dataset, shelf, [key]);
  return Object.keys(parts).length > 0 ? parts : undefined;
}

export async function addressesIn(store: HistoryStore, dataset: string): Promise<Address[]> {
  const addresses: Address[] = [];
  for (const shelf of RECORD_KINDS)
    for (const key of await store.keys(dataset, shelf)) addresses.push({ dataset, shelf, key });
  return addresses;
}
