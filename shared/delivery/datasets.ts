import { canonicalJson } from "../basics/json.ts";
import { compareTexts } from "../basics/lists.ts";
import { freeName } from "../basics/names.ts";
import type { HostServices } from "../check/services.ts";
import { datasetHolding, knownDeliveries, type MemberRun } from "../history/deliveries.ts";
import { readFileName } from "../history/file-name.ts";
import type { History } from "../history/history.ts";
import type { Plan } from "../plan/plan.ts";
import { type Contents, type DeliveredTable, openTables } from "./contents.ts";
import type { Parcel } from "./parcel.ts";
import { formerSheet } from "./sheets.ts";

export interface Opening {
  history?: History;
  /** `dataset` is the one that the table goes on with, once that is known. */
  planOf(table: string, dataset?: string): Promise<Plan>;
  /** For a table that the delivery has never had. Left out, it starts the one that its name suggests. */
  firstDatasetOf?(table: DeliveredTable): Promise<string>;
}

/** Opens a parcel's tables, each in the dataset that it goes on with, and read as that dataset's plan says. */
export async function openInDatasets(
  parcel: Parcel,
  { history, planOf, firstDatasetOf }: Opening,
  services: HostServices,
): Promise<Contents> {
  const known = (history && (await knownDeliveries(history)).get(parcel.name)) ?? [];
  const names = known.map(({ delivery }) => delivery.table);
  const datasets = new Map<string, string>();
  const plannedAs = (table: string) => planOf(table, datasets.get(table) ?? datasetHolding(known, table));
  const first = await openTables(parcel, names, plannedAs, services);

  const latestFirst = known.toSorted((a, b) => compareTexts(b.key, a.key));
  const isFree = (dataset: string) => ![...datasets.values()].includes(dataset);
  // The very name comes before one that differs in its case.
  const rank = ({ name }: DeliveredTable) => Number(!names.includes(name));
  for (const { name } of first.tables.toSorted((a, b) => rank(a) - rank(b))) {
    const dataset = datasetHolding(known, name);
    if (dataset !== undefined && isFree(dataset)) datasets.set(name, dataset);
  }

  let hasOtherPlans = false;
  for (const table of first.tables.filter(({ name }) => !datasets.has(name))) {
    const vacant = latestFirst.filter(({ dataset }) => isFree(dataset));
    const wanted =
      (history && (await datasetOfRenamedSheet(history, table, vacant, parcel))) ??
      (await firstDatasetOf?.(table)) ??
      table.dataset;
    const dataset = freeName(wanted, (name) => !isFree(name));
    const [opened, own] = [await plannedAs(table.name), await planOf(table.name, dataset)];
    hasOtherPlans ||= canonicalJson(opened) !== canonicalJson(own);
    datasets.set(table.name, dataset);
  }
  const { tables, ...rest } = hasOtherPlans ? await openTables(parcel, names, plannedAs, services) : first;
  return {
    ...rest,
    tables: tables.map((table) => ({ ...table, dataset: datasets.get(table.name) ?? table.dataset })),
  };
}

async function datasetOfRenamedSheet(
  history: History,
  { sheet, file, opened }: DeliveredTable,
  vacant: readonly MemberRun[],
  { files }: Parcel,
): Promise<string | undefined> {
  const { read } = opened.table;
  if (sheet === undefined || read.format === "sqlite") return undefined;
  const isSameWorkbook = (run: MemberRun) =>
    files.length === 1 || readFileName(run.file).dataset === readFileName(file.name).dataset;
  const earlier = [];
  for (const { dataset, key } of vacant.filter(isSameWorkbook))
    for (const { detail } of await history.runs(dataset, [key], ["detail"]))
      if (detail.source.read.sheet !== undefined) earlier.push({ dataset, read: detail.source.read });
  return formerSheet(read, earlier)?.dataset;
}
