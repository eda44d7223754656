import * as z from "zod";
import { UserError } from "../basics/errors.ts";
import { quote } from "../basics/wording.ts";
import type { ProfileSettings } from "../profile/profile.ts";
import type { ReadSettings } from "../read/settings.ts";
import { findColumn, requireColumn } from "../table/lookup.ts";
import type { SparkSession, SparkSource } from "./session.ts";
import { literal, SETTINGS } from "./sql.ts";
import { declaredType, type SparkColumn, SparkTable } from "./table.ts";
import { typeTextColumns } from "./typing.ts";

const CSV_NAME = /\.[ct]sv(?:\.(?:gz|bz2))?$/i;
const PARQUET_NAME = /\.(?:parquet|parq|pq)$/i;
const OTHER_NAME = /\.(?:xlsx?|ods|jsonl?|ndjson|zip|html)$/i;

export const namesFile = (name: string): boolean =>
  [CSV_NAME, PARQUET_NAME, OTHER_NAME].some((ending) => ending.test(name));

/** Settings that Spark follows, and those that say what it does anyway. */
const FOLLOWED = ["delimiter", "escape", "nulls"];
const USUAL: ReadSettings = {
  encoding: "utf-8",
  quote: '"',
  headerRow: 1,
  decimal: ".",
  dateOrder: "ymd",
  strict: true,
};

const Schema = z.object({ names: z.array(z.string()), types: z.string() });

/** Learns a source's columns and their types. For CSV that takes a scan. */
export async function openTable(
  session: SparkSession,
  id: string,
  source: SparkSource,
  { read = {}, columns: chosen = {} }: ProfileSettings,
): Promise<SparkTable> {
  for (const [key, value] of Object.entries(read))
    if (!FOLLOWED.includes(key) && USUAL[key as keyof ReadSettings] !== value)
      throw new UserError(`read.${key}: Spark reads plain files only, and cannot follow this setting.`);
  const view = `assay_${id}`;
  const { format, statement } = await viewOf(session, view, source, read);
  const statements = [...SETTINGS, statement];
  // The join gives one row of nulls, whose names and types are those of the columns.
  const [row] = await session.query(
    "Reading the columns",
    `SELECT json_object_keys(to_json(cells, map('ignoreNullFields', 'false'))) AS names, typeof(cells) AS types
FROM (SELECT struct(t.*) AS cells FROM (SELECT 1) LEFT JOIN (SELECT * FROM ${view} LIMIT 0) AS t ON true)`,
    statements,
  );
  const { names, types } = Schema.parse(row);
  const stored = storedTypes(names, types);

  // Spark cannot escape every character of a name, so a table with an awkward one is read by position.
  const isPlain =
    names.every((name) => /^[\w ]+$/.test(name)) &&
    new Set(names.map((name) => name.toLowerCase())).size === names.length;
  const given = names.map((name, at) => (isPlain ? `\`${name}\`` : `p${at}`));
  const nulls = [...(format === "csv" ? [""] : []), ...(read.nulls ?? [])].map(literal);
  const columns = names.map(
    (name, at): SparkColumn => ({
      name: name.trim(),
      sql: `c${at}`,
      stored: /^(?:string|char|varchar)\b/.test(stored[at]) ? "string" : stored[at],
      type: declaredType(stored[at]),
    }),
  );
  const cells = columns.map((column, at) => {
    if (column.stored !== "string") return `${given[at]} AS ${column.sql}`;
    const text = stored[at] === "string" ? given[at] : `cast(${given[at]} AS STRING COLLATE UTF8_BINARY)`;
    return `${nulls.length > 0 ? `if(${text} IN (${nulls.join(", ")}), NULL, ${text})` : text} AS ${column.sql}`;
  });
  const select = `SELECT ${cells.join(", ")} FROM ${view}${isPlain ? "" : ` AS t(${given.join(", ")})`}`;

  for (const [name, { type }] of Object.entries(chosen)) {
    if (!type || (chosen[name].ifPresent && !findColumn(columns, name))) continue;
    Object.assign(requireColumn(columns, name, "columns"), { type, isTypeChosen: true });
  }
  const table = new SparkTable(id, { ...read, format }, statements, select, columns);
  if (format === "csv") await typeTextColumns(session, table);
  return table;
}

async function viewOf(session: SparkSession, view: string, source: SparkSource, read: ReadSettings) {
  const create = `CREATE OR REPLACE TEMPORARY VIEW ${view}`;
  if ("table" in source)
    return {
      format: "query",
      statement: `${create} AS SELECT * FROM IDENTIFIER(${literal(source.table)})`,
    } as const;
  const path = `path ${literal(source.path)}`;
  let name = source.path;
  if (!namesFile(name)) {
    const [first] = await session.query("Listing the files", `SELECT path FROM ${view} LIMIT 1`, [
      ...SETTINGS,
      `${create} USING binaryFile OPTIONS (${path}, recursiveFileLookup 'true')`,
    ]);
    name = String(first?.path);
  }
  if (OTHER_NAME.test(name))
    throw new UserError(`On Spark, a source is a table, Parquet or CSV. ${quote(name)} is none.`);
  if (!CSV_NAME.test(name))
    return { format: "parquet", statement: `${create} USING parquet OPTIONS (${path})` } as const;
  const { delimiter = /\.tsv/i.test(name) ? "\t" : ",", escape: beforeQuote = '"' } = read;
  const options = `sep ${literal(delimiter)}, escape ${literal(beforeQuote)}, header 'true', multiLine 'true', mode 'FAILFAST', enforceSchema 'false'`;
  return { format: "csv", statement: `${create} USING csv OPTIONS (${path}, ${options})` } as const;
}

/** Takes apart `struct<a:int,b:decimal(9,2)>`. The names are not quoted there, so they are skipped by their length. */
function storedTypes(names: readonly string[], struct: string): string[] {
  let at = "struct".length;
  return names.map((name) => {
    const start = at + name.length + 2;
    let depth = 0;
    for (at = start; at < struct.length - 1 && (depth > 0 || struct[at] !== ","); at++)
      depth += Number("<(".includes(struct[at])) - Number(">)".includes(struct[at]));
    return struct.slice(start, at);
  });
}
