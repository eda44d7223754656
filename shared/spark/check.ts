import { messageOf, UserError } from "../basics/errors.ts";
import { hashOf } from "../basics/hash.ts";
import type { Checked, RunOptions } from "../check/check.ts";
import { runLayers } from "../check/layers.ts";
import type { HostServices } from "../check/services.ts";
import { pastFor, writeUp } from "../check/write-up.ts";
import type { Detection } from "../findings/detection.ts";
import { finalizerOf } from "../findings/finalize.ts";
import { untilOf } from "../history/file-name.ts";
import { runKey } from "../history/keys.ts";
import { indexMetrics } from "../history/metrics.ts";
import { LAYERS } from "../layers/index.ts";
import { type Plan, parsePlan } from "../plan/plan.ts";
import { rulesOf } from "../plan/rules.ts";
import type { Profile } from "../profile/profile.ts";
import { type Evaluation, NOT_CHECKED } from "../rules/evaluate.ts";
import { outcomeOf } from "../rules/run.ts";
import { View } from "../rules/view.ts";
import { findingOf, type Judgement, overlapsOfSets } from "./findings.ts";
import { type PlannedRule, prepareJob, scriptOf } from "./job.ts";
import { localTable } from "./local-table.ts";
import { ColumnFigures, metricsOf, summaryOf } from "./profile.ts";
import { scan } from "./scan.ts";
import type { SparkSession, SparkSource } from "./session.ts";

export interface SparkTarget {
  session: SparkSession;
  source: SparkSource;
  /** The source's name in the report. */
  name: string;
}

/** No rows come back, and so no cells are flagged. */
export type CheckedOnSpark = Pick<Checked, "run" | "review">;

export type SparkRunOptions = Pick<RunOptions, "dataset" | "date" | "until" | "now" | "history">;

/** The rows are not here for a stated key to be held against, so it becomes rules. */
function rulesOnSpark(plan: Plan, { fileNamed }: HostServices) {
  const { key = [], relationships = [] } = plan;
  if (relationships.length > 0)
    throw new UserError(
      "Spark checks one table, and so no relationships. Write each as a rule of the type existsIn.",
    );
  const { rules: ofKey = [] } = parsePlan({
    rules: [
      ...key.map((column) => ({ name: `The key has its ${column}`, type: "notNull", columns: [column] })),
      ...(key.length > 0 ? [{ name: "The key is unique", type: "unique", columns: key }] : []),
    ],
  });
  return rulesOf({ ...plan, rules: [...(plan.rules ?? []), ...ofKey] }, fileNamed);
}

/** The statements of a check, and why some rules have none. Only the columns are learnt from Spark. */
export async function sparkScript(
  { session, source, name }: SparkTarget,
  plan: Plan,
  { date, until = untilOf(name, date) }: Pick<SparkRunOptions, "date" | "until">,
  services: HostServices,
): Promise<{ sql: string; errors: { rule: string; message: string }[] }> {
  const job = await prepareJob(session, source, plan, await rulesOnSpark(plan, services), until, services);
  return {
    sql: scriptOf(job),
    errors: job.rules.flatMap(({ rule, error }) => (error ? { rule: rule.name, message: error } : [])),
  };
}

/** `check` for a table that stays in Spark: its rules, its profile and the adaptive layer. */
export async function checkOnSpark(
  { session, source, name }: SparkTarget,
  plan: Plan,
  { dataset, date, until = untilOf(name, date), now, history }: SparkRunOptions,
  services: HostServices,
): Promise<CheckedOnSpark> {
  const rules = await rulesOnSpark(plan, services);
  const past = await pastFor(plan, rules, { dataset, date, history });
  const job = await prepareJob(session, source, plan, rules, until, services);
  const [table] = job.tables;
  const { figures: result, failures } = await scan(session, job);
  const rows = Number(result.total);
  const figures = table.columns.map((_, at) => ColumnFigures.parse(result[`p${at}`]));
  const shape = await localTable(table, [], (at) => figures[at].filled === figures[at].empties);
  const viewOf = (local: Profile, { scripts, aliases }: PlannedRule) =>
    new View(local, { ...job.surroundings, scripts }, aliases);

  const judgements = job.rules.map((planned): Judgement => {
    const [{ rule, id, compiled }, view] = [planned, viewOf(shape, planned)];
    let [evaluation, message]: [Evaluation?, string?] = [undefined, planned.error];
    try {
      if (!message)
        evaluation = compiled?.evaluate(result[`${id}_result`], { past, view, rows }) ?? NOT_CHECKED;
    } catch (error) {
      message = messageOf(error);
    }
    const names = rule.columns.map((column) => view.find(column)?.name ?? column);
    return { ...planned, names, evaluation, outcome: outcomeOf(rule, names, evaluation, message) };
  });
  const examples = await localTable(
    table,
    failures.examples.map(({ cells }) => cells),
  );

  // The rows are not here to be hashed, so no other run counts as having the same cells.
  const key = runKey(date, now);
  const fingerprint = hashOf([name, key]);
  const detections: Detection[] = [];
  const measured = indexMetrics(metricsOf(table.columns, figures, rows));
  const context = {
    ...services,
    engine: services.tables.engine,
    table: shape,
    date,
    until,
    fingerprint,
    past,
    metrics: measured,
  };
  const off = Object.fromEntries(Object.keys(LAYERS).map((layer) => [layer, false]));
  const { layers, metrics } = await runLayers(
    context,
    { ...plan, ...off, key: undefined, adaptive: plan.adaptive },
    (found) =>
      // The local table has no rows, which is a finding only if the source has none either.
      detections.push(...found.filter(({ layer }) => layer === "adaptive" || rows === 0)),
  );

  const finalize = finalizerOf(examples, dataset, (place) => past.review.acceptedMarks(place));
  const ofRules = new Map(
    judgements
      .filter(({ outcome }) => outcome.status !== "passed")
      .map((judgement) => [
        judgement.id,
        findingOf(judgement, { ...failures, rows, view: viewOf(examples, judgement) }, finalize, key),
      ]),
  );
  const finalized = [...detections.flatMap(finalize), ...ofRules.values()];
  const summary = {
    ...{ key, dataset, date, fingerprint },
    layers: layers.map((layer) =>
      layer.layer === "adaptive" ? layer : { ...layer, message: "It does not run on Spark." },
    ),
    rules: judgements.map(({ outcome }) => outcome),
  };
  const detail = {
    source: { name, rows, read: table.read, skipped: [] },
    columns: table.columns.map((column, at) => summaryOf(column, figures[at], rows)),
    overlaps: overlapsOfSets(ofRules, failures.sets),
  };
  return writeUp({ summary, detail, finalized, metrics, memories: [] }, plan, past, now);
}
