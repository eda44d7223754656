import { UserError } from "../basics/errors.ts";
import type { Columns } from "./sql.ts";

/** What a build of DuckDB has to offer. Everything else is written once, on top of this. */
export interface Driver {
  run(statement: string): Promise<void>;
  /** Runs a query whose columns are all DOUBLE and never null. */
  doubles(query: string): Promise<Record<string, Float64Array>>;
  /** Runs a query whose columns are all VARCHAR. */
  texts(query: string): Promise<Record<string, (string | null)[]>>;
  load(table: string, columns: Columns): Promise<void>;
  /** Ends DuckDB, even in the middle of a query. */
  close(): void;
}

/** DuckDB was stopped, or has died. What it held is gone, and the engine starts another. */
export class EngineLost extends UserError {}

export const outOfMemory = (): EngineLost => new EngineLost("It needed too much memory and was stopped.");
