import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { UserError } from "../../shared/basics/errors.ts";
import type { Progress } from "../../shared/basics/progress.ts";
import { type Row, StatementError } from "../../shared/spark/session.ts";
import { caller } from "../guest.ts";
import { ENDING_SIGNALS } from "../leftovers.ts";
import { causeIn } from "./cause.ts";

const PROGRESS_MS = 500;
/** Spark gets this long to stop its executors. */
const GRACE_MS = 15_000;
const KEPT_LINES = 2000;
const ROW = /^assay-row:([0-9A-F]*)$/;
const STAGE = /\[Stage \d+:[=> ]*\((\d+) \+ \d+\) \/ (\d+)\]/g;

const MISSING =
  "Spark was not found. Install Spark 4 and Java 17, for example with “pip install pyspark”, and set SPARK_HOME or put spark-sql on the PATH.";

/** The user's own `spark-sql`, which takes statements on its standard input for as long as the check lasts. */
export class SparkProcess {
  readonly #child: ChildProcessWithoutNullStreams;
  /** Gives the error for whatever was waiting, once Spark has gone. */
  readonly #ended: Promise<UserError>;
  #output: string[] = [];
  #log: string[] = [];
  #done?: number;
  #onLine = (_line: string) => {};
  #marks = 0;

  constructor(
    args: readonly string[],
    private readonly progress: Progress,
  ) {
    const home = process.env.SPARK_HOME;
    // Later settings win, so the user's come last.
    const all = ["-S", "--conf", "spark.ui.showConsoleProgress=true", ...args];
    this.#child = spawn(home ? join(home, "bin", "spark-sql") : "spark-sql", all);
    const { stdin, stdout, stderr } = this.#child;
    // A Spark that has gone is reported by its exit.
    stdin.on("error", () => {});
    createInterface(stdout).on("line", (line) => {
      if (ROW.test(line)) this.#output.push(line);
      this.#onLine(line);
    });
    createInterface(stderr).on("line", (line) => {
      for (const [, done, tasks] of line.matchAll(STAGE)) this.#done = Number(done) / Number(tasks);
      const text = line.replace(STAGE, "").trimEnd();
      if (text && !/^\s+(?:at |\.\.\. \d+ more)/.test(text) && this.#log.push(text) > KEPT_LINES)
        this.#log.shift();
      this.#onLine(line);
    });
    this.#ended = new Promise((resolve) => {
      this.#child.on("error", (error: NodeJS.ErrnoException) =>
        resolve(
          new UserError(error.code === "ENOENT" ? MISSING : `Spark cannot be started: ${error.message}`),
        ),
      );
      this.#child.on("exit", (status, signal) => {
        const end = () =>
          resolve(
            new UserError(
              signal
                ? `Spark was stopped by ${signal}.`
                : `Spark ended with status ${status}. ${causeIn(this.#log)}`,
            ),
          );
        // An executor that outlives its driver keeps the pipes open.
        this.#child.on("close", end);
        setTimeout(end, 1000).unref();
      });
    });
    if (!caller()) for (const signal of ENDING_SIGNALS) process.once(signal, this.#interrupt);
  }

  /** Ctrl+C alone would make `spark-sql` cancel its job and wait for the next. */
  readonly #interrupt = (signal: NodeJS.Signals) => {
    for (const other of ENDING_SIGNALS) process.off(other, this.#interrupt);
    this.#child.kill();
    process.kill(process.pid, signal);
  };

  async query(label: string, query: string, before: readonly string[] = []): Promise<Row[]> {
    [this.#output, this.#log, this.#done] = [[], [], undefined];
    // One line of hexadecimal, so that no value can pass for Spark's own output, and no rows differ from no answer.
    const asLine = `SELECT concat('assay-row:', hex(to_json(collect_list(struct(*))))) FROM (${query})`;
    const mark = `assay_mark_${++this.#marks}`;
    const timer = setInterval(() => this.progress({ label, done: this.#done }), PROGRESS_MS);
    try {
      // Of statements that end on one line, Spark runs none after the first that fails.
      await this.#send(`${[...before, asLine].join("; ")};\nSET assay.mark=${mark};`, `assay.mark\t${mark}`);
      const [, hex] = ROW.exec(this.#output.at(-1) ?? "") ?? [];
      if (hex !== undefined) return JSON.parse(Buffer.from(hex, "hex").toString());
      // The cause comes by the other pipe. It is all there once a second, known error has come.
      await this.#send(`SELECT ${mark};`, `\`${mark}\``);
      throw new StatementError(
        `Spark failed. ${causeIn(
          this.#log.slice(
            0,
            this.#log.findIndex((line) => line.includes(mark)),
          ),
        )}`,
      );
    } finally {
      clearInterval(timer);
    }
  }

  async #send(statements: string, awaited: string): Promise<void> {
    const answered = new Promise<undefined>((resolve) => {
      this.#onLine = (line) => line.includes(awaited) && resolve(undefined);
    });
    this.#child.stdin.write(`${statements}\n`);
    const error = await Promise.race([answered, this.#ended]);
    if (error) throw error;
  }

  async close(): Promise<void> {
    const { stdin, stdout, stderr } = this.#child;
    stdin.end();
    const timer = setTimeout(() => this.#child.kill("SIGKILL"), GRACE_MS);
    await this.#ended;
    clearTimeout(timer);
    for (const pipe of [stdout, stderr]) pipe.destroy();
    for (const signal of ENDING_SIGNALS) process.off(signal, this.#interrupt);
  }
}
