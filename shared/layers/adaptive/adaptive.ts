import { count } from "../../basics/wording.ts";
import type { Detection } from "../../findings/detection.ts";
import { findColumn, requireColumn } from "../../table/lookup.ts";
import { type Context, defineLayer, type Findings } from "../layer.ts";
import { withBands } from "./banding.ts";
import { breachedMetrics } from "./breaches.ts";
import { goneCategories, newCategories } from "./categories.ts";
import { comparable } from "./comparable.ts";
import { changedForms, changedOrder } from "./forms.ts";
import { schemaChanges } from "./schema.ts";
import { AdaptiveSettings } from "./settings.ts";
import { shiftedScales, staleDates, unusualChurn } from "./shifts.ts";

/** A column with at most this many different values. */
const HANDFUL = 12;

export const adaptive = defineLayer({
  name: "adaptive",
  title: "Adaptive",
  about:
    "Compares the file with earlier ones: its rows and columns, how it is written, its missing values and its categories.",
  settings: AdaptiveSettings,
  auto: (context) => compareWithPast(context, AdaptiveSettings.parse({})),
  manual: (context, settings) => compareWithPast(context, withTrueNames(context, settings)),
});

async function compareWithPast(given: Context, settings: AdaptiveSettings): Promise<Findings> {
  const context = {
    ...given,
    past: { ...given.past, runs: given.past.runs.map((run) => comparable(run, given.table)) },
  };
  const { table, past, metrics } = context;
  const changes = schemaChanges(context, settings);
  const measurements = await withBands(context, settings);
  const changed = new Set(changes.flatMap(({ columns }) => columns));
  const categories = table.columns.map((column) =>
    changed.has(column.name) ? undefined : newCategories(context, settings, column),
  );

  const shifts = shiftedScales(context, settings).filter(({ columns }) => !changed.has(columns[0]));
  const newValues = [...shifts, ...categories.flatMap((found) => found?.detection ?? [])];
  const breaches = withoutSymptoms(
    breachedMetrics(context, settings, measurements).filter(({ columns }) => !changed.has(columns[0])),
    new Set(newValues.flatMap(({ columns }) => columns)),
  );
  const causes = [...changes, ...breaches, ...newValues];
  // A column gets one finding, for the likeliest cause.
  const explained = new Set(causes.flatMap(({ columns }) => columns));
  const further = [changedForms, goneCategories, staleDates, unusualChurn]
    .flatMap((detector) => detector(context, settings))
    .filter(({ columns: [name] }) => name === undefined || (!explained.has(name) && explained.add(name)));
  const hasRowBand = measurements.some(
    ({ metric, low, high }) => metric === "rowCount" && (low ?? high) !== undefined,
  );
  const learning = past.runs.length < settings.learning;
  const status = learning
    ? `Learning: ${past.runs.length} of ${count(settings.learning, "run")}.`
    : `Compared with ${count(Math.min(past.runs.length, settings.lookback), "earlier run")}.`;
  return {
    detections: [...causes, ...changedOrder(context, settings), ...further],
    columns: table.columns,
    dimension: hasRowBand ? "volume" : undefined,
    message: past.isKept ? status : "No history is kept, so there is nothing to compare with.",
    metrics: {
      edition: metrics.edition,
      form: metrics.form,
      measurements,
      columns: metrics.columns.map((column, at) => ({ ...column, flagged: categories[at]?.texts })),
    },
  };
}

/**
 * Drops a breach of uniqueness that another finding explains: new categories, a new scale, or a broken delivery that lost one
 * of a few values.
 */
function withoutSymptoms(breaches: Detection[], hasNewValues: ReadonlySet<string>): Detection[] {
  const isBroken = breaches.some(({ importance }) => importance === "high");
  const isSymptom = ({ kind, columns, facts }: Detection) =>
    kind === "uniqueness" &&
    (hasNewValues.has(columns[0]) || (isBroken && (facts?.high ?? Infinity) <= HANDFUL));
  return breaches.filter((breach) => !isSymptom(breach));
}

/** An override may name a column loosely, or one that only earlier runs had. */
function withTrueNames({ table, past }: Context, settings: AdaptiveSettings): AdaptiveSettings {
  const earlier = past.runs.flatMap(({ columns }) => columns);
  const trueName = (name: string, at: number) =>
    (
      findColumn(table.columns, name) ??
      findColumn(earlier, name) ??
      requireColumn(table.columns, name, `adaptive.overrides[${at}].column`)
    ).name;
  const overrides = settings.overrides.map((override, at) => ({
    ...override,
    column: override.column && trueName(override.column, at),
  }));
  return { ...settings, overrides };
}
