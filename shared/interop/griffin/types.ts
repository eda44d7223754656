import { UserError } from "../../basics/errors.ts";
import { quote } from "../../basics/wording.ts";
import { Sql, sql } from "../../engine/sql.ts";

/** DuckDB's types with Spark's names for them, the proper one first. */
const TYPES = {
  VARCHAR: ["string", "varchar", "char"],
  TINYINT: ["tinyint", "byte"],
  SMALLINT: ["smallint", "short"],
  INTEGER: ["int", "integer"],
  BIGINT: ["bigint", "long"],
  FLOAT: ["float", "real"],
  DOUBLE: ["double"],
  BOOLEAN: ["boolean"],
  DATE: ["date"],
  TIMESTAMP: ["timestamp"],
};

function duckType(sparkType: string): string {
  const [, name = "", digits = 10, decimals = 0] =
    /^(\w+)(?:\((\d\d?\d?)(?:,(\d\d?))?\))?$/.exec(sparkType.toLowerCase().replaceAll(" ", "")) ?? [];
  if (name === "decimal" || name === "numeric") return `DECIMAL(${digits}, ${decimals})`;
  const found = Object.entries(TYPES).find(([, names]) => names.includes(name));
  if (!found) throw new UserError(`The type ${quote(sparkType)} is not supported.`);
  return found[0];
}

export function sparkType(type: string): string {
  if (type.endsWith("[]")) return `array<${sparkType(type.slice(0, -2))}>`;
  const known = Object.entries(TYPES).find(([name]) => name === (type === "HUGEINT" ? "BIGINT" : type));
  return known?.[1][0] ?? type.toLowerCase();
}

/** As Spark casts: null where it fails, and to a whole number without the fraction. */
export function cast(value: Sql, to: string): Sql {
  const name = duckType(to);
  const type = new Sql([name]);
  if (name === "DATE" || name === "TIMESTAMP")
    return sql`TRY_CAST(nullif(regexp_extract(trim((${value})::VARCHAR), '^\\d{4}-.*'), '') AS ${type})`;
  if (!name.includes("INT")) return sql`TRY_CAST(${value} AS ${type})`;
  const digits = sql`regexp_extract(trim((${value})::VARCHAR), '^([+-]?\\d+)(\\.\\d*)?$', 1)`;
  const ofOthers = sql`CASE WHEN typeof(${value}) <> 'VARCHAR' THEN trunc(TRY_CAST(${value} AS DOUBLE)) END`;
  return sql`coalesce(TRY_CAST(${digits} AS ${type}), TRY_CAST(${ofOthers} AS ${type}))`;
}

/** As Spark reads a file's text into a typed column. Here a fraction does not fit a whole number. */
export function readAs(text: Sql, to: string, format?: string): Sql {
  if (format) return cast(sql`try_strptime(${text}, ${format})`, to);
  return cast(
    duckType(to).includes("INT") ? sql`CASE WHEN NOT contains(${text}, '.') THEN ${text} END` : text,
    to,
  );
}
