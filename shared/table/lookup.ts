import { UserError } from "../basics/errors.ts";
import { quote, quoteAll } from "../basics/wording.ts";
import { closest } from "../parse/distance.ts";

interface Named {
  name: string;
}

/** Finds the column that a plan names: exactly, or else ignoring case and surrounding space. */
export function findColumn<Column extends Named>(
  columns: readonly Column[],
  name: string,
): Column | undefined {
  const loose = name.trim().toLowerCase();
  return (
    columns.find((column) => column.name === name) ??
    columns.find((column) => column.name.toLowerCase() === loose)
  );
}

export function noSuchColumn(columns: readonly Named[], name: string): string {
  const names = [...new Set(columns.map((column) => column.name))];
  const meant = closest(name, names);
  return `no column ${quote(name)}; ${meant ? `did you mean ${quote(meant)}?` : `the columns are ${quoteAll(names)}.`}`;
}

/** `place` is the setting that names the column. */
export function requireColumn<Column extends Named>(
  columns: readonly Column[],
  name: string,
  place: string,
): Column {
  const column = findColumn(columns, name);
  if (!column) throw new UserError(`${place}: ${noSuchColumn(columns, name)}`);
  return column;
}
