import * as z from "zod";
import { readFileName } from "./file-name.ts";

const End = z.strictObject({ table: z.string(), columns: z.array(z.string()).min(1) });

/** The child's columns hold keys of the parent's. */
export const Relationship = z
  .strictObject({ from: End, to: End })
  .refine(
    ({ from, to }) => from.columns.length === to.columns.length,
    "must name as many columns on each side",
  );
export type Relationship = z.infer<typeof Relationship>;

export const HeldRelationship = z.object({
  from: End,
  to: End,
  origin: z.enum(["declared", "stated", "discovered"]),
  /** The rows that have every part of the key. */
  checked: z.int(),
  orphans: z.int(),
});
export type HeldRelationship = z.infer<typeof HeldRelationship>;

const KnownRelationship = HeldRelationship.omit({ checked: true, orphans: true });
export type KnownRelationship = z.infer<typeof KnownRelationship>;

export const LeftOut = z.object({ name: z.string(), reason: z.string() });
export type LeftOut = z.infer<typeof LeftOut>;

/** The names that the tables of damaged files and sheets may have. */
export const unreadTables = (damaged: readonly LeftOut[]): string[] =>
  damaged.flatMap(({ name }) => {
    const { dataset, original } = readFileName(name);
    return [name, dataset, original];
  });

/** A run's place in a delivery of several tables. A delivery is stored as nothing but its runs. */
export const Membership = z.object({
  /** The same for the tables that were checked together. */
  id: z.string(),
  name: z.string(),
  /** The name of the folder, archive or file that it came in, without its date. */
  parcel: z.string(),
  table: z.string(),
  /** All the tables that were checked together. */
  tables: z.array(z.string()),
  /** Earlier names that plans still use, each with the table's present name. */
  renamed: z.array(z.tuple([z.string(), z.string()])),
  /** Those in which this table is the child. */
  relationships: z.array(HeldRelationship),
  /** Those that could not be held, for want of a table or a column. */
  unheld: z.array(KnownRelationship),
  /** Those that were discovered, and that the plan says are none. */
  dismissed: z.array(KnownRelationship).optional(),
  skipped: z.array(LeftOut),
  damaged: z.array(LeftOut),
  /** The tables that the last delivery had or a relationship or contract needs, and this one lacks. */
  missing: z.array(z.string()),
});
export type Membership = z.infer<typeof Membership>;

/** A membership before its relationships have been held. */
export type Belonging = Omit<Membership, "relationships"> & { relationships: readonly KnownRelationship[] };

const endKey = ({ table, columns }: Relationship["from"]) => [
  table,
  columns.map((name) => name.trim().toLowerCase()),
];

/** The same for a relationship however its columns' names are capitalised. */
export const relationshipKey = ({ from, to }: Relationship): string =>
  JSON.stringify([endKey(from), endKey(to)]);

/** A relationship between the same tables, by the names that they have now. */
export function asNamedNow({ from, to }: Relationship, renamed: Membership["renamed"]): Relationship {
  const present = (end: Relationship["from"]) => ({
    ...end,
    table: new Map(renamed).get(end.table) ?? end.table,
  });
  return { from: present(from), to: present(to) };
}

export const tablesOf = ({ from, to }: Relationship): string[] => [from.table, to.table];
