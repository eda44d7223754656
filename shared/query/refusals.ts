import { UserError } from "../basics/errors.ts";
import { quote, quoteAll } from "../basics/wording.ts";
import { notAvailable } from "../expression/functions.ts";
import { namesInQuery, skeletonOf } from "./text.ts";

/** Only native DuckDB has these types and operators. `->` is also the arrow of a lambda. */
const NATIVE_ONLY =
  /(?<=::\s*)(?:json|timestamptz|timetz)\b|(?<=\bas\s+)(?:json|timestamptz|timetz)(?=\s*[[)])|\b(?:json|timestamptz|timetz)(?=\s*'')|\b(?:at|with)\s+time\s+zone\b|->>|->(?=\s*''(?!\s*\|\|))/i;
const TAKES_LAMBDA = /\b(?:(?:list_|array_)?(?:transform|apply|filter|reduce)|columns)\s*\(/i;

/** DuckDB's catalogue lists the columns of every open file, under names of Assay's own. */
const LISTS_TABLES =
  /(?<=^\s*|\(\s*)(?:show\b|desc(?:ribe)?(?=\s+(?:tables|databases|schemas|variables)\b|\s*(?:[;)]|$)))/i;
const CATALOGUE =
  /^(?:information_schema|pg_catalog|sqlite_(?:temp_)?(?:master|schema)|(?:duckdb|pg)_(?:tables|views|columns|constraints|indexes|types|schemas|databases|class|attribute|settings)|relation_\d+)$/;

/** Refuses what would give another result on the other engine, or with other files open. */
export function requirePortable(
  source: string,
  tables: readonly { name: string; columns: readonly { name: string }[] }[],
): void {
  const skeleton = skeletonOf(source);
  const [native] =
    NATIVE_ONLY.exec(skeleton) ?? (TAKES_LAMBDA.test(skeleton) ? [] : (/->/.exec(skeleton) ?? []));
  if (native) throw notAvailable(native.toUpperCase().replace(/\s+/g, " "));

  const own = new Set(
    tables.flatMap((table) => [table, ...table.columns]).map(({ name }) => name.toLowerCase()),
  );
  const listing =
    LISTS_TABLES.exec(skeleton)?.[0] ??
    [...namesInQuery(source)].find((name) => CATALOGUE.test(name) && !own.has(name));
  if (listing)
    throw new UserError(
      `${quote(listing)} is not allowed here. A query can read ${quoteAll(tables.map(({ name }) => name))}. DESCRIBE and a table's name lists its columns.`,
    );
}
