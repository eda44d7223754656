import { messageOf } from "../basics/errors.ts";
import { sum } from "../basics/lists.ts";
import { count } from "../basics/wording.ts";
import { type Driver, EngineLost, outOfMemory } from "./driver.ts";
import { identifier, Relation, Sql, sql } from "./sql.ts";

// Assay hands DuckDB its data from memory, so no query needs a file, an extension or the network.
// The macro replaces a function whose result has a time zone, which the WASM build cannot calculate with.
const SET_UP = `
  CREATE MACRO to_timestamp(seconds) AS make_timestamp((seconds * 1000000.0)::BIGINT);
  SET autoinstall_known_extensions = false;
  SET autoload_known_extensions = false;
  SET enable_external_access = false;
  SET lock_configuration = true`;

/** Far more than any sound query takes. The user's SQL may never end, and must not hang Assay. */
export const TIME_LIMIT = { seconds: 30, cellsPerFurtherSecond: 200_000 };

/** How the two builds report a lack of memory. After one, DuckDB cannot be trusted to go on. */
const MEMORY_FAILURE =
  /^Out of Memory|could not allocate|failed to allocate|bad_alloc|memory access out of bounds|^Aborted|^unreachable|has been invalidated|allocation failed/i;

export interface EngineLimits {
  /** The time that a statement may take, before the allowance for its input. */
  seconds: number;
  /** The size to which resident relations are cut back. */
  residentBytes: number;
}

/** Statements that run one after another, with no others between them. */
export interface Session {
  run(statement: Sql): Promise<void>;
  /** The result's columns as numbers, with NaN for null. */
  numbers<Name extends string>(query: Sql): Promise<Record<Name, Float64Array>>;
  texts<Name extends string>(query: Sql): Promise<Record<Name, (string | null)[]>>;
}

/** One locked DuckDB, from its start until it is lost, and the relations that it holds. */
export class Connection implements Session {
  readonly ready: Promise<Driver>;
  /** Why it can no longer be used. */
  lost?: Error;
  /** By id, the least recently used first. Only ids are held, so that a closed table's arrays can be freed. */
  readonly #created = new Map<number, Pick<Relation, "size" | "isResident">>();
  /** The relations that this session has read. */
  readonly #used = new Map<number, Relation["size"]>();
  #abandon?: (reason: Error) => void;

  constructor(
    start: () => Promise<Driver>,
    readonly limits: EngineLimits,
  ) {
    this.ready = start().then(async (driver) => {
      await driver.run(SET_UP);
      return driver;
    });
    this.ready.catch((error) => {
      this.lost = error;
    });
  }

  async run(statement: Sql): Promise<void> {
    const text = await this.#textOf(statement);
    await this.#call((driver) => driver.run(text));
  }

  async numbers(query: Sql) {
    const text = await this.#textOf(query);
    return this.#call((driver) =>
      driver.doubles(`SELECT coalesce(COLUMNS(*)::DOUBLE, 'NaN') FROM (${text}\n)`),
    );
  }

  async texts(query: Sql): Promise<Record<string, (string | null)[]>> {
    const text = await this.#textOf(query);
    // Both drivers' decoders drop a byte order mark from the start of a value, so each value gets a prefix.
    const prefixed = await this.#call((driver) =>
      driver.texts(`SELECT '>' || COLUMNS('(?s).*')::VARCHAR AS "\\0" FROM (${text}\n)`),
    );
    return Object.fromEntries(
      Object.entries(prefixed).map(([name, texts]) => [name, texts.map((text) => text?.slice(1) ?? null)]),
    );
  }

  /** Drops the relations that were for this session alone, and the least recently used beyond the budget. */
  async endSession(): Promise<void> {
    this.#used.clear();
    let room = this.limits.residentBytes;
    const dropped = [...this.#created].reverse().filter(([, { size, isResident }]) => {
      if (isResident) room -= size.bytes;
      return !isResident || room < 0;
    });
    if (!this.lost) await this.#drop(dropped.map(([id]) => id));
  }

  /** Ends DuckDB. A statement that is running fails with the reason. */
  close(reason: Error): void {
    this.lost ??= reason;
    this.#abandon?.(reason);
    this.ready.then((driver) => driver.close()).catch(() => {});
  }

  async #textOf({ parts }: Sql): Promise<string> {
    for (const part of parts) if (part instanceof Relation) await this.#create(part);
    return parts.map((part) => (part instanceof Relation ? `main.${tableName(part.id)}` : part)).join("");
  }

  async #create({ id, source, size, isResident }: Relation): Promise<void> {
    this.#used.set(id, size);
    if (!this.#created.delete(id)) {
      const content = source();
      if (content instanceof Sql) {
        await this.run(sql`CREATE TABLE ${identifier(tableName(id))} AS ${content}`);
        // Its raw columns go at once, or a wide table would be held twice.
        await this.#drop(
          content.parts.flatMap((part) => (part instanceof Relation && !part.isResident ? part.id : [])),
        );
      } else await this.#call((driver) => driver.load(tableName(id), content));
    }
    this.#created.set(id, { size, isResident });
  }

  async #drop(ids: readonly number[]): Promise<void> {
    const statements = ids.flatMap((id) => (this.#created.delete(id) ? `DROP TABLE ${tableName(id)};` : []));
    if (statements.length > 0) await this.#call((driver) => driver.run(statements.join("")));
  }

  async #call<Result>(call: (driver: Driver) => Promise<Result>): Promise<Result> {
    const driver = await this.ready;
    if (this.lost) throw this.lost;
    const cells = sum(Array.from(this.#used.values(), (size) => size.cells));
    const seconds = this.limits.seconds + Math.floor(cells / TIME_LIMIT.cellsPerFurtherSecond);
    const overdue = () =>
      this.close(new EngineLost(`It took over ${count(seconds, "second")} and was stopped.`));
    const timer = setTimeout(overdue, 1000 * seconds);
    try {
      return await new Promise<Result>((resolve, reject) => {
        this.#abandon = reject;
        call(driver).then(resolve, reject);
      });
    } catch (error) {
      if (error instanceof EngineLost) this.close(error);
      else if (MEMORY_FAILURE.test(messageOf(error))) this.close(outOfMemory());
      throw this.lost ?? error;
    } finally {
      clearTimeout(timer);
    }
  }
}

const tableName = (id: number) => `relation_${id}`;
