import { Cancelled } from "../basics/progress.ts";
import { Connection, type EngineLimits, type Session, TIME_LIMIT } from "./connection.ts";
import type { Driver } from "./driver.ts";
import type { Sql } from "./sql.ts";

/** Half of what the WASM build can address, which leaves the other half to queries. */
const RESIDENT_BYTES = 1.5e9;

/**
 * DuckDB as the core uses it. It starts with the first query, unless it was warmed up. One that runs away or dies is
 * replaced, and its relations are created again from their typed arrays as they are needed.
 */
export class Engine {
  readonly #limits: EngineLimits;
  #connection?: Connection;
  #queue: Promise<unknown> = Promise.resolve();
  #isBusy = false;

  constructor(
    readonly start: () => Promise<Driver>,
    limits: Partial<EngineLimits> = {},
  ) {
    this.#limits = { seconds: TIME_LIMIT.seconds, residentBytes: RESIDENT_BYTES, ...limits };
  }

  /** Starts it beside other work. If it cannot start, the first query says why. */
  warmUp(): this {
    this.#connected();
    return this;
  }

  /** The result's columns as numbers, with NaN for null. */
  numbers<Name extends string>(query: Sql): Promise<Record<Name, Float64Array>> {
    return this.session((session) => session.numbers<Name>(query));
  }

  texts<Name extends string>(query: Sql): Promise<Record<Name, (string | null)[]>> {
    return this.session((session) => session.texts<Name>(query));
  }

  /** Sessions take turns on the one connection. */
  session<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(async () => {
      const connection = this.#connected();
      this.#isBusy = true;
      try {
        return await work(connection);
      } finally {
        this.#isBusy = false;
        await connection.endSession();
      }
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Stops the session that is running, if one is. It fails with Cancelled. */
  interrupt(): void {
    if (this.#isBusy) this.#connection?.close(new Cancelled());
  }

  async close(): Promise<void> {
    await this.#queue;
    this.#connection?.close(new Cancelled());
  }

  #connected(): Connection {
    if (!this.#connection || this.#connection.lost)
      this.#connection = new Connection(this.start, this.#limits);
    return this.#connection;
  }
}
