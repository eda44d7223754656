import { Cancelled } from "../basics/progress.ts";
import type { Engine } from "../engine/engine.ts";
import { joined, relation, sql } from "../engine/sql.ts";
import type { Formula } from "./compile.ts";
import { explaining } from "./complaints.ts";
import { frameOf } from "./frame.ts";

// Scan sharing, as in Deequ: the conditions of several rules are evaluated in one query. Each is a digit in base 3
// of that query's one result column, and a bit of a mask says on which rows it is to be evaluated.

/** The bits of the mask, and few enough that their rows' lists fit in memory side by side. */
export const MAX_SHARING = 16;

const DIGITS = [true, false, undefined];

/** For each row that was asked about, whether a condition is TRUE or FALSE. Undefined is NULL. */
export type Truths = (row: number) => boolean | undefined;

interface Request {
  formula: Formula;
  rows: Int32Array;
  answer(truths: Promise<Truths>): void;
}

export class SharedScan {
  #waiting: Request[] = [];
  #running = 0;

  constructor(private readonly engine: Engine) {}

  /** Runs the tasks side by side. A scan starts when each of them is waiting for one, or has finished. */
  together<Result>(tasks: readonly (() => Promise<Result>)[]): Promise<Result[]> {
    this.#running += tasks.length;
    const finish = () => {
      this.#running--;
      this.#scanIfDue();
    };
    return Promise.all(tasks.map((task) => task().finally(finish)));
  }

  truths(formula: Formula, rows: Int32Array): Promise<Truths> {
    return new Promise((answer) => {
      this.#waiting.push({ formula, rows, answer });
      this.#scanIfDue();
    });
  }

  #scanIfDue(): void {
    if (this.#waiting.length === 0 || this.#waiting.length < this.#running) return;
    const requests = this.#waiting.splice(0);
    const shared = this.#scan(requests);
    for (const [at, request] of requests.entries()) {
      // One broken condition fails the whole query, so each is then tried alone.
      const alone = async (error: unknown) => {
        if (requests.length === 1 || error instanceof Cancelled) throw error;
        return (await this.#scan([request]))[0];
      };
      request.answer(explaining(request.formula, () => shared.then((truths) => truths[at], alone)));
    }
  }

  async #scan(requests: readonly Request[]): Promise<Truths[]> {
    const mask = new Int32Array(Math.max(...requests.map(({ rows }) => (rows.at(-1) ?? -1) + 1)));
    for (const [bit, { rows }] of requests.entries()) {
      for (let at = 0; at < rows.length; at++) mask[rows[at]] |= 1 << bit;
    }
    const digits = requests.map(
      ({ formula }, at) =>
        sql`CASE WHEN mask & ${1 << at} > 0 THEN coalesce((NOT (${formula.sql}))::INTEGER, 2) * ${3 ** at} ELSE 0 END`,
    );
    const operands = [...new Set(requests.flatMap(({ formula }) => formula.operands))];
    const { packed } = await this.engine.numbers<"packed">(
      sql`SELECT ${joined(digits, sql` + `)} AS packed FROM ${frameOf(operands, relation({ mask }))}`,
    );
    return requests.map((_, at) => {
      const place = 3 ** at;
      return (row) => DIGITS[((packed[row] / place) | 0) % 3];
    });
  }
}
