import * as z from "zod";
import { UserError } from "../basics/errors.ts";
import { idOf } from "../basics/id.ts";
import { quote } from "../basics/wording.ts";
import type { Past } from "../history/past.ts";
import { typeOf } from "../rules/catalogue/index.ts";
import {
  columnsOf,
  type Evaluation,
  meetsCoverage,
  NOT_CHECKED,
  tableEvaluation,
} from "../rules/evaluate.ts";
import type { Rule } from "../rules/rule.ts";
import type { View } from "../rules/view.ts";
import { aggregateSql } from "./aggregates.ts";
import { conditionOf } from "./expression.ts";
import { predicateSql, type SparkSubject } from "./predicates.ts";
import type { SparkScope } from "./scope.ts";
import { and, noSql, or, when } from "./sql.ts";
import type { SparkTable } from "./table.ts";

/** A rule's share of the scan. */
export interface CompiledRule {
  /** The sets of keys that its rows are looked up in. */
  joins: { name: string; table: SparkTable; query(relation: string): string; on: string }[];
  /** For a rule on rows: whether a row passes, or NULL if it is not checked. */
  verdict?: { name: string; sql: string };
  /** One aggregate, which gives all that `evaluate` needs. */
  sql: string;
  /** The columns that it needs to be valid. */
  needed: string[];
  /** Throws if a doubt came true. The view tells the table's columns, now that they are profiled. */
  evaluate(result: unknown, known: { past: Past; view: View; rows: number }): Evaluation;
}

/** Gives a fresh scope on the rule's table, or on a reference. */
export type ScopeOf = (reference?: string) => SparkScope;

const Texts = z.array(z.string().nullable());
const Doubted = z.object({ doubts: Texts });
const OnRows = z.object({ checked: z.int(), failed: z.int() });
const OnTable = z.object({ kept: z.int(), given: z.int(), invalid: Texts, measured: z.unknown().optional() });

/** Does what is the same for every type, as `evaluateRule` does locally: the filter, nulls, invalid values and the counts. */
export function compileRule(rule: Rule, id: string, scopeOf: ScopeOf): CompiledRule {
  const type = typeOf(rule);
  const scopes: SparkScope[] = [];
  const opened = (reference?: string) => scopes[scopes.push(scopeOf(reference)) - 1];
  // A filter has a scope of its own, since an invalid value is merely NULL there.
  const filterOf = (filter?: string, reference?: string) =>
    filter === undefined ? "true" : `(${conditionOf(filter, opened(reference))} IS TRUE)`;

  const [scope, kept, joins] = [opened(), filterOf(rule.filter), [] as CompiledRule["joins"]];
  const { names, columns } = columnsOf(rule, scope.view);
  const filled = type.seesNulls
    ? []
    : columns.map((column) => `${scope.operand(column).column.sql} IS NOT NULL`);
  const isInvalid = () => or(...scope.needed.map((operand) => operand.isInvalid));
  const subject: SparkSubject = {
    scope,
    names,
    columns,
    given: () => and(kept, ...filled, `NOT ${isInvalid()}`),
    other: (reference, filter) => ({ scope: opened(reference), where: filterOf(filter, reference) }),
    isAmong(keys, table, among) {
      const name = `${id}_${joins.length}`;
      const matches = keys.map((key, at) => `${key} <=> ${name}.k${at}`);
      const query = (relation: string) => `SELECT *, true AS found FROM (${among(relation)})`;
      joins.push({ name, table, query, on: and(...matches) });
      return `(${name}.found IS NOT NULL)`;
    },
  };

  const compiled = (fields: Record<string, string>, evaluate: CompiledRule["evaluate"]): CompiledRule => {
    const needed = scope.needed.map(({ column }) => column.name);
    const doubts = scopes.flatMap(({ table, doubts }) =>
      Array.from(doubts.values(), ({ where, example, explain }) => {
        const sql = `min(${when(where, example)})`;
        return { explain, sql: table === scope.table ? sql : `(SELECT ${sql} FROM ${table.id})` };
      }),
    );
    const all = { ...fields, doubts: `array(${doubts.map(({ sql }) => sql).join(", ")})` };
    return {
      joins,
      needed,
      sql: `named_struct(${Object.entries(all)
        .map(([name, sql]) => `'${name}', ${sql}`)
        .join(", ")})`,
      evaluate(result, known) {
        for (const [at, example] of Doubted.parse(result).doubts.entries())
          if (example !== null) throw new UserError(doubts[at].explain(example));
        return evaluate(result, known);
      },
    };
  };

  if ("predicate" in type) {
    const holds = predicateSql(type.predicate(rule, { columns, now: scope.view.scope.now }), subject);
    const sql = when(kept, `CASE WHEN ${isInvalid()} THEN false WHEN ${and(...filled)} THEN ${holds} END`);
    const counted = compiled({ checked: `count(${id})`, failed: `count_if(NOT ${id})` }, (result) => {
      const { checked, failed } = OnRows.parse(result);
      return { ...NOT_CHECKED, checked, failed, passes: meetsCoverage(rule.coverage, checked, failed) };
    });
    return { ...counted, verdict: { name: id, sql } };
  }
  if (!("aggregate" in type)) throw noSql(`The type ${rule.type}`);

  const [measure, { needed }] = [aggregateSql(type.aggregate(rule), subject), scope];
  const fields = {
    kept: `count_if(${kept})`,
    given: `count_if(${subject.given()})`,
    invalid: `array(${needed.map(({ isInvalid, text }) => `min(${when(and(kept, isInvalid), text)})`).join(", ")})`,
    measured: measure.sql,
  };
  return compiled(fields, (result, { past, view, rows }) => {
    const { kept, given, invalid, measured } = OnTable.parse(result);
    const verdict = type.judge({ rows: given, ...measure.read(measured) }, rule, {
      id: idOf(rule),
      names: rule.columns,
      filter: rule.filter,
      past,
      view,
    });
    const [example] = invalid.flatMap((text, at) =>
      text === null ? [] : `${quote(text)} in ${quote(needed[at].column.name)}`,
    );
    return tableEvaluation(verdict, kept > 0 || rows === 0, example);
  });
}
