import * as z from "zod";
import { STORED_ROW } from "../findings/evidence.ts";
import { EXAMPLES, type Failures, Found, failuresOf, PLACE_BITS } from "./failures.ts";
import { figuresOf, type Job, type PlannedRule, resultsOf, scanSql, withVerdicts } from "./job.ts";
import { type Row, type SparkSession, StatementError } from "./session.ts";
import { when } from "./sql.ts";
import { textOf, withTables } from "./table.ts";

const LABEL = "Checking on Spark";

const TUNING = [
  // Past this many groups, 128 by default, Spark sorts all of a partition's rows.
  "SET spark.sql.objectHashAggregate.sortBased.fallbackThreshold=2048",
  // The JVM compiles no longer method, and Spark would put all the verdicts into one.
  "SET spark.sql.codegen.hugeMethodLimit=8000",
  // This takes time and memory exponential in the number of rules, and finds nothing in a query that reads every row.
  "SET spark.sql.constraintPropagation.enabled=false",
  // Or a few cached keys would lie in 200 partitions.
  "SET spark.sql.optimizer.canChangeCachedPlanOutputPartitioning=true",
];

const Whole = z.object({ figures: z.record(z.string(), z.unknown()) });

interface Scanned {
  /** Under the names of `figuresOf`. */
  figures: Row;
  failures: Failures;
}

/**
 * Runs the shared scan. If that fails while the profile alone does not, the rules are tried by halves, and one that
 * fails alone is put in error.
 */
export async function scan(session: SparkSession, job: Job): Promise<Scanned> {
  const due = () => job.rules.filter(({ compiled, error }) => compiled && !error);
  const refused = (error: unknown) => {
    if (error instanceof StatementError) return error;
    throw error;
  };
  async function blame(rules: PlannedRule[], failure: StatementError): Promise<void> {
    if (rules.length === 1) rules[0].error = failure.message;
    else
      for (const half of [rules.slice(0, rules.length >> 1), rules.slice(rules.length >> 1)])
        await session
          .query(LABEL, scanSql(job, half, ["count(*) AS total", ...resultsOf(half)]))
          .catch((error) => blame(half, refused(error)));
  }
  return scanOnce(session, job, due()).catch(async (error) => {
    if (due().length === 0) throw error;
    const failure = refused(error);
    await session.query(LABEL, scanSql(job, []));
    await blame(due(), failure);
    return scanOnce(session, job, due());
  });
}

async function scanOnce(session: SparkSession, job: Job, rules: readonly PlannedRule[]): Promise<Scanned> {
  const hasVerdicts = rules.some(({ compiled }) => compiled?.verdict);
  const before = [...TUNING, "CLEAR CACHE", ...cachedKeys(rules)];
  const rows = hasVerdicts ? await session.query(LABEL, groupedSql(job, rules), before) : [];
  const whole = rows.find((row) => "figures" in row);
  const found = z.array(Found).parse(rows.filter((row) => row !== whole));
  return {
    // A table without rows has no groups either.
    figures: whole ? Whole.parse(whole).figures : (await session.query(LABEL, scanSql(job, rules)))[0],
    failures: await failuresOf(session, job.tables[0], found),
  };
}

/** Once Spark knows that the keys are few, it sends them to the rows. Otherwise it would shuffle the whole table. */
const cachedKeys = (rules: readonly PlannedRule[]): string[] =>
  rules
    .flatMap(({ compiled }) => compiled?.joins ?? [])
    .flatMap(({ name, table, query }) => [
      // Spark would not know a query with a WITH clause again, and would pass its cache by.
      `CREATE OR REPLACE TEMPORARY VIEW assay_${name} AS ${query(table.definition)}`,
      `CACHE TABLE assay_${name}`,
    ]);

/**
 * The figures, examples and overlaps in one scan. All rows make one group, which gives the figures. A row that breaks a
 * rule is also copied to one of a few groups for just that set of rules, and each of those gives its first row.
 */
function groupedSql(job: Job, rules: readonly PlannedRule[]): string {
  const [table] = job.tables;
  const ids = rules.filter(({ compiled }) => compiled?.verdict).map(({ id }) => id);
  const numbered = `(SELECT *, monotonically_increasing_id() AS id FROM ${table.id})`;
  // One character more than is kept shows that a cell was cut.
  const cells = table.columns.map((column) => `left(${textOf(column)}, ${STORED_ROW.cellLength + 1})`);
  const example = `named_struct('part', shiftright(id, ${PLACE_BITS}), 'place', id % ${2 ** PLACE_BITS}, 'cells', array(${cells.join(", ")}))`;
  const broken = `concat_ws(' ', ${ids.map((id) => when(`NOT ${id}`, `'${id}'`)).join(", ")})`;
  const judged = `SELECT *, ${broken} AS breaks FROM ${withVerdicts(numbered, rules, ({ name }) => `assay_${name}`)}`;
  const copied = `SELECT *, broken <> '' AS is_copy, ${when("broken <> ''", `id % ${EXAMPLES}`)} AS slot
FROM (${judged}) LATERAL VIEW explode(if(breaks = '', array(''), array('', breaks))) AS broken`;
  const groups = `SELECT split(nullif(broken, ''), ' ') AS rules, count(*) AS size,
  min_by(${when("is_copy", example)}, ${when("is_copy", "id")}) AS example,
  ${when("broken = ''", `struct(${figuresOf(job, rules, "NOT is_copy").join(",\n  ")})`)} AS figures
FROM (${copied}) GROUP BY broken, slot`;
  return withTables(
    job.tables,
    `SELECT figures, rule, rules, if(first_rule = 0, size, 0) AS size, ${when(`nth <= ${EXAMPLES}`, "example")} AS example
FROM (SELECT *, row_number() OVER (PARTITION BY rule ORDER BY example.part, example.place) AS nth
FROM (${groups}) LATERAL VIEW OUTER posexplode(rules) AS first_rule, rule)
WHERE first_rule = 0 OR nth <= ${EXAMPLES}`,
  );
}
