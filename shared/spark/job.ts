import { messageOf, UserError } from "../basics/errors.ts";
import { quote } from "../basics/wording.ts";
import type { HostServices } from "../check/services.ts";
import { SharedScan } from "../expression/shared-scan.ts";
import type { Plan } from "../plan/plan.ts";
import type { Profile } from "../profile/profile.ts";
import { referencesUsed } from "../rules/needs.ts";
import { spanOf } from "../rules/params.ts";
import { type ReferenceTable, requireReference } from "../rules/references.ts";
import type { BoundRule } from "../rules/run.ts";
import { type Surroundings, View } from "../rules/view.ts";
import { localTable } from "./local-table.ts";
import { openTable } from "./open.ts";
import { figuresSql } from "./profile.ts";
import { type CompiledRule, compileRule } from "./rule.ts";
import { SparkScope } from "./scope.ts";
import { type SparkSession, type SparkSource, StatementError } from "./session.ts";
import { type SparkTable, withTables } from "./table.ts";

/** With neither `compiled` nor `error`, the rule is excused by `ifPresent`. */
export interface PlannedRule extends BoundRule {
  /** Its name in the SQL. */
  id: string;
  compiled?: CompiledRule;
  error?: string;
}

/** A plan as SQL over a source. */
export interface Job {
  /** The source, then its references. */
  tables: SparkTable[];
  rules: PlannedRule[];
  surroundings: Omit<Surroundings, "scripts">;
}

/** Learns the columns of the source and its references, and writes each rule's SQL. */
export async function prepareJob(
  session: SparkSession,
  source: SparkSource,
  plan: Plan,
  rules: readonly BoundRule[],
  until: string,
  { tables: { engine }, progress, watchdog }: HostServices,
): Promise<Job> {
  const surroundings = { engine, progress, watchdog, scan: new SharedScan(engine), now: spanOf(until).last };
  const tables: SparkTable[] = [];
  const open = async (from: SparkSource, settings: Pick<Plan, "read" | "columns">) => {
    const table = await openTable(session, `t${tables.length}`, from, settings);
    tables.push(table);
    return { table, shape: await localTable(table) };
  };
  const main = await open(source, plan);

  const references = new Map<string, { table: SparkTable; shape: Profile } | UserError>();
  const keyOf = ({ file, read }: ReferenceTable) => JSON.stringify([file, read]);
  for (const bound of rules)
    for (const name of referencesUsed(
      bound.rule,
      bound.references.map(({ name }) => name),
    )) {
      const reference = requireReference(bound.references, name);
      if (references.has(keyOf(reference))) continue;
      const opened = await open(session.locate(reference.file), reference).catch((error) => {
        if (!(error instanceof StatementError)) throw error;
        return new UserError(`The reference ${quote(name)} cannot be read. ${error.message}`);
      });
      references.set(keyOf(reference), opened);
    }

  const planned = rules.map((bound, at): PlannedRule => {
    const { rule, scripts, aliases } = bound;
    const scopeOf = (reference?: string) => {
      const opened =
        reference === undefined ? main : references.get(keyOf(requireReference(bound.references, reference)));
      if (!opened || opened instanceof UserError) throw opened;
      return new SparkScope(
        opened.table,
        new View(opened.shape, { ...surroundings, scripts, reference }, opened === main ? aliases : []),
      );
    };
    const id = `r${at + 1}`;
    if (rule.ifPresent && rule.columns.some((name) => !scopeOf().view.find(name))) return { ...bound, id };
    try {
      return { ...bound, id, compiled: compileRule(rule, id, scopeOf) };
    } catch (error) {
      return { ...bound, id, error: messageOf(error) };
    }
  });
  return { tables, rules: planned, surroundings };
}

/** The rows of a relation, each with the verdict of every rule on rows. */
export function withVerdicts(
  relation: string,
  rules: readonly PlannedRule[],
  keysOf = ({ table, query }: CompiledRule["joins"][number]) => `(${query(table.id)})`,
): string {
  const compiled = rules.flatMap((rule) => rule.compiled ?? []);
  const verdicts = compiled.map(({ verdict }) => (verdict ? `,\n  ${verdict.sql} AS ${verdict.name}` : ""));
  return [
    `(SELECT source.*${verdicts.join("")}`,
    `FROM ${relation} AS source`,
    ...compiled
      .flatMap(({ joins }) => joins)
      .map((join) => `LEFT JOIN ${keysOf(join)} AS ${join.name} ON ${join.on}`),
  ]
    .join("\n")
    .concat(")");
}

/** The aggregates that profile the columns and count for some rules, each under its name. */
export const figuresOf = (
  { tables: [table] }: Job,
  rules: readonly PlannedRule[],
  counted?: string,
): string[] => [
  "count(*) AS total",
  ...table.columns.map((column, at) => `${figuresSql(table, column, counted)} AS p${at}`),
  ...resultsOf(rules),
];

export const resultsOf = (rules: readonly PlannedRule[]): string[] =>
  rules.flatMap(({ id, compiled }) => (compiled ? `${compiled.sql} AS ${id}_result` : []));

/** One query for those figures. It gives one row. */
export const scanSql = (job: Job, rules: readonly PlannedRule[], figures = figuresOf(job, rules)): string =>
  withTables(job.tables, `SELECT ${figures.join(",\n  ")}\nFROM ${withVerdicts(job.tables[0].id, rules)}`);

/** The job for a notebook or a scheduler. Comments say which result is which. */
export function scriptOf(job: Job): string {
  const named = (name: string) => quote(name).replace(/[$;'"`\\]/g, "?");
  const legend = [
    ...job.tables[0].columns.map(({ name }, at) => `p${at}: the column ${named(name)}`),
    ...job.rules.map(({ id, rule, compiled }) =>
      compiled ? `${id}_result: the rule ${named(rule.name)}` : `NOT CHECKED: the rule ${named(rule.name)}`,
    ),
  ];
  const statements = [
    ...new Set(job.tables.flatMap((table) => table.statements)),
    [...legend.map((line) => `-- ${line}`), scanSql(job, job.rules)].join("\n"),
  ];
  return statements.map((statement) => `${statement};`).join("\n");
}
