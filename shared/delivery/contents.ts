import { UserError } from "../basics/errors.ts";
import { quote } from "../basics/wording.ts";
import { type HostServices, open } from "../check/services.ts";
import type { LeftOut } from "../history/membership.ts";
import { datasetOfSheet } from "../history/naming.ts";
import type { Plan } from "../plan/plan.ts";
import type { Profile } from "../profile/profile.ts";
import type { InputFile } from "../read/input.ts";
import { EmptySheet } from "../read/table.ts";
import type { OpenTable } from "../store/table-store.ts";
import { cellAt } from "../table/column.ts";
import type { Parcel } from "./parcel.ts";
import { latestVersions, withTableNames } from "./table-files.ts";

const LONGEST_NOTE = 20;
const SENTENCE = /(?:\S+\s+){4}\S/;

export interface DeliveredTable {
  name: string;
  /** The series that its runs belong to. */
  dataset: string;
  file: InputFile;
  /** Its sheet or SQL table, if the file has several. */
  sheet?: string;
  plan: Plan;
  opened: OpenTable;
}

export interface Contents {
  tables: DeliveredTable[];
  skipped: LeftOut[];
  damaged: LeftOut[];
}

const datasetOfTable = (delivery: string, table: string): string => `${delivery} (${table})`;

/** A dataset's plan for use in a delivery, where every sheet is read, whichever one the dataset stood for. */
export const forEverySheet = (plan: Plan): Plan => ({ ...plan, read: { ...plan.read, sheet: undefined } });

/**
 * Opens each file, and each sheet of a workbook or table of a database. One that cannot be read does not stop the
 * others. `known` are the tables that the delivery has had.
 */
export async function openTables(
  parcel: Parcel,
  known: readonly string[],
  planOf: (table: string) => Promise<Plan>,
  services: HostServices,
): Promise<Contents> {
  const { files, skipped: versions } = latestVersions(parcel.files);
  const { tables, skipped, damaged }: Contents = {
    tables: [],
    skipped: [...parcel.skipped, ...versions],
    damaged: [],
  };
  async function attempt(name: string, file: InputFile, plan: Plan) {
    try {
      return await open(file, plan, { ...services, allowMissingColumns: true });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const isBlankSheet = plan.read?.sheet !== undefined && error.cause instanceof EmptySheet;
      (isBlankSheet ? skipped : damaged).push({ name, reason: error.message });
    }
  }
  const tableCalled = (name: string) => tables.find((table) => table.name === name);
  function add(table: DeliveredTable) {
    const namesake = tableCalled(table.name);
    if (namesake)
      throw new UserError(
        `${quote(namesake.file.name)} and ${quote(table.file.name)} both hold a table ${quote(table.name)}. Remove or rename one, or check them apart.`,
      );
    tables.push(table);
  }

  for (const [file, fileTable] of withTableNames(files, known)) {
    const filePlan = await planOf(fileTable);
    const first = await attempt(file.name, file, filePlan);
    if (!first) continue;
    const { sheets = [], format, firstSheet } = first.table.read;
    const isOnlyFile = files.length === 1;
    const hasSheets = sheets.length > 1 || format === "sqlite" || (sheets.length === 1 && isOnlyFile);
    if (!hasSheets || filePlan.read?.sheet !== undefined) {
      add({
        name: fileTable,
        dataset: datasetOfTable(parcel.name, fileTable),
        file,
        plan: filePlan,
        opened: first,
      });
      continue;
    }
    for (const sheet of sheets) {
      const name = tableCalled(sheet) ? datasetOfTable(fileTable, sheet) : sheet;
      const own = await planOf(name);
      const plan = { ...own, read: { ...own.read, sheet } };
      const opened = await attempt(name, file, plan);
      if (!opened) continue;
      if (format !== "sqlite" && sheet !== firstSheet && isNote(opened.table)) {
        skipped.push({ name, reason: "It holds notes, not a table." });
        continue;
      }
      // A workbook's sheets go on with the history that they had when they were checked one by one.
      const dataset =
        format !== "sqlite" && isOnlyFile
          ? datasetOfSheet(parcel.name, opened.table.read)
          : datasetOfTable(parcel.name, name);
      add({ name, dataset, file, sheet, plan, opened });
    }
  }
  return { tables, skipped, damaged };
}

/** A few sentences, or a few labels such as “Author:” with their values. */
function isNote({ rows, columns }: Profile): boolean {
  if (rows >= LONGEST_NOTE || columns.length > 2) return false;
  const texts = [columns[0].name, ...Array.from({ length: rows }, (_, row) => cellAt(columns[0], row) ?? "")];
  const isLine = columns.length === 1 && (rows === 0 || texts.some((text) => SENTENCE.test(text)));
  return isLine || texts.some((text) => text.trimEnd().endsWith(":"));
}
