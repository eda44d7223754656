import { freeName } from "../basics/names.ts";
import type { HostServices } from "../check/services.ts";
import { type Contents, type DeliveredTable, forEverySheet, openTables } from "../delivery/contents.ts";
import type { Parcel } from "../delivery/parcel.ts";
import { datasetHolding, knownDeliveries } from "../history/deliveries.ts";
import { parsePlan } from "../plan/plan.ts";
import { datasetOfKnownSheet, doubtAbout, freeDatasetName } from "../workspace/placing.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** Opens a parcel's tables, each as the dataset that it goes on with would read it. */
export async function openAsDelivery(
  workspace: Workspace,
  parcel: Parcel,
  { name, areLoose }: { name: string; areLoose?: boolean },
  services: HostServices,
): Promise<Contents> {
  const known = await knownDeliveries(workspace.history);
  const datasets = new Map(known.get(name)?.map(({ dataset, delivery }) => [delivery.table, dataset]));
  const datasetOf = (table: string) => datasets.get(table) ?? datasetHolding(known.get(name) ?? [], table);
  const elsewhere = [...known].flatMap(([other, runs]) =>
    other === name ? [] : runs.map(({ dataset }) => dataset),
  );

  async function planOf(table: string) {
    const dataset = datasetOf(table);
    const plan = dataset === undefined ? parsePlan({}) : await workspace.plan(dataset);
    return forEverySheet(plan);
  }

  /** A table that was checked alone until now carries on with its history. */
  async function firstDatasetOf({ name: table, dataset, sheet, opened }: DeliveredTable): Promise<string> {
    const { read, columns } = opened.table;
    const isOneWorkbook = sheet !== undefined && read.format !== "sqlite" && parcel.files.length === 1;
    if (isOneWorkbook) {
      const members = [...datasets.values()];
      const series = name === parcel.name ? name : undefined;
      return (
        (await datasetOfKnownSheet(workspace, { series, members }, read)) ??
        freeDatasetName(workspace, dataset)
      );
    }
    const cameAlone =
      areLoose && !elsewhere.includes(table) && (await workspace.history.runKeys(table)).length > 0;
    return cameAlone && !(await doubtAbout(workspace, table, columns)) ? table : dataset;
  }

  const named = { ...parcel, name };
  const { tables } = await openTables(named, planOf, services);
  const taken = tables.flatMap((table) => datasets.get(table.name) ?? []);
  for (const table of tables.filter((table) => !datasets.has(table.name))) {
    const dataset = freeName(datasetOf(table.name) ?? (await firstDatasetOf(table)), (candidate) =>
      taken.includes(candidate),
    );
    datasets.set(table.name, dataset);
    taken.push(dataset);
  }
  // Only a table whose dataset has a reading of its own is read again.
  const contents = await openTables(named, planOf, services);
  return {
    ...contents,
    tables: contents.tables.map((table) => ({
      ...table,
      dataset: datasets.get(table.name) ?? table.dataset,
    })),
  };
}
