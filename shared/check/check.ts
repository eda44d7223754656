import type { Detection, Flags } from "../findings/detection.ts";
import { type FinalFinding, finalizerOf, splitsOf } from "../findings/finalize.ts";
import { overlapsOf } from "../findings/overlaps.ts";
import { untilOf } from "../history/file-name.ts";
import type { History } from "../history/history.ts";
import { runKey } from "../history/keys.ts";
import type { Belonging } from "../history/membership.ts";
import { indexMetrics } from "../history/metrics.ts";
import { daysFrom } from "../history/naming.ts";
import type { Run, RunSummary } from "../history/run.ts";
import { measureTable } from "../layers/adaptive/measure.ts";
import type { Plan } from "../plan/plan.ts";
import { rulesOf } from "../plan/rules.ts";
import type { Profile } from "../profile/profile.ts";
import { keyOf } from "../profile/structure.ts";
import { summariesOf } from "../profile/summary.ts";
import type { InputFile } from "../read/input.ts";
import { runRules } from "../rules/run.ts";
import type { Review } from "../scoring/review.ts";
import type { OpenTable } from "../store/table-store.ts";
import { findColumn } from "../table/lookup.ts";
import { runLayers } from "./layers.ts";
import { comparedWithPrevious } from "./previous.ts";
import { holdRelationships } from "./relationships.ts";
import { contextOf, type HostServices } from "./services.ts";
import { pastFor, writeUp } from "./write-up.ts";

export interface RunOptions {
  dataset: string;
  /** The day or instant that the data stands for. */
  date: string;
  /** The last day of the period that starts on that date. Left out, the file's name tells. */
  until?: string;
  now: Date;
  /** The key of a run that is being checked again, which keeps its decisions. Left out, the run is a new one. */
  key?: string;
  /** Earlier runs are read from it. Saving the new one is left to the caller. */
  history?: History;
  /** The file to compare with row by row, in place of one that history kept. */
  previous?: InputFile;
  /** The delivery that it came in. The other tables are among the host's `neighbours`. */
  delivery?: Belonging;
  /** A stored run to give its cells again. It is checked under the decisions of its time, so it has the same findings. */
  replaying?: RunSummary;
  /** Hears of the findings as each layer, and then the rules, have ended. */
  onFindings?(findings: FinalFinding[]): void;
}

export interface Checked {
  run: Run;
  review: Review;
  table: Profile;
  /** The cells of each finding, by its id. */
  flags: ReadonlyMap<string, Flags>;
}

export async function check(
  opened: OpenTable,
  plan: Plan,
  options: RunOptions,
  services: HostServices,
): Promise<Checked> {
  const { dataset, date, now, key = runKey(date, now), delivery, replaying, onFindings } = options;
  const { name, table, fingerprint, loadSeconds } = opened;
  const { until = untilOf(name, date) } = options;
  const rules = await rulesOf(plan, services.fileNamed);
  const { comparison, changes, notCompared } = await comparedWithPrevious(opened, plan, options, services);
  const past = {
    ...(await pastFor(plan, rules, options)),
    comparison,
  };

  const finalize = finalizerOf(
    table,
    dataset,
    replaying ? splitsOf(replaying) : (place) => past.review.acceptedMarks(place),
    past.runs.at(-1),
  );
  const finalized: FinalFinding[] = [];
  const report = (detections: readonly Detection[]) => {
    const findings = detections.flatMap(finalize);
    finalized.push(...findings);
    onFindings?.(findings);
  };

  const measured = indexMetrics(measureTable(table, { loadSeconds, days: daysFrom(date, until), changes }));
  const context = {
    ...contextOf(services),
    table,
    fileName: name,
    date,
    until,
    fingerprint,
    past,
    metrics: measured,
  };
  const { layers, metrics, memories } = await runLayers(context, plan, report, services.allowMissingColumns);
  const related = await holdRelationships(table, plan, delivery, services);
  report(related.detections);
  const ruled = await runRules(rules, context);
  // Accepting a rule's finding covers its run alone.
  report(ruled.flatMap(({ detection }) => (detection ? { ...detection, seen: key } : [])));

  await services.progress({ label: "Writing up" });
  const keyColumns =
    plan.key?.map((part) => findColumn(table.columns, part)?.name ?? part) ??
    keyOf(table).map((column) => column.name);
  const summary = {
    key,
    dataset,
    date,
    fingerprint,
    layers: [...layers, ...related.outcomes],
    rules: ruled.map(({ outcome }) => outcome),
    delivery: delivery && {
      ...delivery,
      relationships: related.held,
      unheld: related.unheld,
      dismissed: related.dismissed,
    },
  };
  // In a delivery the other sheets are checked too, so there are none to tell of.
  const read = delivery ? { ...table.read, sheets: undefined } : table.read;
  const origin = plan.key ? ("stated" as const) : ("proposed" as const);
  const detail = {
    source: { name, rows: table.rows, read, skipped: table.skipped },
    columns: summariesOf(table),
    key: keyColumns.length > 0 ? { columns: keyColumns, origin } : undefined,
    changes,
    notCompared,
    overlaps: overlapsOf(finalized, table),
  };
  return {
    ...writeUp({ summary, detail, finalized, metrics, memories }, plan, past, now),
    table,
    flags: new Map(finalized.map(({ finding, flags }) => [finding.id, flags])),
  };
}
