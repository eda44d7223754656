import { isNumeric } from "../parse/types.ts";
import { namesCode, namesId } from "../profile/names.ts";
import type { Profile } from "../profile/profile.ts";
import { isRowNumber, keyOf } from "../profile/structure.ts";
import { Cache } from "../table/cache.ts";
import { findColumn } from "../table/lookup.ts";

/** The old table's key comes first, since the new one may have broken it. */
export function proposedKey(old: Profile, now: Profile): string[] {
  const isInBoth = (names: string[]) =>
    names.length > 0 && names.every((name) => findColumn(old.columns, name) && findColumn(now.columns, name));
  return [old, now].map((table) => keyOf(table).map(({ name }) => name)).find(isInBoth) ?? [];
}

/** A running number or an amount may be unique without naming its row. The next best key is then worth a try. */
export function rivalKey(key: readonly string[], old: Profile, now: Profile): string[] {
  const column = key.length === 1 && findColumn(old.columns, key[0]);
  if (!column || !isNumeric(column.type) || namesId(column.name)) return [];
  if (namesCode(column.name) && !isRowNumber(column)) return [];
  const without = (table: Profile) => ({
    ...table,
    columns: table.columns.filter(({ name }) => name !== column.name),
    cache: new Cache(),
  });
  return proposedKey(without(old), without(now));
}
