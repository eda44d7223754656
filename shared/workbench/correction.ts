import { uniqueItems } from "../basics/lists.ts";
import { knownDeliveries, latestOf, type MemberRun, runsOfDelivery } from "../history/deliveries.ts";
import { readFileName } from "../history/file-name.ts";
import { unreadTables } from "../history/membership.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** A stored delivery, some of whose tables have come again. */
export interface Correction {
  /** Any one of its runs. */
  run: MemberRun;
  /** The runs of the tables that stay as they are. */
  kept: MemberRun[];
}

/** The one delivery whose tables some loose files may replace or complete: that of their date, or else the latest. */
export async function correctionBy(
  { history }: Workspace,
  files: readonly { name: string }[],
): Promise<Correction | undefined> {
  const named = files.map(({ name }) => readFileName(name));
  const [tables, dates] = [
    uniqueItems(named.map(({ dataset }) => dataset)),
    uniqueItems(named.map(({ date }) => date)),
  ];
  const datasets = await history.datasets();
  const isCheckedAlone = tables.some((table) => datasets.includes(table));
  if (tables.length < files.length || dates.length !== 1) return undefined;

  const found: Correction[] = [];
  for (const [name, known] of await knownDeliveries(history)) {
    if (isCheckedAlone && !known.some(({ dataset }) => tables.includes(dataset))) continue;
    const runs = await runsOfDelivery(history, name, dates[0] ?? latestOf(known)[0].date);
    const kept = runs.filter(({ delivery }) => !tables.includes(delivery.table));
    if (kept.length > 0 && areItsFiles(tables, runs)) found.push({ run: runs[0], kept });
  }
  return found.length === 1 ? found[0] : undefined;
}

/** A sheet is no file of its own. A damaged file that stayed away would be forgotten. */
function areItsFiles(tables: readonly string[], runs: readonly MemberRun[]): boolean {
  const { missing, damaged } = runs[0].delivery;
  const asFiles = runs.flatMap(({ file, delivery: { table } }) =>
    readFileName(file).dataset === table ? table : [],
  );
  const expected = [...asFiles, ...missing, ...unreadTables(damaged)];
  return (
    tables.every((table) => expected.includes(table)) &&
    damaged.every(({ name }) => tables.includes(readFileName(name).dataset))
  );
}
