import { UserError } from "../basics/errors.ts";
import type { Progress } from "../basics/progress.ts";
import { formatNumber } from "../basics/wording.ts";
import { sql } from "../engine/sql.ts";
import { SQL_NUMBER } from "../expression/evaluate.ts";
import type { ColumnType } from "../parse/types.ts";
import { type Table, TableBuilder } from "../read/table.ts";
import type { QueryResult } from "./query.ts";

const CELLS_PER_FETCH = 2 ** 20;
const MAX_RESULT_MEGABYTES = 1000;

const TYPES: [duckdb: RegExp, type: ColumnType][] = [
  [/^U?(?:TINY|SMALL|BIG|HUGE)INT$|^U?INTEGER$/, "integer"],
  [SQL_NUMBER, "decimal"],
  [/^BOOLEAN$/, "boolean"],
  [/^DATE$/, "date"],
  [/^TIME$/, "time"],
  [/^TIMESTAMP(?:_\w+| WITH TIME ZONE)?$/, "timestamp"],
];

const typeIn = (duckdbType: string): ColumnType =>
  TYPES.find(([pattern]) => pattern.test(duckdbType))?.[1] ?? "text";

/** Some rows of a result, by column. Every value is text or null, with ISO dates and decimal points. */
export async function textsOfResult({ session, table, columns }: QueryResult, start: number, end: number) {
  const texts = columns.map(({ type, sql: name }) =>
    typeIn(type) === "timestamp" ? sql`replace(${name}::VARCHAR, ' ', 'T') AS ${name}` : name,
  );
  return Object.values(
    await session.texts(sql`SELECT ${texts} FROM ${table} WHERE rowid >= ${start} AND rowid < ${end}`),
  );
}

/** A result as a table like any that is read from a file. */
export async function tableOfResult(result: QueryResult, progress: Progress): Promise<Table> {
  const { session, table, columns, rows } = result;
  const lengths = columns.map((column) => sql`coalesce(sum(strlen(${column.sql}::VARCHAR)), 0)`);
  const [bytes] = (await session.numbers<"bytes">(sql`SELECT list_sum([${lengths}]) AS bytes FROM ${table}`))
    .bytes;
  if (bytes > MAX_RESULT_MEGABYTES * 1e6)
    throw new UserError(
      `Its result is past the limit of ${formatNumber(MAX_RESULT_MEGABYTES)} MB. Select less.`,
    );

  const builder = new TableBuilder();
  builder.widen(columns.length);
  while (builder.rows < rows) {
    await progress({ label: "Fetching the result", done: builder.rows / rows });
    const start = builder.rows;
    const end = Math.min(rows, start + Math.ceil(CELLS_PER_FETCH / columns.length));
    for (let row = start; row < end; row++) builder.addRow(row + 1);
    for (const [at, texts] of (await textsOfResult(result, start, end)).entries()) {
      for (const [offset, text] of texts.entries()) builder.columns[at].setText(start + offset, text);
    }
  }
  const built = builder.build(
    { format: "query" },
    columns.map(({ name }) => name),
  );
  return {
    ...built,
    columns: built.columns.map((column, at) => ({
      ...column,
      declaredType: typeIn(columns[at].type),
      hasStoredNumbers: true,
    })),
  };
}
