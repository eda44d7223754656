import { UserError } from "../basics/errors.ts";
import { sum } from "../basics/lists.ts";
import { quote, quoteAll } from "../basics/wording.ts";
import { type Checked, check, type RunOptions } from "../check/check.ts";
import { type Report, reportOf } from "../check/report.ts";
import type { HostServices } from "../check/services.ts";
import { readFileName } from "../history/file-name.ts";
import type { History } from "../history/history.ts";
import { dateKey } from "../history/keys.ts";
import type { Plan } from "../plan/plan.ts";
import { type DeliveredTable, datasetOfTable, type LeftOut, openTables, type Parcel } from "./contents.ts";
import type { Relationship } from "./plan.ts";
import { type HeldRelationship, holdRelationships } from "./relationships.ts";

/** Keeps a table's name apart from every path, as no path holds this character. */
const SIBLING = "\0";

export interface Delivery {
  dataset: string;
  date: string;
  passed: boolean;
  score: number;
  tables: (DeliveredTable & { checked: Checked; report: Report })[];
  skipped: LeftOut[];
  damaged: LeftOut[];
  /** The tables that the last delivery had or a relationship needs, and this one lacks. */
  missing: string[];
  relationships: HeldRelationship[];
}

export interface DeliveryOptions extends Pick<RunOptions, "date" | "until" | "now" | "history"> {
  planOf(table: string): Promise<Plan>;
  /** The tables that the plan has settings for. */
  planned: readonly string[];
  relationships: readonly Relationship[];
  /** Checks this table alone. The others serve as its parents and references. */
  only?: string;
}

export async function checkDelivery(
  parcel: Parcel,
  options: DeliveryOptions,
  services: HostServices,
): Promise<Delivery> {
  const { planOf, planned, relationships: stated, only, ...run } = options;
  const { tables, skipped, damaged } = await openTables(parcel, planOf, services);
  const names = tables.map(({ name }) => name);
  if (tables.length === 0) throw new UserError(damaged[0]?.reason ?? `${quote(parcel.name)} holds no table.`);
  const unread = damaged.flatMap(({ name }) => [name, readFileName(name).dataset]);
  const before = run.history ? await lastTables(run.history, parcel.name, run.date) : [];
  const gone = before.filter((name) => !names.includes(name));
  // A table that is missing or damaged fails the delivery anyway, so what the plan says of it can wait.
  const excused = only === undefined ? [...gone, ...unread] : [];
  const named = [only ?? [], planned, stated.flatMap(({ from, to }) => [from.table, to.table])].flat();
  const unknown = named.find((name) => !names.includes(name) && !excused.includes(name));
  if (unknown !== undefined)
    throw new UserError(`There is no table ${quote(unknown)}. The delivery has ${quoteAll(names)}.`);

  const { relationships, detections, absent } = holdRelationships(tables, stated);
  const missing = [...new Set([...gone, ...absent])].filter((name) => !unread.includes(name));
  const references = Object.fromEntries(
    tables.map(({ name, plan }) => [name, { file: SIBLING + name, read: plan.read }]),
  );
  const fileNamed = async (path: string) =>
    tables.find(({ name }) => SIBLING + name === path)?.file ?? services.fileNamed(path);
  const results: Delivery["tables"] = [];
  for (const table of tables.filter(({ name }) => name === (only ?? name))) {
    const { name, dataset, plan, opened } = table;
    const checked = await check(
      opened,
      { ...plan, references: { ...plan.references, ...references } },
      { ...run, dataset, related: detections.get(name) },
      { ...services, fileNamed },
    );
    const previous = await run.history?.latest(dataset, checked.run.summary.key);
    results.push({ ...table, checked, report: reportOf(checked.run, checked.review, { previous }) });
  }
  return {
    dataset: parcel.name,
    date: run.date,
    passed: results.every(({ report }) => report.passed) && damaged.length + missing.length === 0,
    score: Math.round(sum(results.map(({ report }) => report.score)) / results.length),
    tables: results,
    skipped,
    damaged,
    missing,
    relationships,
  };
}

/** The tables of the latest delivery before a date. */
async function lastTables(history: History, delivery: string, date: string): Promise<string[]> {
  const runs: { table: string; date: string }[] = [];
  for (const dataset of await history.datasets()) {
    const table = dataset.slice(delivery.length + 2, -1);
    const latest =
      dataset === datasetOfTable(delivery, table) && (await history.latest(dataset, dateKey(date)));
    if (latest) runs.push({ table, date: latest.date });
  }
  const last = runs
    .map((run) => run.date)
    .sort()
    .at(-1);
  return runs.filter((run) => run.date === last).map(({ table }) => table);
}
