import { indexMetrics } from "../history/metrics.ts";
import { NO_PAST } from "../history/past.ts";
import { Claims } from "../layers/claims.ts";
import type { Plan } from "../plan/plan.ts";
import type { Rule, WrittenRule } from "../rules/rule.ts";
import { inferRules } from "../rules/suggest/suggest.ts";
import type { OpenTable } from "../store/table-store.ts";
import { findColumn } from "../table/lookup.ts";
import { runLayers } from "./layers.ts";
import { contextOf, type HostServices } from "./services.ts";

/** The layers that judge a cell by its own column, and so tell which cells not to learn from. */
const FINDING_BAD_CELLS: Plan = { patterns: false, dupes: false, adaptive: false };

/** The rules that a file suggests, less those that the plan has already. */
export async function suggestRules(
  { table, fingerprint }: OpenTable,
  plan: Plan,
  date: string,
  services: HostServices,
): Promise<WrittenRule[]> {
  const context = {
    ...contextOf(services),
    table,
    date,
    until: date,
    fingerprint,
    past: NO_PAST,
    metrics: indexMetrics({ columns: [], measurements: [] }),
  };
  const claims = new Claims(services.spill);
  await runLayers(context, FINDING_BAD_CELLS, (detections) => {
    for (const detection of detections) claims.claim(detection);
  });
  const inPlan = (plan.rules ?? []).map((rule) => ({
    ...rule,
    columns: rule.columns.map((name) => findColumn(table.columns, name)?.name ?? name),
  }));
  const isKnown = (rule: WrittenRule) =>
    inPlan.some((planned) => planned.name === rule.name || covers(planned, rule));
  return inferRules(table, claims, date).filter((rule) => !isKnown(rule));
}

/** A rule of the same type on the same columns. Only `notNull` on several also speaks for each one of them. */
function covers(planned: Rule, { type, columns = [] }: WrittenRule): boolean {
  if (planned.type !== type) return false;
  if (type === "notNull") return planned.columns.includes(columns[0]);
  return JSON.stringify(planned.columns) === JSON.stringify(columns);
}
