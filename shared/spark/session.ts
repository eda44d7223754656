import { UserError } from "../basics/errors.ts";

/** A row of a result. Figures that a double might round come as text. */
export type Row = Record<string, unknown>;

/** Where Spark finds a table. Files of no known format are told by the name of the first. */
export type SparkSource = { table: string } | { path: string };

/** What a host provides: one Spark session. */
export interface SparkSession {
  /** Runs the statements, then the query. Throws a StatementError if Spark refuses one and is still there. */
  query(label: string, query: string, before?: readonly string[]): Promise<Row[]>;
  /** The source that a plan means by the `file` of a reference. */
  locate(file: string): SparkSource;
}

export class StatementError extends UserError {}
