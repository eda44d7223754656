import Big from "big.js";
import * as z from "zod";
import type { Aggregate, Measured } from "../rules/aggregate.ts";
import { groupKeys, keyIn, listedKeys, type SparkSubject } from "./predicates.ts";
import { and, when } from "./sql.ts";

/** An aggregate over the shared scan, and how to read its result. */
export interface Measure<Result> {
  sql: string;
  read(result: unknown): Result;
}

const Figure = z.union([z.string(), z.number()]).nullish();
const Group = z.object({ size: z.int(), cells: z.array(z.string().nullable()) }).nullish();

export function aggregateSql(aggregate: Aggregate, subject: SparkSubject): Measure<Partial<Measured>> {
  const { scope, columns } = subject;
  const given = subject.given();
  const figure = (sql: string, otherwise?: number): Measure<Partial<Measured>> => ({
    sql: `cast(${sql} AS STRING)`,
    read(result) {
      const found = Figure.parse(result) ?? otherwise;
      return { figure: found === undefined ? undefined : Big(found) };
    },
  });
  // These group the rows, so each has a scan of its own columns.
  const apart = (select: string, rest = "") =>
    `SELECT ${select} FROM ${scope.table.id} WHERE ${given}${rest}`;

  switch (aggregate.kind) {
    case "rows":
      return { sql: "0", read: () => ({}) };
    case "sum": {
      const operand = scope.parsed(columns[0]);
      return figure(
        `sum(${when(given, `cast(${scope.exact(operand)} AS DECIMAL(38, ${operand.scale}))`)})`,
        0,
      );
    }
    case "min":
    case "max":
      return figure(`${aggregate.kind}(${when(given, scope.parsed(columns[0]).value)})`);
    case "distinct":
      return figure(`(${apart(`count(DISTINCT ${scope.parsed(columns[0]).text})`)})`);
    case "smallestGroup": {
      const cells = columns.map((column) => `min(${scope.operand(column).text})`).join(", ");
      // A bare number there would name a column.
      const groups = apart(
        `count(*) AS size, array(${cells}) AS cells`,
        ` GROUP BY ${groupKeys(subject).join(", ") || "'all'"}`,
      );
      return {
        sql: `(SELECT min(struct(size, cells)) FROM (${groups}))`,
        read(result) {
          const group = Group.parse(result);
          return group ? { figure: Big(group.size), group: group.cells } : {};
        },
      };
    }
    case "absent": {
      const [key, listed] = [
        keyIn(scope, scope.parsed(columns[0])),
        listedKeys(aggregate.values, columns[0]).join(", "),
      ];
      const found = `collect_set(${when(and(given, `${key} IN (${listed})`), key)})`;
      return {
        sql: `transform(array(${listed}), listed -> array_contains(${found}, listed))`,
        read(result) {
          const occurs = z.array(z.boolean()).parse(result);
          return { absent: aggregate.values.filter((_, at) => !occurs[at]) };
        },
      };
    }
  }
}
