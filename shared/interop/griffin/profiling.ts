import Big from "big.js";
import * as z from "zod";
import { identifier, sql } from "../../engine/sql.ts";
import { SQL_NUMBER } from "../../expression/evaluate.ts";
import type { Frame, Session } from "./frame.ts";
import type { Measure } from "./job.ts";
import { columnsNamed, configOf } from "./measures.ts";
import { sparkType } from "./types.ts";

const CONFIG = {
  expr: z.string().optional(),
  "round.scale": z.coerce.number().int().min(0).max(20).default(3),
  "approx.distinct.count": z.union([z.boolean(), z.stringbool()]).default(true),
};

/** The order of a parallel sum shows only past this many digits, and must not decide a rounding. */
const STEADY_DIGITS = 14;

type Figures = Record<string, string | null>;

const asDouble = (number: Big) => number.toFixed().replace(/^-?\d+$/, "$&.0");

/** One `{ column: figures }` for each column, in the source's order. */
export async function profile(
  measure: Measure,
  frame: Frame,
  { engine }: Session,
): Promise<Record<string, Figures>[]> {
  const config = configOf(CONFIG, measure);
  const chosen = columnsNamed(frame, config.expr);
  const columns = frame.columns.filter((column) => chosen.includes(column));
  const distinct = config["approx.distinct.count"] ? "approx_distinct_count" : "distinct_count";
  const exact = (text: string) => text;
  const rounded = (text: string) =>
    asDouble(Big(text).prec(STEADY_DIGITS).round(config["round.scale"], Big.roundHalfEven));

  const wanted = columns.map(({ name, type }) => {
    const value = identifier(name);
    const [length, number] = [
      sql`length(${value}::VARCHAR)`,
      SQL_NUMBER.test(type) ? value : sql`NULL::DOUBLE`,
    ];
    return [
      { figure: "total", sql: sql`count(*)`, write: exact },
      { figure: "null_count", sql: sql`count(*) - count(${value})`, write: exact },
      { figure: distinct, sql: sql`count(DISTINCT ${value})`, write: exact },
      { figure: "min_col_len", sql: sql`min(${length})`, write: exact },
      { figure: "max_col_len", sql: sql`max(${length})`, write: exact },
      { figure: "avg_col_len", sql: sql`avg(${length})`, write: (text: string) => asDouble(Big(text)) },
      { figure: "min", sql: sql`min(${number})`, write: exact },
      { figure: "max", sql: sql`max(${number})`, write: exact },
      { figure: "avg", sql: sql`avg(${number})`, write: rounded },
      { figure: "std_dev", sql: sql`stddev_samp(${number})`, write: rounded },
      { figure: "variance", sql: sql`var_samp(${number})`, write: rounded },
      // Far from zero, DuckDB's sums of fourth powers lose every digit.
      {
        figure: "kurtosis",
        sql: sql`kurtosis_pop(${number} - (SELECT avg(${number}) FROM source))`,
        write: rounded,
      },
    ];
  });
  const selected = wanted.flatMap((statistics, at) =>
    statistics.map((statistic) => sql`${statistic.sql} AS ${identifier(`${at} ${statistic.figure}`)}`),
  );
  const found = await engine.texts(
    sql`WITH source AS MATERIALIZED (${frame.query}) SELECT ${selected} FROM source`,
  );

  return columns.map(({ name, type }, at) => {
    const figures = wanted[at].map(({ figure, write }) => {
      const [text] = found[`${at} ${figure}`];
      return [figure, text === null || !Number.isFinite(Number(text)) ? text : write(text)];
    });
    return { [name]: { data_type: sparkType(type), ...Object.fromEntries(figures) } };
  });
}
