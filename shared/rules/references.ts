import * as z from "zod";
import { UserError } from "../basics/errors.ts";
import { uniqueItems } from "../basics/lists.ts";
import { quote, quoteAll } from "../basics/wording.ts";
import { ReadSettings } from "../read/settings.ts";

const ReferenceFile = z.union([
  z.string().min(1),
  z.strictObject({ file: z.string().min(1), read: ReadSettings.optional() }),
]);

/** The tables that rules can look values up in, by name. */
export const References = z.record(z.string(), ReferenceFile);
export type References = z.infer<typeof References>;

export interface ReferenceTable {
  name: string;
  file: string;
  read?: ReadSettings;
}

export const listReferences = (references: References = {}): ReferenceTable[] =>
  Object.entries(references).map(([name, entry]) =>
    typeof entry === "string" ? { name, file: entry } : { name, ...entry },
  );

export const referencesFrom = (tables: readonly ReferenceTable[]): References | undefined =>
  tables.length > 0
    ? Object.fromEntries(tables.map(({ name, file, read }) => [name, read ? { file, read } : file]))
    : undefined;

export const referenceNames = (tables: readonly ReferenceTable[], others: readonly string[]): string[] =>
  uniqueItems([...tables.map(({ name }) => name), ...others]);

export function requireReference(
  tables: readonly ReferenceTable[],
  name: string,
  others: readonly string[] = [],
): ReferenceTable {
  const table = tables.find((candidate) => candidate.name === name);
  if (table) return table;
  const known = quoteAll(referenceNames(tables, others)) || "none";
  throw new UserError(`The plan has no reference table ${quote(name)}. It has ${known}.`);
}
