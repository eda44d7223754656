import { type Columns, Relation, type Sql } from "./sql.ts";

/** What a build of DuckDB has to offer. Everything else is written once, on top of this. */
export interface Driver {
  run(statement: string): Promise<void>;
  /** Runs a query whose columns are all DOUBLE and never null. */
  doubles(query: string): Promise<Record<string, Float64Array>>;
  /** Runs a query whose columns are all VARCHAR. */
  texts(query: string): Promise<Record<string, (string | null)[]>>;
  load(table: string, columns: Columns): Promise<void>;
  close(): void;
}

// Assay hands DuckDB its data from memory, so no query needs a file, an extension or the network.
const LOCK_DOWN = `
  SET autoinstall_known_extensions = false;
  SET autoload_known_extensions = false;
  SET enable_external_access = false;
  SET lock_configuration = true`;

/** A locked DuckDB. It may still be starting: the first query waits for it. */
export class Engine {
  readonly #driver: Promise<Driver>;
  #queue: Promise<unknown>;

  constructor(starting: Promise<Driver>) {
    this.#driver = starting.then(async (driver) => {
      await driver.run(LOCK_DOWN);
      return driver;
    });
    this.#queue = this.#driver.catch(() => {});
  }

  /** Rejects if DuckDB could not start. */
  async ready(): Promise<void> {
    await this.#driver;
  }

  /** The result's columns as numbers, with NaN for null. */
  numbers<Name extends string>(query: Sql): Promise<Record<Name, Float64Array>> {
    return this.#ask(query, (driver, text) =>
      driver.doubles(`SELECT coalesce(COLUMNS(*)::DOUBLE, 'NaN') FROM (${text}\n)`),
    );
  }

  texts<Name extends string>(query: Sql): Promise<Record<Name, (string | null)[]>> {
    return this.#ask(query, (driver, text) => driver.texts(`SELECT COLUMNS(*)::VARCHAR FROM (${text}\n)`));
  }

  async close(): Promise<void> {
    await this.#queue;
    (await this.#driver.catch(() => undefined))?.close();
  }

  /** Loads the query's relations, asks, and drops them again. Queries take turns on the one connection. */
  #ask<Result>(query: Sql, ask: (driver: Driver, text: string) => Promise<Result>): Promise<Result> {
    const relations = [...new Set(query.parts.filter((part) => part instanceof Relation))];
    const nameOf = (relation: Relation) => `input_${relations.indexOf(relation)}`;
    const text = query.parts.map((part) => (part instanceof Relation ? nameOf(part) : part)).join("");
    const answer = this.#queue.then(async () => {
      const driver = await this.#driver;
      try {
        for (const relation of relations) await driver.load(nameOf(relation), relation.columns);
        return await ask(driver, text);
      } finally {
        for (const relation of relations) await driver.run(`DROP TABLE IF EXISTS ${nameOf(relation)}`);
      }
    });
    this.#queue = answer.catch(() => {});
    return answer;
  }
}
