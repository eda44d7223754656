import { sum } from "../basics/lists.ts";
import { count } from "../basics/wording.ts";
import { type Columns, lengthOf, Relation, type Sql } from "./sql.ts";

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

/** The driver will not answer again. */
export class EngineLost extends Error {}

// Assay hands DuckDB its data from memory, so no query needs a file, an extension or the network.
const LOCK_DOWN = `
  SET autoinstall_known_extensions = false;
  SET autoload_known_extensions = false;
  SET enable_external_access = false;
  SET lock_configuration = true`;

/** Far more than any sound query takes. A plan's own SQL may never end, and must not hang the run. */
const TIME_LIMIT = { seconds: 30, cellsPerFurtherSecond: 200_000 };

/** A locked DuckDB. It starts at once, and the first query waits for it. */
export class Engine {
  #driver: Promise<Driver>;
  #queue: Promise<unknown>;

  constructor(
    readonly start: () => Promise<Driver>,
    readonly minSeconds = TIME_LIMIT.seconds,
  ) {
    this.#driver = this.#startLocked();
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

  async texts<Name extends string>(query: Sql): Promise<Record<Name, (string | null)[]>> {
    // Both drivers' decoders would drop a byte order mark from the start of a value, so none starts with one.
    const guarded = await this.#ask(query, (driver, text) =>
      driver.texts(`SELECT '>' || COLUMNS('(?s).*')::VARCHAR AS "\\0" FROM (${text}\n)`),
    );
    const columns = Object.entries(guarded).map(([name, texts]) => [
      name,
      texts.map((text) => text?.slice(1) ?? null),
    ]);
    return Object.fromEntries(columns);
  }

  async close(): Promise<void> {
    await this.#queue;
    (await this.#driver.catch(() => undefined))?.close();
  }

  async #startLocked(): Promise<Driver> {
    const driver = await this.start();
    await driver.run(LOCK_DOWN);
    return driver;
  }

  /** Loads the query's relations, asks, and drops them again. Queries take turns on the one connection. */
  #ask<Result>(query: Sql, ask: (driver: Driver, text: string) => Promise<Result>): Promise<Result> {
    const relations = [...new Set(query.parts.filter((part) => part instanceof Relation))];
    const nameOf = (relation: Relation) => `input_${relations.indexOf(relation)}`;
    const text = query.parts.map((part) => (part instanceof Relation ? nameOf(part) : part)).join("");
    const cells = sum(relations.flatMap(({ columns }) => Object.values(columns).map(lengthOf)));
    const seconds = this.minSeconds + Math.floor(cells / TIME_LIMIT.cellsPerFurtherSecond);
    const answer = this.#queue.then(() =>
      this.#within(seconds, async (driver) => {
        try {
          for (const relation of relations) await driver.load(nameOf(relation), relation.columns);
          return await ask(driver, text);
        } finally {
          for (const relation of relations) await driver.run(`DROP TABLE IF EXISTS ${nameOf(relation)}`);
        }
      }),
    );
    this.#queue = answer.catch(() => {});
    return answer;
  }

  /** A DuckDB that runs over its time, or dies, is replaced. It holds nothing between queries. */
  async #within<Result>(seconds: number, work: (driver: Driver) => Promise<Result>): Promise<Result> {
    const driver = await this.#driver;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const overdue = new Promise<never>((_, reject) => {
      const stop = () => reject(new EngineLost(`It took over ${count(seconds, "second")} and was stopped.`));
      timer = setTimeout(stop, 1000 * seconds);
    });
    try {
      return await Promise.race([work(driver), overdue]);
    } catch (error) {
      if (error instanceof EngineLost) {
        driver.close();
        this.#driver = this.#startLocked();
        // A failed start is for the next query to report, if there is one.
        this.#driver.catch(() => {});
      }
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }
}
