import { groupBy, maxBy, uniqueItems } from "../basics/lists.ts";
import { freeName } from "../basics/names.ts";
import type { Parcel } from "../delivery/parcel.ts";
import { withTableNames } from "../delivery/table-files.ts";
import { knownDeliveries } from "../history/deliveries.ts";
import { readFileName, UNNAMED } from "../history/file-name.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** The share of the names of either that both must have. */
const ALIKE = 0.5;

/** Whether some tables are a delivery, and which. The answer is its name, or null for separate datasets. */
export interface DeliveryQuestion {
  tables: string[];
  /** A name that no delivery has. */
  name: string;
  /** The deliveries that they may be the next of, likest first. Without any, they came loose and may be separate datasets. */
  known: string[];
  /** They may be corrections of the one known delivery: its date, and those of its other files that are not open. */
  corrected?: { date: string; closed: string[] };
}

export const seriesNames = (files: readonly { name: string }[]): string[] =>
  uniqueItems(files.map(({ name }) => readFileName(name).dataset));

/** More than `seriesNames` where undated files are numbered, as `part_1` and `part_2` are. */
export const tablesOfFiles = (files: readonly { name: string }[]): string[] =>
  uniqueItems(withTableNames(files).map(([, table]) => table));

function likeness(a: readonly string[], b: readonly string[]): number {
  const shared = a.filter((name) => b.includes(name)).length;
  return shared / (a.length + b.length - shared);
}

async function deliveriesIn({ history }: Workspace, tables: readonly string[]) {
  return [...(await knownDeliveries(history))].map(([name, runs]) => {
    const members = runs.map(({ delivery }) => delivery);
    const had = members.map(({ table }) => table);
    return { name, parcels: [name, ...members.map(({ parcel }) => parcel)], likeness: likeness(tables, had) };
  });
}

const namesOfAlike = (deliveries: readonly { name: string; likeness: number }[]): string[] =>
  deliveries
    .filter((one) => one.likeness >= ALIKE)
    .sort((a, b) => b.likeness - a.likeness)
    .map(({ name }) => name);

export const isKnownParcel = async (workspace: Workspace, parcel: string): Promise<boolean> =>
  (await deliveriesIn(workspace, [])).some(({ parcels }) => parcels.includes(parcel));

/** What the user said of such loose files before, or else the question to ask. */
export async function deliveryOfLoose(
  workspace: Workspace,
  files: readonly { name: string }[],
): Promise<string | null | DeliveryQuestion> {
  const [series, tables] = [seriesNames(files), tablesOfFiles(files)];
  if (tables.length < 2) return null;
  const deliveries = await deliveriesIn(workspace, tables);
  const apart = (await workspace.apart.all()).map((answer) => ({
    name: null,
    likeness: likeness(series, answer.series),
  }));
  const likest = maxBy<{ name: string | null; likeness: number }>(
    [...deliveries, ...apart],
    (one) => one.likeness,
  );
  // Two senders may have the same tables.
  const known = namesOfAlike(deliveries);
  if (likest && likest.likeness >= ALIKE && (likest.name === null || known.length === 1)) return likest.name;
  // Numbered files are a series, unless they have come as the parts of a delivery before.
  if (series.length === 1 && known.length === 0) return null;
  const name = freeName(commonStart(series) || "Delivery", (taken) =>
    deliveries.some((one) => one.name === taken),
  );
  return { tables, name, known };
}

/** The delivery that a folder, archive, workbook or database goes on with or starts, or else the question to ask. */
export async function deliveryOfParcel(
  workspace: Workspace,
  parcel: string,
  tables: string[],
): Promise<string | DeliveryQuestion> {
  const deliveries = await deliveriesIn(workspace, tables);
  const namesake = maxBy(
    deliveries.filter(({ parcels }) => parcels.includes(parcel)),
    (one) => one.likeness,
  );
  // Folders that are named only by their dates may be anybody's.
  if (namesake && (parcel === UNNAMED ? namesake.likeness >= ALIKE : namesake.likeness > 0))
    return namesake.name;
  const known = namesake ? [namesake.name] : namesOfAlike(deliveries);
  if (known.length === 0) return parcel;
  const name = freeName(parcel, (taken) => deliveries.some((one) => one.name === taken));
  return { tables, name, known };
}

/** The question to ask again if the name that the user gave to loose files is that of a delivery already. */
export async function doubtAboutName(
  workspace: Workspace,
  asked: DeliveryQuestion,
  answer: string,
): Promise<DeliveryQuestion | undefined> {
  const known = await knownDeliveries(workspace.history);
  if (!known.has(answer) || asked.known.includes(answer)) return undefined;
  return { ...asked, name: freeName(answer, (taken) => known.has(taken)), known: [answer] };
}

/** The whole words that all the names begin with. */
function commonStart(names: readonly string[]): string {
  const words = names[0].split(/(?=[-_ .])/);
  const shared = words.findIndex(
    (_, at) => !names.every((name) => name.split(/(?=[-_ .])/)[at] === words[at]),
  );
  return words.slice(0, shared).join("");
}

/** Files that hold the same tables on several dates are a delivery for each date. A file of none of those dates belongs to them all. */
export function byDate<File extends { name: string }>(parcel: Parcel<File>): Parcel<File>[] {
  const dated = parcel.files.map(({ name }) => readFileName(name)).filter(({ date }) => date !== undefined);
  const repeated = [...groupBy(dated, ({ dataset }) => dataset).values()].filter((files) => files.length > 1);
  const dates = uniqueItems(repeated.flat().map(({ date }) => date));
  if (dates.length === 0) return [parcel];
  const ofDate = groupBy(parcel.files, ({ name }) => dates.find((date) => date === readFileName(name).date));
  return dates.map((date) => ({
    ...parcel,
    date,
    files: [...(ofDate.get(date) ?? []), ...(ofDate.get(undefined) ?? [])],
  }));
}
