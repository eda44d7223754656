import { stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { UserError } from "../shared/basics/errors.ts";
import { importPlan } from "../shared/interop/import.ts";
import type { ExprSense } from "../shared/interop/importer.ts";
import { type Plan, parsePlan, type WrittenPlan } from "../shared/plan/plan.ts";
import type { FileResolver } from "../shared/plan/rules.ts";
import type { InputFile } from "../shared/read/input.ts";
import { listReferences } from "../shared/rules/references.ts";
import { attempt, inputFile } from "./files.ts";

export interface PlanOptions {
  plan?: string;
  sheet?: string;
  dataset?: string;
  completenessExpr?: ExprSense;
}

/** The plan as the user wrote it, with what the options add. The dataset, or else the data's file, picks a contract's table. */
export async function writtenPlan(
  { plan: path, sheet, dataset, completenessExpr }: PlanOptions,
  dataPath?: string,
): Promise<WrittenPlan> {
  const options = {
    dataFileName: dataset ?? dataPath,
    fileNamed: filesBeside(path),
    exprSense: completenessExpr,
  };
  const written = path === undefined ? {} : (await importPlan(await inputFile(path), options)).plan;
  return onSheet(written, sheet);
}

export const onSheet = <Settings extends Pick<WrittenPlan, "read">>(
  plan: Settings,
  sheet?: string,
): Settings => (sheet === undefined ? plan : { ...plan, read: { ...plan.read, sheet } });

export const loadPlan = async (options: PlanOptions, dataPath?: string): Promise<Plan> =>
  parsePlan(await writtenPlan(options, dataPath));

/** The plan's own file and those that it names. */
export function pathsOf(plan: Plan, { plan: path }: PlanOptions): string[] {
  const named = [...listReferences(plan.references), ...(plan.libraries ?? [])].map(({ file }) => file);
  return path === undefined
    ? []
    : [path, ...named.filter(isLocal).map((file) => resolve(dirname(path), file))];
}

/** Neither an address nor a Windows share, which would reach the network. */
export const isLocal = (path: string) => !/^(?:\w{2,}:\/\/|[\\/]{2})/.test(path);

/** Finds what a plan or a job names, from its own folder. It may come from a stranger, so only plain files will do. */
export function filesBeside(document = "."): FileResolver {
  const found = new Map<string, InputFile>();
  return async (name) => {
    if (!isLocal(name)) throw new UserError(`Cannot read ${name}: Assay reads only files on this machine.`);
    const path = resolve(dirname(document), name);
    const stats = await attempt(`read ${name}`, () => stat(path));
    if (!stats.isFile()) throw new UserError(`Cannot read ${name}: it is not a plain file.`);
    const file = found.get(path) ?? (await inputFile(path));
    found.set(path, file);
    return file;
  };
}
