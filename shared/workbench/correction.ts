import { uniqueItems } from "../basics/lists.ts";
import { tableOfFile } from "../delivery/table-files.ts";
import { knownDeliveries, latestOf, type MemberRun, runsOfDelivery } from "../history/deliveries.ts";
import { readFileName } from "../history/file-name.ts";
import { unreadTables } from "../history/membership.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** A stored delivery, some of whose tables have come again. */
export interface Correction {
  /** Any one of its runs. */
  run: MemberRun;
  /** The tables that have come again. */
  tables: string[];
  /** The runs of the tables that stay as they are. */
  kept: MemberRun[];
}

/** The one delivery whose tables some loose files may replace or complete: that of their date, or else the latest. */
export async function correctionBy(
  { history }: Workspace,
  files: readonly { name: string }[],
): Promise<Correction | undefined> {
  const dates = uniqueItems(files.map(({ name }) => readFileName(name).date));
  if (dates.length !== 1) return undefined;
  const datasets = await history.datasets();

  const found: Correction[] = [];
  for (const [name, known] of await knownDeliveries(history)) {
    const tables = uniqueItems(files.map((file) => tableOf(file.name, known)));
    const isCheckedAlone =
      tables.some((table) => datasets.includes(table)) &&
      !known.some(({ dataset }) => tables.includes(dataset));
    if (tables.length < files.length || isCheckedAlone) continue;
    const runs = await runsOfDelivery(history, name, dates[0] ?? latestOf(known)[0].date);
    const kept = runs.filter(({ delivery }) => !tables.includes(delivery.table));
    if (kept.length > 0 && areItsFiles(tables, runs)) found.push({ run: runs[0], tables, kept });
  }
  return found.length === 1 ? found[0] : undefined;
}

const tableOf = (file: string, runs: readonly MemberRun[]): string =>
  tableOfFile(
    file,
    runs.map(({ delivery }) => delivery.table),
  );

/** A sheet is no file of its own. A damaged file that stayed away would be forgotten. */
function areItsFiles(tables: readonly string[], runs: readonly MemberRun[]): boolean {
  const { missing, damaged } = runs[0].delivery;
  const asFiles = runs.flatMap(({ file, delivery: { table } }) =>
    tableOf(file, runs) === table ? table : [],
  );
  const expected = [...asFiles, ...missing, ...unreadTables(damaged)];
  return (
    tables.every((table) => expected.includes(table)) &&
    damaged.every((file) => unreadTables([file]).some((table) => tables.includes(table)))
  );
}
