import { identifier } from "../engine/sql.ts";
import type { ColumnSummary } from "../profile/summary.ts";
import { MAIN_TABLE } from "../query/tables.ts";
import { withNamesReplaced } from "../query/text.ts";

/** Beyond this, a count for each value is no longer an overview. */
const MAX_GROUPS = 50;

export const sqlName = (name: string): string => identifier(name).parts.join("");

/** Counts the rows by a column with few values, if there is one. */
export function firstQuery(columns: readonly Pick<ColumnSummary, "name" | "type" | "distinct">[]): string {
  const category = columns.find(
    ({ type, distinct }) => type === "text" && distinct > 1 && distinct <= MAX_GROUPS,
  );
  if (!category) return `SELECT *\nFROM ${MAIN_TABLE}\nLIMIT 100`;
  const name = sqlName(category.name);
  return `SELECT ${name}, count(*) AS row_count\nFROM ${MAIN_TABLE}\nGROUP BY ${name}\nORDER BY row_count DESC`;
}

/** A rule knows its table only as `data`. Where the dataset's name may mean something else too, it is left. */
export function asRuleQuery(source: string, dataset: string, otherNames: readonly string[]): string {
  const isDataset = (name: string) => name.toLowerCase() === dataset.toLowerCase();
  if (otherNames.some(isDataset)) return source;
  return withNamesReplaced(source, (name, isCall) => (!isCall && isDataset(name) ? MAIN_TABLE : undefined));
}
