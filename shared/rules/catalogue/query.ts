import * as z from "zod";
import { count } from "../../basics/wording.ts";
import { sql } from "../../engine/sql.ts";
import { tableEvidence } from "../../findings/evidence.ts";
import { tidy } from "../../parse/words.ts";
import { type QueryResult, type QueryTable, runQuery } from "../../query/query.ts";
import { textsOfResult } from "../../query/result.ts";
import { MAIN_TABLE, queryTableOf, withDistinctNames, withTablesNamed } from "../../query/tables.ts";
import { namesInQuery, ROW_NUMBER } from "../../query/text.ts";
import { findColumn } from "../../table/lookup.ts";
import { defineRule, type Subject, some } from "../definition.ts";

const SHOWN_ROWS = 20;

export const query = defineRule({
  type: "query",
  title: "A query finds nothing",
  synonyms: ["SQL", "SELECT", "custom query", "join", "overlap"],
  about:
    "The query returns no rows. It reads this table as `data`, and reference tables by their names. If it returns `_row`, those rows are flagged.",
  dimension: "consistency",
  weight: 3,
  columns: some("any", 0),
  params: z.strictObject({
    sql: z
      .string()
      .min(1)
      .meta({ format: "query", examples: ["SELECT _row FROM data WHERE shipped < ordered"] })
      .describe("This must return no rows"),
  }),
  seesNulls: true,
  needs: (params) => ({ columns: [...namesInQuery(params.sql)], references: [...namesInQuery(params.sql)] }),
  sentence: (_, params) => `the query must return no rows: ${tidy(params.sql).replace(/;$/, "")}`,
  table: (subject, params) =>
    withTablesNamed(
      params.sql,
      subject.references,
      async (name) => (await subject.other(name)).table,
      (others) => judge(subject, params.sql, tablesFor(subject, params.sql, others)),
    ),
});

function judge(subject: Subject, source: string, tables: QueryTable[]) {
  return runQuery(source, tables, subject.scope, async (result) => {
    const examples = await textsOfResult(result, 0, SHOWN_ROWS);
    const shown = examples[0].map((_, row) => examples.map((texts) => texts[row]));
    return {
      passes: result.rows === 0,
      counts: { checked: Math.max(subject.rows.length, result.rows), failed: result.rows },
      found: `it returns ${count(result.rows, "row")}`,
      rows: await flaggedRows(result, subject, tables),
      evidence: tableEvidence(
        result.columns.map(({ name }) => name),
        shown,
        result.rows,
      ),
    };
  });
}

function tablesFor(
  { view, rows }: Subject,
  source: string,
  others: ReadonlyMap<string, Subject["view"]["table"]>,
): QueryTable[] {
  const names = namesInQuery(source);
  const placeholders = view.aliases.filter(({ name }) => names.has(name.toLowerCase()));
  const columns = withDistinctNames(placeholders).map(({ name }) => ({ name, operand: view.read(name) }));
  const unhidden = queryTableOf(MAIN_TABLE, view.table).columns.filter(
    ({ name }) => !findColumn(columns, name),
  );
  return withDistinctNames<QueryTable>([
    {
      name: MAIN_TABLE,
      columns: [...columns, ...unhidden],
      rows: rows.length < view.table.rows ? rows : undefined,
    },
    ...[...others].map(([name, table]) => ({ ...queryTableOf(name, table), isUnnumbered: true })),
  ]);
}

async function flaggedRows(
  { session, table, columns }: QueryResult,
  { view }: Subject,
  tables: readonly QueryTable[],
): Promise<Int32Array | undefined> {
  const numbers = findColumn(columns, ROW_NUMBER);
  // A file's own column of that name hides the row numbers.
  if (!numbers || tables.some((given) => findColumn(given.columns, ROW_NUMBER))) return undefined;
  const { row } = await session.numbers<"row">(sql`
    SELECT DISTINCT try_cast(${numbers.sql} AS BIGINT) - 1 AS row FROM ${table}
    WHERE row >= 0 AND row < ${view.table.rows} ORDER BY row`);
  return Int32Array.from(row);
}
