import type { ColumnType } from "../parse/types.ts";
import type { Reading } from "../read/settings.ts";

export interface SparkColumn {
  name: string;
  /** The stored value in the table's relation. */
  sql: string;
  /** Spark's name for how it is stored, such as `decimal(9,2)`. */
  stored: string;
  type: ColumnType;
  isTypeChosen?: boolean;
  /** It is known to hold only nulls. */
  isEmpty?: boolean;
  /** Why no rule can be trusted on it. */
  fault?: string;
}

/** A source in Spark, with the values that are worked out from its columns, each once. */
export class SparkTable {
  readonly #derived = new Map<string, string>();

  constructor(
    /** The name of its relation. */
    readonly id: string,
    readonly read: Reading,
    /** The statements that make it known to a session. */
    readonly statements: readonly string[],
    /** A query that gives the `columns`. */
    private readonly select: string,
    readonly columns: SparkColumn[],
  ) {}

  /** A name in the relation for an expression over the stored columns. */
  derive(sql: string): string {
    if (/^\w+$/.test(sql)) return sql;
    const name = this.#derived.get(sql) ?? `v${this.#derived.size}`;
    this.#derived.set(sql, name);
    return name;
  }

  /** Its relation as a subquery, with all that was derived so far. Spark drops what a query does not use. */
  get definition(): string {
    const derived = Array.from(this.#derived, ([sql, name]) => `,\n  ${sql} AS ${name}`);
    return `(SELECT *${derived.join("")}\nFROM (${this.select}))`;
  }
}

export const withTables = (tables: readonly SparkTable[], query: string): string =>
  `WITH ${tables.map(({ id, definition }) => `${id} AS ${definition}`).join(",\n")}\n${query}`;

/** The type that a stored one stands for, as in a Parquet file that is read locally. */
export function declaredType(stored: string): ColumnType {
  if (/^(?:tiny|small|big)?int$/.test(stored)) return "integer";
  if (/^(?:decimal|float|double)/.test(stored)) return "decimal";
  if (stored.startsWith("timestamp")) return "timestamp";
  return stored === "boolean" || stored === "date" ? stored : "text";
}

export const isFloating = ({ stored }: SparkColumn): boolean => stored === "float" || stored === "double";
export const isNested = ({ stored }: SparkColumn): boolean => /^(?:struct|array|map)</.test(stored);

/** A cell as the local reader would write it, but for the exponent of a double and the end of a timestamp. */
export function textOf(column: SparkColumn): string {
  const { sql, stored } = column;
  const text = `cast(${sql} AS STRING)`;
  if (stored === "string") return sql;
  if (isFloating(column)) return `regexp_replace(if(${sql} = 0, '0', ${text}), '[.]0\\\\z', '')`;
  if (stored.startsWith("timestamp")) return `replace(${text}, ' ', 'T')`;
  if (stored === "binary") return `hex(${sql})`;
  return isNested(column) ? `to_json(${sql})` : text;
}
