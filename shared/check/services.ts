import type { ScriptHost } from "../expression/scripts.ts";
import type { Plan } from "../plan/plan.ts";
import type { FileResolver } from "../plan/rules.ts";
import type { InputFile } from "../read/input.ts";
import type { ReadOptions } from "../read/table.ts";
import { expectedSchema } from "../rules/catalogue/schema.ts";
import { needsOf } from "../rules/needs.ts";
import type { ReferenceTable } from "../rules/references.ts";
import { requireReference } from "../rules/references.ts";
import type { OpenOptions, OpenTable, TableStore } from "../store/table-store.ts";

/** The tables that can be named besides a plan's reference files: those of the same delivery, and other datasets. */
export interface Neighbours {
  names: readonly string[];
  /** `copy` is the plan's reference file of that name. Undefined where that one is to be read. */
  open(name: string, copy?: ReferenceTable): Promise<OpenTable | undefined>;
}

/** What a host provides for one piece of work. */
export interface HostServices extends ScriptHost, Pick<ReadOptions, "spill"> {
  tables: TableStore;
  fileNamed: FileResolver;
  neighbours?: Neighbours;
  /**
   * For a plan that is kept from file to file. A column that it names and this file lacks then stops only
   * the layer that needs it, where otherwise it is a mistake in the plan.
   */
  allowMissingColumns?: boolean;
}

/** Opens a file as a plan says to read it. */
export function open(
  file: InputFile,
  plan: Plan,
  services: HostServices,
  onRead?: OpenOptions["onRead"],
): Promise<OpenTable> {
  const { tables, progress, allowMissingColumns } = services;
  // If a rule checks that the file has a column, its absence is that rule's finding.
  const demanded =
    plan.rules?.flatMap((rule) => (rule.type === expectedSchema.type ? needsOf(rule).columns : [])) ?? [];
  const isOptional = (column: string) => allowMissingColumns || demanded.includes(column);
  return tables.open(file, { read: plan.read, columns: plan.columns, progress, isOptional, onRead });
}

export async function openReference(
  name: string,
  references: readonly ReferenceTable[],
  services: HostServices,
): Promise<OpenTable> {
  const copy = references.find((table) => table.name === name);
  const neighbour = await services.neighbours?.open(name, copy);
  if (neighbour) return neighbour;
  const { file, read } = requireReference(references, name, services.neighbours?.names);
  return services.tables.open(await services.fileNamed(file), { read, progress: services.progress });
}

/** What layers and rules need of a host. */
export const contextOf = (services: HostServices) => ({
  ...services,
  engine: services.tables.engine,
  neighbourNames: services.neighbours?.names ?? [],
  openReference: async (name: string, references: readonly ReferenceTable[]) =>
    (await openReference(name, references, services)).table,
});
