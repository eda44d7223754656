import type { Engine } from "../engine/engine.ts";
import type { ScriptHost } from "../expression/scripts.ts";
import type { Flags } from "../findings/detection.ts";
import { finalizeFindings } from "../findings/finalize.ts";
import { overlapsOf } from "../findings/overlaps.ts";
import type { History } from "../history/history.ts";
import { runKey } from "../history/keys.ts";
import { NO_PAST, pastOf } from "../history/past.ts";
import type { Run } from "../history/run.ts";
import { measureTable } from "../layers/adaptive/measure.ts";
import { AdaptiveSettings } from "../layers/adaptive/settings.ts";
import { type Plan, weighingOf } from "../plan/plan.ts";
import { type FileResolver, rulesOf } from "../plan/rules.ts";
import { type Profile, profileTable, typeTable } from "../profile/profile.ts";
import { summarize } from "../profile/summary.ts";
import type { InputFile } from "../read/input.ts";
import { readTable } from "../read/read.ts";
import type { ReadOptions } from "../read/table.ts";
import { runRules } from "../rules/run.ts";
import type { Review } from "../scoring/review.ts";
import { fingerprintOf } from "../table/fingerprint.ts";
import { findColumn } from "../table/lookup.ts";
import type { RemoteColumnWorker } from "./column-worker.ts";
import { runLayers } from "./layers.ts";
import { referencesOf } from "./references.ts";

/** What a host provides to the core. */
export interface HostServices extends Pick<ReadOptions, "parquetDecoder" | "spill">, ScriptHost {
  engine: Engine;
  fileNamed: FileResolver;
  /** Runs a ColumnWorker on another thread. */
  startColumnWorker?(): RemoteColumnWorker;
  /**
   * For a plan that is kept from file to file. A column that it names and this file lacks then stops only
   * the layer that needs it, where otherwise it is a mistake in the plan.
   */
  allowMissingColumns?: boolean;
}

/** A file that has been read and profiled. It can be checked again and again, as long as it is read the same way. */
export interface Opened {
  name: string;
  table: Profile;
  fingerprint: string;
  loadSeconds: number;
}

export interface RunOptions {
  dataset: string;
  /** The day or instant that the data stands for. */
  date: string;
  now: Date;
  /** The key of a run that is being checked again, which keeps its decisions. Left out, the run is a new one. */
  key?: string;
  /** Earlier runs are read from it. Saving the new one is left to the caller. */
  history?: History;
}

export interface Checked {
  run: Run;
  review: Review;
  table: Profile;
  /** The cells of each finding, by its id. */
  flags: ReadonlyMap<string, Flags>;
}

/** A smaller file is done before a second thread would be of use. */
const MIN_BYTES_TO_SHARE = 2 ** 24;

export async function open(file: InputFile, plan: Plan, services: HostServices): Promise<Opened> {
  const columnWorker = (file.size ?? 0) >= MIN_BYTES_TO_SHARE ? services.startColumnWorker?.() : undefined;
  try {
    return await readAndProfile(file, plan, { ...services, columnWorker });
  } finally {
    columnWorker?.terminate();
  }
}

async function readAndProfile(
  file: InputFile,
  plan: Plan,
  services: HostServices & { columnWorker?: RemoteColumnWorker },
): Promise<Opened> {
  const started = performance.now();
  const read = await readTable(file, { ...services, settings: plan.read ?? {} });
  const loadSeconds = (performance.now() - started) / 1000;
  // A column that a rule demands of the file is that rule's to miss.
  const demanded = plan.rules?.flatMap(({ schema }) => Object.keys(schema ?? {})) ?? [];
  const named = Object.entries(plan.columns ?? {}).filter(
    ([name]) => findColumn(read.columns, name) || !(services.allowMissingColumns || demanded.includes(name)),
  );
  const typed = await typeTable(read, { ...plan, columns: Object.fromEntries(named) }, services);
  const table = profileTable(typed);
  return { name: file.name, table, fingerprint: fingerprintOf(table.columns), loadSeconds };
}

export async function check(
  opened: Opened,
  plan: Plan,
  { dataset, date, now, history, key = runKey(date, now) }: RunOptions,
  services: HostServices,
): Promise<Checked> {
  const { name, table, fingerprint, loadSeconds } = opened;
  const { lookback, learning } =
    typeof plan.adaptive === "object" ? plan.adaptive : AdaptiveSettings.parse({});
  const rules = await rulesOf(plan, services.fileNamed);
  const minRuns = Math.max(2 * lookback, learning, ...rules.map(({ rule }) => Number(rule.window ?? 0)));
  const past = history ? await pastOf(history, dataset, date, minRuns) : NO_PAST;

  const context = { ...services, table, date, fingerprint, past, metrics: measureTable(table, loadSeconds) };
  const { detections, layers, metrics, memories } = await runLayers(
    context,
    plan,
    services.allowMissingColumns,
  );
  const ruled = await runRules(rules, { ...context, reference: referencesOf(plan, services) });
  // Accepting a rule's finding covers its run alone.
  const broken = ruled.flatMap(({ detection }) => (detection ? { ...detection, seen: key } : []));
  await services.progress({ label: "Writing up" });
  const finalized = finalizeFindings([...detections, ...broken], table, dataset, (problem) =>
    past.review.acceptedMarks(problem),
  );

  const run: Run = {
    summary: {
      key,
      dataset,
      date,
      checkedAt: now.toISOString(),
      file: name,
      fingerprint,
      rows: table.rows,
      weighing: weighingOf(plan, table.columns),
      findings: finalized.map(({ finding }) => finding),
      layers,
      rules: ruled.map(({ outcome }) => outcome),
    },
    detail: {
      source: { name, rows: table.rows, read: table.read, skipped: table.skipped },
      columns: table.columns.map(summarize),
      adaptive:
        plan.adaptive === false
          ? undefined
          : { runs: Math.min(past.runs.length, Math.max(lookback, learning)), learning },
      untranslated: plan.untranslated,
      illustrations: finalized.map(({ illustration }) => illustration),
      overlaps: overlapsOf(finalized, table),
    },
    metrics,
    memories,
  };
  return {
    run,
    review: past.review,
    table,
    flags: new Map(finalized.map(({ finding, flags }) => [finding.id, flags])),
  };
}
