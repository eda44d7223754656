import { UserError } from "../../basics/errors.ts";
import { list, quote } from "../../basics/wording.ts";
import { readFileName } from "../../history/file-name.ts";

const lastPart = (path: string) => path.replace(/^.*[\\/]/, "").toLowerCase();

/** Ways to compare names, from the strictest to the loosest, so that `sales_2` is not taken for `sales_1`. */
const LIKENESSES = [
  lastPart,
  (name: string) => lastPart(name).replace(/\.\w+(?:\.gz)?$/, ""),
  (name: string) => readFileName(lastPart(name)).dataset.replace(/[-_ ]/g, ""),
];

/** The one table that is named like a file, a dataset or a delivery's table. */
export function tableNamed<Table>(
  tables: readonly Table[],
  namesOf: (table: Table) => string[],
  name = "",
): Table | undefined {
  for (const keyOf of name ? LIKENESSES : []) {
    const alike = tables.filter((table) => namesOf(table).map(keyOf).includes(keyOf(name)));
    if (alike.length === 1) return alike[0];
  }
  return undefined;
}

/** The table that the data is meant to be. The first of a table's names is the one that people know it by. */
export function chooseTable<Table>(
  tables: readonly Table[],
  namesOf: (table: Table) => string[],
  dataFileName = "",
): Table {
  if (tables.length === 0) throw new UserError("The contract describes no table.");
  if (tables.length === 1) return tables[0];
  const named = tableNamed(tables, namesOf, dataFileName);
  if (named) return named;
  const choices = tables.map((table) => quote(namesOf(table)[0]));
  throw new UserError(
    `The contract describes several tables. Name the data's file or dataset after one: ${list(choices, "or", Infinity)}.`,
  );
}
