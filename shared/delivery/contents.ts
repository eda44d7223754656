import { UserError } from "../basics/errors.ts";
import { quote } from "../basics/wording.ts";
import { type HostServices, open } from "../check/services.ts";
import { readFileName } from "../history/file-name.ts";
import { datasetOfSheet } from "../history/naming.ts";
import type { Plan } from "../plan/plan.ts";
import type { InputFile } from "../read/input.ts";
import type { OpenTable } from "../store/table-store.ts";

const TABLE_FILE = /\.(?:csv|tsv|tab|psv|txt|dat|xls[xmb]?|ods|parquet|jsonl?|ndjson|gz|zip|db|sqlite3?)$/i;
/** Hidden files, Office's lock files, and what senders add beside the data. */
const EXTRA = /(?:^|\/)(?:__MACOSX\/|\.(?![./])|~\$|(?:read_?me|licen[cs]e)[^/]*$)/i;

export interface LeftOut {
  name: string;
  reason: string;
}

/** What was sent together. */
export interface Parcel {
  name: string;
  files: InputFile[];
  skipped: LeftOut[];
}

export interface DeliveredTable {
  name: string;
  /** The series that its runs belong to. */
  dataset: string;
  file: InputFile;
  plan: Plan;
  opened: OpenTable;
}

/** Why a file in a folder or an archive is not read, if it is not. */
export const whySkipped = (path: string): string | undefined =>
  TABLE_FILE.test(path) && !EXTRA.test(path) ? undefined : "It is not a table.";

export const datasetOfTable = (delivery: string, table: string): string => `${delivery} (${table})`;

/** Opens each file, and each sheet of a workbook or table of a database. One that cannot be read does not stop the others. */
export async function openTables(
  parcel: Parcel,
  planOf: (table: string) => Promise<Plan>,
  services: HostServices,
) {
  const [tables, skipped, damaged]: [DeliveredTable[], LeftOut[], LeftOut[]] = [[], [...parcel.skipped], []];
  async function attempt(name: string, file: InputFile, plan: Plan) {
    try {
      return await open(file, plan, { ...services, allowMissingColumns: true });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const isBlankSheet = plan.read?.sheet !== undefined && /\bempty\b/.test(error.message);
      (isBlankSheet ? skipped : damaged).push({ name, reason: error.message });
    }
  }

  for (const file of parcel.files) {
    const fileTable = readFileName(file.name).dataset;
    const filePlan = await planOf(fileTable);
    const first = await attempt(file.name, file, filePlan);
    if (!first) continue;
    const { sheets = [], format } = first.table.read;
    const hasSheets = (sheets.length > 1 || format === "sqlite") && filePlan.read?.sheet === undefined;
    for (const name of hasSheets ? sheets : [fileTable]) {
      const own = hasSheets ? await planOf(name) : filePlan;
      const plan = hasSheets ? { ...own, read: { ...own.read, sheet: name } } : own;
      const opened = hasSheets ? await attempt(name, file, plan) : first;
      if (!opened) continue;
      if (tables.some((other) => other.name === name))
        throw new UserError(`Two tables are called ${quote(name)}. Rename one, or check them apart.`);
      // A workbook's sheets go on with the history that they had when they were checked one by one.
      const isOneWorkbook = hasSheets && format !== "sqlite" && parcel.files.length === 1;
      const dataset = isOneWorkbook
        ? datasetOfSheet(parcel.name, opened.table.read)
        : datasetOfTable(parcel.name, name);
      tables.push({ name, dataset, file, plan, opened });
    }
  }
  return { tables, skipped, damaged };
}
