import type { HostServices } from "../check/services.ts";
import { type Contents, type DeliveredTable, forEverySheet } from "../delivery/contents.ts";
import { openInDatasets } from "../delivery/datasets.ts";
import type { Parcel } from "../delivery/parcel.ts";
import { knownDeliveries } from "../history/deliveries.ts";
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
  const elsewhere = [...known].flatMap(([other, runs]) =>
    other === name ? [] : runs.map(({ dataset }) => dataset),
  );

  const planOf = async (_: string, dataset?: string) =>
    forEverySheet(dataset === undefined ? parsePlan({}) : await workspace.plan(dataset));

  /** A table that was checked alone until now carries on with its history. */
  async function firstDatasetOf({ name: table, dataset, sheet, opened }: DeliveredTable): Promise<string> {
    const { read, columns } = opened.table;
    const isOneWorkbook = sheet !== undefined && read.format !== "sqlite" && parcel.files.length === 1;
    if (isOneWorkbook) {
      const alone = name === parcel.name ? await datasetOfKnownSheet(workspace, name, read) : undefined;
      return alone ?? freeDatasetName(workspace, dataset);
    }
    const cameAlone =
      areLoose && !elsewhere.includes(table) && (await workspace.history.runKeys(table)).length > 0;
    return cameAlone && !(await doubtAbout(workspace, table, columns)) ? table : dataset;
  }

  return openInDatasets(
    { ...parcel, name },
    { history: workspace.history, planOf, firstDatasetOf },
    services,
  );
}
