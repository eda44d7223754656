import { messageOf, UserError } from "../basics/errors.ts";
import { Cancelled } from "../basics/progress.ts";
import type { Detection } from "../findings/detection.ts";
import type { Memory, RunMetrics } from "../history/run.ts";
import { Claims } from "../layers/claims.ts";
import { absentKey, brokenKey, isOnlyCopies, learntKeys } from "../layers/dupes/held.ts";
import { LAYERS, type LayerKey } from "../layers/index.ts";
import type { Context, Findings, Layer } from "../layers/layer.ts";
import { sourceDetections } from "../layers/source/source.ts";
import type { Plan } from "../plan/plan.ts";
import type { LayerOutcome } from "../scoring/outcomes.ts";
import { findColumn, requireColumn } from "../table/lookup.ts";
import { adaptiveSettings } from "./write-up.ts";

const MAX_NOTES = 4;

export interface LayerResults {
  layers: LayerOutcome[];
  metrics: RunMetrics;
  memories: Memory[];
}

/** Runs every layer in turn. One that breaks is reported as not run, and leaves the others standing. */
export async function runLayers(
  given: Omit<Context, "claims">,
  plan: Plan,
  report: (detections: Detection[]) => void,
  allowMissingColumns = false,
): Promise<LayerResults> {
  const context = { ...given, claims: new Claims(given.spill) };
  const claim = (detections: Detection[]) =>
    detections.flatMap((detection) => context.claims.claim(detection) ?? []);

  const { byColumn: _, ...measured } = given.metrics;
  const results: LayerResults = {
    layers: [],
    metrics: measured,
    memories: [],
  };
  report(claim(sourceDetections(context)));
  const keys = keyDetections(context, plan, allowMissingColumns);
  report(claim(keys));
  const isNews = ({ kind, columns }: Detection) =>
    kind !== "key" || !keys.some((held) => held.kind === kind && held.columns.join() === columns.join());

  let vague: Detection[] = [];
  for (const key of Object.keys(LAYERS) as LayerKey[]) {
    const mode = modeOf(plan[key]);
    let found: Findings = { detections: [], columns: [], message: "Turned off." };
    let status: LayerOutcome["status"] = mode === "off" ? "off" : "ran";
    try {
      if (mode !== "off") found = await runLayer(key, plan, context, results.layers);
    } catch (error) {
      if (error instanceof Cancelled || (error instanceof UserError && !allowMissingColumns)) throw error;
      [status, found.message] = ["error", `It could not run: ${messageOf(error)}`];
    }
    const {
      detections,
      columns,
      message,
      dimension = LAYERS[key].dimension,
      memories = [],
      metrics = results.metrics,
    } = found;
    results.layers.push({
      layer: key,
      mode,
      status,
      message,
      dimension,
      columns: columns.map(({ name }) => name),
    });
    results.memories.push(...memories);
    results.metrics = metrics;

    // Layers in auto report each cell once. A vague detection is held back until the next layer has run, since
    // that one may name the cause.
    const competes = mode === "auto";
    const inAuto = withFewNotes(detections.filter(isNews)).map((detection) => ({
      ...detection,
      isAuto: true,
    }));
    const reported = competes ? claim(inAuto.filter(({ isVague }) => !isVague)) : detections;
    report([...reported, ...claim(vague)]);
    vague = competes ? inAuto.filter(({ isVague }) => isVague) : [];
  }
  return results;
}

/** Notes are worth a look only while they are few, so each layer keeps those on the most rows. */
function withFewNotes(detections: readonly Detection[]): Detection[] {
  const notes = detections.filter(({ standing }) => standing === "note");
  const surplus = notes.toSorted((a, b) => b.flags.rows.length - a.flags.rows.length).slice(MAX_NOTES);
  return detections.filter((detection) => !surplus.includes(detection));
}

/** A stated key fails the run. One that earlier runs suggest is held to only while duplicates are sought in auto. */
function keyDetections(context: Context, plan: Plan, allowMissingColumns: boolean): Detection[] {
  const { columns } = context.table;
  const names = plan.key ?? [];
  const lacking = allowMissingColumns ? names.find((name) => !findColumn(columns, name)) : undefined;
  if (lacking !== undefined) return [absentKey(context, lacking)];
  const stated = names.map((name) => requireColumn(columns, name, "key"));
  const { learning } = adaptiveSettings(plan);
  const learnt =
    modeOf(plan.dupes) === "auto"
      ? learntKeys(context, learning).filter((column) => stated.length !== 1 || column !== stated[0])
      : [];
  const fatal =
    stated.length > 0 ? brokenKey(context, stated).map((detection) => ({ ...detection, isFatal: true })) : [];
  // Rows that are copies repeat every key, and are one fact.
  const seen = new Set(fatal.map(({ kind, flags }) => kind + flags.rows.join()));
  const isFirst = ({ kind, flags }: Detection) =>
    !seen.has(kind + flags.rows.join()) && Boolean(seen.add(kind + flags.rows.join()));
  return [
    ...fatal,
    ...learnt
      .flatMap((column) => brokenKey(context, [column]))
      .filter((found) => !isOnlyCopies(context, found) && isFirst(found)),
  ];
}

const modeOf = (settings: unknown) =>
  settings === false ? "off" : typeof settings === "object" ? "manual" : "auto";

async function runLayer(
  key: LayerKey,
  plan: Plan,
  context: Context,
  before: readonly LayerOutcome[],
): Promise<Findings> {
  const layer = LAYERS[key] as Layer<unknown>;
  const isAuto = modeOf(plan[key]) === "auto";
  // Auto depends on what the layers before it have claimed; a layer set by hand, only on its settings.
  const inputs = JSON.stringify(isAuto ? before.map(({ mode }) => mode === "auto") : plan[key]);
  // Changing one setting reruns little else.
  const lastFindings = context.table.cache.get(
    context.table,
    "layers",
    () => new Map<LayerKey, { inputs: string; found: Findings }>(),
  );
  const last = lastFindings.get(key);
  if (last?.inputs === inputs) return last.found;

  await context.progress({ label: `Checking ${layer.title.toLowerCase()}` });
  const found = await (isAuto ? layer.auto(context) : layer.manual(context, plan[key]));
  const usesHistory = found.metrics !== undefined || Boolean(found.memories?.length);
  if (!usesHistory) lastFindings.set(key, { inputs, found });
  return found;
}
