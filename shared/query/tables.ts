import { UserError } from "../basics/errors.ts";
import { groupBy } from "../basics/lists.ts";
import { quote } from "../basics/wording.ts";
import { operandOf } from "../expression/operand.ts";
import { readFileName, stemOf } from "../history/file-name.ts";
import { foldCase } from "../parse/words.ts";
import type { Profile } from "../profile/profile.ts";
import type { TypedColumn } from "../profile/typing.ts";
import type { QueryTable } from "./query.ts";
import { namesInQuery } from "./text.ts";

/** What a query calls the table that it is about. */
export const MAIN_TABLE = "data";

/** A table with each column as its own type. */
export const queryTableOf = (name: string, table: Profile<TypedColumn>): QueryTable => ({
  name,
  columns: table.columns.map((column) => ({
    name: column.name,
    operand: operandOf(table, column, column.type),
  })),
});

/** Where several tables have one name in any case, the first keeps it. */
export const withDistinctNames = <Named extends { name: string }>(tables: readonly Named[]): Named[] =>
  [...groupBy(tables, ({ name }) => name.toLowerCase()).values()].map(([first]) => first);

/** Each file's table is named without the date and the extension. Files that differ only in the date keep it. */
export function tableNamesOf(fileNames: readonly string[]): string[] {
  const short = fileNames.map((name) => readFileName(name).dataset);
  const isShared = (names: string[], name: string) =>
    names.filter((other) => foldCase(other) === foldCase(name)).length > 1;
  const names = short.map((name, at) => (isShared(short, name) ? stemOf(fileNames[at]) : name));
  const clash = names.find((name) => isShared(names, name));
  if (clash !== undefined)
    throw new UserError(`Two of the files would be the table ${quote(clash)}. Rename one.`);
  return names;
}

/**
 * Runs a query with those of some tables that it may name. A word may be a table's name by chance, so a table that
 * cannot be opened is the cause only if the query then fails.
 */
export async function withTablesNamed<Table, Result>(
  source: string,
  names: readonly string[],
  open: (name: string) => Promise<Table>,
  run: (tables: Map<string, Table>) => Promise<Result>,
): Promise<Result> {
  const [words, tables] = [namesInQuery(source), new Map<string, Table>()];
  let cause: UserError | undefined;
  for (const name of names.filter(
    (name) => words.has(name.toLowerCase()) && name.toLowerCase() !== MAIN_TABLE,
  )) {
    try {
      tables.set(name, await open(name));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      cause ??= error;
    }
  }
  return run(tables).catch((error) => Promise.reject(error instanceof UserError ? (cause ?? error) : error));
}
