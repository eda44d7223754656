import { messageOf, UserError } from "../basics/errors.ts";
import { sum } from "../basics/lists.ts";
import { freeName } from "../basics/names.ts";
import { Cancelled } from "../basics/progress.ts";
import { capitalize, count, quote, quoteAll } from "../basics/wording.ts";
import type { Session } from "../engine/connection.ts";
import type { Engine } from "../engine/engine.ts";
import { identifier, relation, type Sql, sql } from "../engine/sql.ts";
import { plainComplaint } from "../expression/complaints.ts";
import { frameOf, frameOfRows, sqlNameOf } from "../expression/frame.ts";
import { clockValue } from "../expression/functions.ts";
import type { Operand } from "../expression/operand.ts";
import { sqlTypeOf } from "../expression/relation.ts";
import { findColumn, noSuchColumn } from "../table/lookup.ts";
import { requirePortable } from "./refusals.ts";
import { internalName, namesInQuery, ROW_NUMBER, rewriteQuery, withUserNames } from "./text.ts";

/** A result may always have this many cells, and twice as many as the query was given. */
const MIN_RESULT_CELLS = 50_000_000;
/** Reading a column that was not loaded raises this. */
const NOT_LOADED = "‹not loaded›";

/** A table as a query sees it. */
export interface QueryTable {
  name: string;
  columns: readonly { name: string; operand: Operand }[];
  /** The rows to offer, if not all. They keep their numbers. */
  rows?: Int32Array;
  /** It has no `_row`, so that any in the result is another table's. */
  isUnnumbered?: boolean;
}

export interface QueryOptions {
  engine: Engine;
  /** Milliseconds since 1970. */
  now: number;
}

/** A query's result while it lies in DuckDB. */
export interface QueryResult {
  session: Session;
  table: Sql;
  rows: number;
  /** With DuckDB's names for their types. */
  columns: { name: string; type: string; sql: Sql }[];
}

/** Runs one read-only SELECT of the user's over some tables, and lets `read` take what it needs of the result. */
export async function runQuery<Result>(
  source: string,
  tables: readonly QueryTable[],
  { engine, now }: QueryOptions,
  read: (result: QueryResult) => Promise<Result>,
): Promise<Result> {
  const text = rewriteQuery(source, now);
  requirePortable(source, tables);
  const names = namesInQuery(source);
  const isNamed = ({ name }: { name: string }) => names.has(name.toLowerCase());
  const attempt = (isLoaded: typeof isNamed) =>
    engine.session(async (session) => {
      await session.run(sql`CREATE SCHEMA given`);
      try {
        // With one argument, DuckDB's own `age` reads the real clock.
        await session.run(sql`
          CREATE MACRO given.age(since) AS system.main.age(${clockValue("today", now) ?? null}, since),
            (until, since) AS system.main.age(until, since)`);
        for (const table of tables.filter(isNamed))
          await offer(session, table, isLoaded, names.has(ROW_NUMBER) && !table.isUnnumbered);
        return await read(await resultOf(session, text, tables));
      } finally {
        await session.run(sql`USE main; DROP SCHEMA given CASCADE; RESET VARIABLE not_loaded`);
      }
    });
  try {
    // Only the columns that the text names are loaded at first. `*` and the like then ask for the rest.
    return await attempt(isNamed).catch((error) => {
      // TRY refuses the `error` that stands in for such a column.
      if (!messageOf(error).includes(NOT_LOADED) && !/volatile function/.test(messageOf(error))) throw error;
      return attempt(() => true);
    });
  } catch (error) {
    throw error instanceof UserError || error instanceof Cancelled
      ? error
      : explained(messageOf(error), tables);
  }
}

/** Creates a table under the user's names: a view, or a copy where the rows need their numbers. */
async function offer(
  session: Session,
  { name, columns, rows }: QueryTable,
  isLoaded: (column: { name: string }) => boolean,
  needsRowNumbers: boolean,
): Promise<void> {
  const target = sql`given.${identifier(name)}`;
  const names = distinctNames(columns.map((column) => internalName(column.name)));
  // A table needs one column for its rows to exist.
  const loaded = columns.some(isLoaded) ? columns.filter(isLoaded) : columns.slice(0, 1);
  const operands = [...new Set(loaded.map(({ operand }) => operand))];
  const absent = sql`error(getvariable('not_loaded')::VARCHAR)`;

  // A file's own column of that name hides the row numbers.
  if (!needsRowNumbers || names.includes(internalName(ROW_NUMBER))) {
    const values = columns.map((column, at) => {
      const value = loaded.includes(column)
        ? sqlNameOf(column.operand)
        : sql`${absent}::${sqlTypeOf(column.operand)}`;
      return sql`${isBlank(column) ? sql`NULL` : value} AS ${identifier(names[at])}`;
    });
    return session.run(
      sql`CREATE VIEW ${target} AS SELECT ${values} FROM ${rows ? frameOfRows(operands, rows) : frameOf(operands)}`,
    );
  }
  const definitions = columns.map((column, at) => {
    const type = isBlank(column) ? sql`"NULL"` : sqlTypeOf(column.operand);
    return sql`${identifier(names[at])} ${type} ${loaded.includes(column) ? sql`` : sql`AS (${isBlank(column) ? sql`NULL` : absent})`}`;
  });
  const values = loaded.map((column) => (isBlank(column) ? sql`NULL` : sqlNameOf(column.operand)));
  const unwanted = rows ? sql`rowid NOT IN (SELECT row + 1 FROM ${relation({ row: rows })})` : sql`rowid = 0`;
  // A first row that is deleted again makes the row ids count from 1.
  await session.run(sql`
    CREATE TABLE ${target} (${definitions});
    INSERT INTO ${target} DEFAULT VALUES;
    INSERT INTO ${target} SELECT ${values} FROM ${frameOf(operands)};
    DELETE FROM ${target} WHERE ${unwanted}`);
}

/** A column without values has no type to speak of. As DuckDB's NULL type, it compares with anything. */
const isBlank = ({ operand }: { operand: Operand }) => operand.type === "text" && operand.distinct === 0;

/** DuckDB ignores the case of ASCII letters in names, so the second of `id` and `ID` becomes `ID_2`, if that is free. */
function distinctNames(names: readonly string[]): string[] {
  const fold = (name: string) => name.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  const [taken, given] = [new Set<string>(), new Set(names.map(fold))];
  return names.map((name) => {
    const isTaken = (candidate: string) =>
      taken.has(candidate) || (candidate !== fold(name) && given.has(candidate));
    const free = freeName(name, (candidate) => isTaken(fold(candidate)), "_");
    taken.add(fold(free));
    return free;
  });
}

async function resultOf(session: Session, text: string, tables: readonly QueryTable[]): Promise<QueryResult> {
  const table = sql`given."‹result›"`;
  await session.run(sql`USE given; SET VARIABLE not_loaded = ${NOT_LOADED}`);
  const described = await session.texts<"column_name" | "column_type">(
    sql`SELECT column_name, column_type FROM (DESCRIBE FROM query(${text}))`,
  );
  const columns = described.column_name.map((name, at) => ({
    name: withUserNames(name ?? ""),
    type: described.column_type[at] ?? "",
    sql: identifier(`c${at}`),
  }));
  const givenCells = sum(tables.flatMap((given) => given.columns.map(({ operand }) => operand.codes.length)));
  const maxRows = Math.floor(Math.max(MIN_RESULT_CELLS, 2 * givenCells) / columns.length);
  await session.run(
    sql`CREATE TABLE ${table} AS FROM query(${text}) AS result(${columns.map((column) => column.sql)}) LIMIT ${maxRows + 1}`,
  );
  const [rows] = (await session.numbers<"rows">(sql`SELECT count(*) AS rows FROM ${table}`)).rows;
  if (rows > maxRows)
    throw new UserError(
      `Its result is past the limit of ${count(maxRows, "row")}. Check its joins, or add a LIMIT.`,
    );
  return { session, table, rows, columns };
}

/** DuckDB's complaint, without the names that Assay uses inside it. */
function explained(message: string, tables: readonly QueryTable[]): UserError {
  if (/Expected a single SELECT/.test(message))
    return new UserError("It must be one SELECT statement. A query can read the tables, and change nothing.");
  const table = /Table with name (.*) does not exist|Cannot access file "(.*)"/.exec(message);
  if (table) {
    const known = quoteAll(tables.map(({ name }) => name));
    return new UserError(
      `There is no table ${quote(table[1] ?? table[2])}. A query can read ${known}, and no file.`,
    );
  }
  const column = /Referenced column "(.*?)" not found|does not have a column named "(.*?)"/.exec(message);
  const columns = tables.flatMap((given) => given.columns);
  const name = column && withUserNames(column[1] ?? column[2]);
  if (name === ROW_NUMBER && tables.some(({ isUnnumbered }) => isUnnumbered))
    return new UserError(
      `In a rule, only ${quote(tables[0].name)} has ${ROW_NUMBER}, since only its rows can be flagged.`,
    );
  if (name && !findColumn(columns, name) && name !== ROW_NUMBER)
    return new UserError(`There is ${noSuchColumn(columns, name)}`);
  return new UserError(capitalize(withUserNames(plainComplaint(message))));
}
