import * as z from "zod";
import { fits } from "../expression/operand.ts";
import type { ColumnType } from "../parse/types.ts";
import { type GroupUse, RuleGroup } from "../rules/library.ts";
import { fileNameOf } from "./references.ts";

export const StoredLibrary = z.object({
  name: z.string().regex(/^[^\\/]+$/),
  groups: z.array(RuleGroup),
  /** A run that was checked before this may have had other rules. */
  changedAt: z.string(),
});
export type StoredLibrary = z.infer<typeof StoredLibrary>;

export interface TypedName {
  name: string;
  type: ColumnType;
}

/** A plan names a library by its file, and the workspace by that file's stem. */
export const libraryNameOf = (path: string): string =>
  fileNameOf(path).replace(/(?:\.library)?\.(?:json|ya?ml)$/i, "");

export const libraryFileName = (name: string): string => `${name}.library.json`;

export const jsonOf = (document: object): string => `${JSON.stringify(document, null, 2)}\n`;

export const libraryFile = ({ name, groups }: StoredLibrary): File =>
  new File([jsonOf({ version: 1, groups })], libraryFileName(name), { type: "application/json" });

export const groupFor = (libraries: readonly StoredLibrary[], use: Pick<GroupUse, "file" | "group">) =>
  libraries
    .find(({ name }) => name === libraryNameOf(use.file))
    ?.groups.find(({ name }) => name === use.group);

export const placeholdersIn = ({ placeholders }: RuleGroup): TypedName[] =>
  Object.entries(placeholders).map(([name, type]) => ({ name, type }));

/**
 * A use of a group that may have changed since. A new placeholder stands for the column of its name, so where there
 * is none its rules are in error, and the rest of the check goes on.
 */
export function keptInStep(use: GroupUse, group?: RuleGroup): GroupUse {
  if (!group) return use;
  const mapped = new Map(Object.entries(use.map));
  return {
    ...use,
    map: Object.fromEntries(placeholdersIn(group).map(({ name }) => [name, mapped.get(name) ?? name])),
    rules: use.rules?.filter((chosen) => group.rules.some(({ name }) => name === chosen)),
  };
}

export const fitting = (columns: readonly TypedName[], { type }: TypedName): TypedName[] =>
  columns.filter((column) => type === "text" || fits(column.type, type));

/** For each placeholder, the column of its name however that is spelt, or else the only one whose name holds it. */
export function mappingByName(group: RuleGroup, columns: readonly TypedName[]): Record<string, string> {
  const bare = (name: string) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const pairs = placeholdersIn(group).flatMap((placeholder) => {
    const sought = bare(placeholder.name);
    const alike = fitting(columns, placeholder).filter(({ name }) => bare(name).includes(sought));
    const column = alike.length === 1 ? alike[0] : alike.find(({ name }) => bare(name) === sought);
    return column ? [[placeholder.name, column.name]] : [];
  });
  return Object.fromEntries(pairs);
}

/** The items with one in place of that name's, or at the end. Without an item, that name's is left out. */
export function replacing<Item extends { name: string }>(
  items: readonly Item[],
  name: string | undefined,
  item?: Item,
): Item[] {
  const at = items.findIndex((other) => other.name === name);
  return items.toSpliced(at < 0 ? items.length : at, 1, ...(item ? [item] : []));
}
