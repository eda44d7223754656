import { messageOf, UserError } from "../../basics/errors.ts";
import type { Engine } from "../../engine/engine.ts";
import { identifier, type Sql, sql } from "../../engine/sql.ts";
import { plainComplaint } from "../../expression/complaints.ts";
import { frameOf, sqlNameOf } from "../../expression/frame.ts";
import { asOperand } from "../../expression/operand.ts";
import { parsedAs } from "../../expression/parsed-column.ts";
import { withBasicProfile } from "../../profile/basic.ts";
import type { SparkColumn } from "./files.ts";
import { fromSpark } from "./spark.ts";
import { readAs } from "./types.ts";

/** A source or a query's result: the SQL that gives its rows in order, and its columns with DuckDB's types. */
export interface Frame {
  query: Sql;
  columns: { name: string; type: string }[];
}

export interface Session {
  engine: Engine;
  /** Milliseconds since 1970. */
  now: number;
}

export function frameOfColumns(columns: readonly SparkColumn[], session: Session): Promise<Frame> {
  if (columns.length === 0) throw new UserError("Its files are empty.");
  const texts = columns.map((column) =>
    asOperand(parsedAs(withBasicProfile(column), "text"), { isResident: true }),
  );
  const typed = columns.map(
    ({ name, type, format }, at) => sql`${readAs(sqlNameOf(texts[at]), type, format)} AS ${identifier(name)}`,
  );
  return described(sql`SELECT ${typed} FROM ${frameOf(texts)}`, session);
}

/** The result of a Spark query over some named frames. */
export function frameOfQuery(
  source: string,
  frames: ReadonlyMap<string, Frame>,
  session: Session,
): Promise<Frame> {
  const isMentioned = (name: string) => source.toLowerCase().includes(name.toLowerCase());
  const columns = [...frames].flatMap(([name, frame]) => (isMentioned(name) ? frame.columns : []));
  const query = fromSpark(source, { tables: [...frames.keys()], columns, now: session.now });
  const named = [...frames].map(([name, frame]) => sql`${identifier(name)} AS (${frame.query})`);
  return described(sql`WITH ${named} SELECT * FROM (${query})`, session);
}

async function described(query: Sql, { engine }: Session): Promise<Frame> {
  const { name, type } = await engine.texts<"name" | "type">(
    sql`SELECT column_name AS name, column_type AS type FROM (DESCRIBE SELECT * FROM (${query}))`,
  );
  return { query, columns: name.map((columnName, at) => ({ name: columnName ?? "", type: type[at] ?? "" })) };
}

/** Says which part of the job a failure comes from. */
export async function within<Result>(part: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw new UserError(
      `In ${part}: ${error instanceof UserError ? error.message : plainComplaint(messageOf(error))}`,
    );
  }
}
