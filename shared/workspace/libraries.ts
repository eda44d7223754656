import * as z from "zod";
import { idOf } from "../basics/id.ts";
import { fits } from "../expression/parsed-column.ts";
import type { ColumnType } from "../parse/types.ts";
import { chosenRules, type GroupUse, placeholdersOf, placeholdersUsed, RuleGroup } from "../rules/library.ts";
import { needsOf } from "../rules/needs.ts";
import type { Rule } from "../rules/rule.ts";
import { findColumn } from "../table/lookup.ts";
import { fileNameOf } from "./references.ts";

export const StoredLibrary = z.object({
  name: z.string().regex(/^[^\\/]+$/),
  groups: z.array(RuleGroup),
  /** Only a run without `inputs` needs it. */
  changedAt: z.string(),
});
export type StoredLibrary = z.infer<typeof StoredLibrary>;

export type NamedGroups = Pick<StoredLibrary, "name" | "groups">;

export interface TypedName {
  name: string;
  type: ColumnType;
}

/** A plan names a library by its file, and the workspace by that file's stem, less the “(1)” of a second download. */
export const libraryNameOf = (path: string): string =>
  fileNameOf(path).replace(/(?:\.library(?: ?\(\d+\))?)?\.(?:json|ya?ml)$/i, "");

export const libraryFileName = (name: string): string => `${name}.library.json`;

export const jsonOf = (document: object): string => `${JSON.stringify(document, null, 2)}\n`;

export const libraryFile = ({ name, groups }: StoredLibrary): File =>
  new File([jsonOf({ version: 1, groups })], libraryFileName(name), { type: "application/json" });

export const groupFor = (libraries: readonly NamedGroups[], use: Pick<GroupUse, "file" | "group">) =>
  libraries
    .find(({ name }) => name === libraryNameOf(use.file))
    ?.groups.find(({ name }) => name === use.group);

/**
 * A use of a group that may have changed since. A new placeholder stands for the column of its name, so where there
 * is none its rules are in error, and the rest of the check goes on.
 */
export function keptInStep(use: GroupUse, group?: RuleGroup): GroupUse {
  if (!group) return use;
  const mapped = new Map(Object.entries(use.map));
  return {
    ...use,
    map: Object.fromEntries(placeholdersOf(group).map(({ name }) => [name, mapped.get(name) ?? name])),
    rules: use.rules && chosenRules(group, use).map(idOf),
  };
}

export const fitting = (columns: readonly TypedName[], { type }: TypedName): TypedName[] =>
  columns.filter((column) => type === "text" || fits(column.type, type));

/** For each placeholder, the column of its name however that is spelt, or else the only one whose name holds it. */
export function mappingByName(group: RuleGroup, columns: readonly TypedName[]): Record<string, string> {
  const bare = (name: string) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const pairs = placeholdersOf(group).flatMap((placeholder) => {
    const sought = bare(placeholder.name);
    const alike = fitting(columns, placeholder).filter(({ name }) => bare(name).includes(sought));
    const column = alike.length === 1 ? alike[0] : alike.find(({ name }) => bare(name) === sought);
    return column ? [[placeholder.name, column.name]] : [];
  });
  return Object.fromEntries(pairs);
}

/** The columns that a rule needs as placeholders, and a group lacks. */
export const placeholdersToAdd = (rule: Rule, columns: readonly TypedName[], group: RuleGroup): TypedName[] =>
  [...new Set(needsOf(rule).columns.flatMap((name) => findColumn(columns, name) ?? []))].filter(
    ({ name }) => !Object.hasOwn(group.placeholders, name),
  );

/** The use of a group that the user's choices make: a column for each placeholder, the ticked rules and their prefix. */
export function groupUseOf(
  library: string,
  group: RuleGroup,
  { map, ids, prefix }: { map: ReadonlyMap<string, string>; ids: readonly string[]; prefix: string },
) {
  const used = group.rules.flatMap((rule) => (ids.includes(idOf(rule)) ? placeholdersUsed(rule, group) : []));
  const needed = placeholdersOf(group).filter(({ name }) => used.includes(name));
  // What is left out is listed, so that rules which the group gains apply too.
  const except = group.rules.map(idOf).filter((id) => !ids.includes(id));
  const use: GroupUse = {
    file: libraryFileName(library),
    group: group.name,
    map: Object.fromEntries(
      [...map].filter(([name, column]) => column && Object.hasOwn(group.placeholders, name)),
    ),
    except: except.length > 0 ? except : undefined,
    as: prefix.trim() || undefined,
  };
  return { use, needed, isMapped: used.every((name) => map.get(name)) };
}
