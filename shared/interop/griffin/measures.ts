import * as z from "zod";
import { UserError } from "../../basics/errors.ts";
import { quote, quoteAll } from "../../basics/wording.ts";
import { identifier, joined, type Sql, sql } from "../../engine/sql.ts";
import { parseOrExplain } from "../../plan/mistakes.ts";
import { requireColumn } from "../../table/lookup.ts";
import type { ExprSense } from "../importer.ts";
import { type Frame, frameOfQuery, type Session } from "./frame.ts";
import type { Measure } from "./job.ts";
import { fromSpark } from "./spark.ts";
import { cast, sparkType } from "./types.ts";

export interface Setting extends Session {
  frames: ReadonlyMap<string, Frame>;
  /** Which rows a completeness expression marks. */
  exprSense: ExprSense;
}

/** A measure that sorts rows into kinds. In `kind`, the row is `own` and its place from 1 is `__row`. */
export interface Sorting {
  title: string;
  frame: Frame;
  /** A number for each row. */
  kind: Sql;
  /** The kinds that each metric counts, and those that are bad records. */
  metrics: Record<string, number[]>;
  bad: number[];
}

export function frameNamed({ frames }: Setting, name: string): Frame {
  const frame = frames.get(name);
  if (!frame)
    throw new UserError(`The job has no source ${quote(name)}. It has ${quoteAll([...frames.keys()])}.`);
  return frame;
}

export const configOf = <Shape extends z.ZodRawShape>(shape: Shape, { config }: Measure) =>
  parseOrExplain(z.object(shape), config, "Its config");

/** The columns in a list with commas, or else all. */
export const columnsNamed = ({ columns }: Frame, names = "") =>
  names.trim()
    ? names.split(",").map((name) => requireColumn(columns, name.trim().replace(/^`|`$/g, ""), "expr"))
    : columns;

const goodOrBad = (
  title: string,
  frame: Frame,
  isBad: Sql,
  [good, bad] = ["complete", "incomplete"],
): Sorting => ({
  title,
  frame,
  kind: sql`CASE WHEN ${isBad} THEN 1 ELSE 0 END`,
  metrics: { [good]: [0], [bad]: [1] },
  bad: [1],
});

const conditionOn = ({ columns }: Frame, source: string, { now }: Setting) =>
  sql`(${fromSpark(source, { tables: [], columns, now })})`;

const DUPLICATION_METRICS = ["duplicate", "unique", "non_unique", "distinct"] as const;
const [NO_KEY, UNIQUE, FIRST, LATER] = [0, 1, 2, 3];

type Sorter = (measure: Measure, frame: Frame, setting: Setting) => Sorting | Promise<Sorting>;

export const SORTERS: Record<Exclude<Measure["type"], "profiling">, Sorter> = {
  completeness(measure, frame, setting) {
    const marked = conditionOn(frame, configOf({ expr: z.string() }, measure).expr, setting);
    return goodOrBad(
      "Completeness",
      frame,
      setting.exprSense === "bad" ? marked : sql`${marked} IS NOT TRUE`,
    );
  },

  duplication(measure, frame) {
    const config = configOf(
      {
        expr: z.string().optional(),
        "bad.record.definition": z.enum(DUPLICATION_METRICS).default("duplicate"),
      },
      measure,
    );
    const key = columnsNamed(frame, config.expr).map(({ name }) => identifier(name));
    const kind = sql`CASE
      WHEN ${joined(
        key.map((column) => sql`${column} IS NULL`),
        sql` AND `,
      )} THEN ${NO_KEY}
      WHEN count(*) OVER (PARTITION BY ${key}) = 1 THEN ${UNIQUE}
      WHEN min(__row) OVER (PARTITION BY ${key}) = __row THEN ${FIRST}
      ELSE ${LATER} END`;
    const metrics = { duplicate: [LATER], unique: [UNIQUE], non_unique: [FIRST], distinct: [UNIQUE, FIRST] };
    return { title: "Duplication", frame, kind, metrics, bad: metrics[config["bad.record.definition"]] };
  },

  accuracy(measure, frame, setting) {
    const pairs = z.array(z.object({ "source.col": z.string(), "ref.col": z.string() })).min(1);
    const config = configOf({ "ref.source": z.string(), expr: pairs }, measure);
    const reference = frameNamed(setting, config["ref.source"]);
    const equalities = config.expr.map((pair) => {
      const sourceColumn = requireColumn(frame.columns, pair["source.col"], "source.col");
      const other = requireColumn(reference.columns, pair["ref.col"], "ref.col");
      // Text that is compared with another type is cast to that type.
      const side = (table: Sql, { name, type }: typeof sourceColumn, opposite: string) => {
        const value = sql`${table}.${identifier(name)}`;
        return type === "VARCHAR" && opposite !== type
          ? cast(value, /INT/.test(opposite) ? "decimal(38,9)" : sparkType(opposite))
          : value;
      };
      return sql`${side(sql`own`, sourceColumn, other.type)} = ${side(sql`other`, other, sourceColumn.type)}`;
    });
    const isAbsent = sql`NOT EXISTS (SELECT 1 FROM (${reference.query}) other WHERE ${joined(equalities, sql` AND `)})`;
    return goodOrBad("Accuracy", frame, isAbsent, ["accurate", "inaccurate"]);
  },

  schemaconformance(measure, frame) {
    const { expr } = configOf(
      { expr: z.array(z.object({ "source.col": z.string(), type: z.string() })).min(1) },
      measure,
    );
    const failures = expr.map((condition) => {
      const { name } = requireColumn(frame.columns, condition["source.col"], "source.col");
      return sql`${cast(identifier(name), condition.type)} IS NULL`;
    });
    return goodOrBad("SchemaConformance", frame, joined(failures, sql` OR `));
  },

  async sparksql(measure, _, setting) {
    const config = configOf({ expr: z.string(), "bad.record.definition": z.string() }, measure);
    const frame = await frameOfQuery(config.expr, setting.frames, setting);
    return goodOrBad("SparkSQL", frame, conditionOn(frame, config["bad.record.definition"], setting));
  },
};
