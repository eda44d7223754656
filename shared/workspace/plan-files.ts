import { UserError } from "../basics/errors.ts";
import { quote } from "../basics/wording.ts";
import type { WrittenPlan } from "../plan/plan.ts";
import type { FileResolver } from "../plan/rules.ts";
import { fromBlob, type InputFile } from "../read/input.ts";
import { jsonOf, libraryFile, libraryFileName, libraryNameOf } from "./libraries.ts";
import { fileNameOf, referencesIn, withReferences } from "./references.ts";
import type { Workspace } from "./workspace.ts";

/** Finds the files that a dataset's plan names. The same content gives the same object, so the core reads it once. */
export function filesOf(workspace: Workspace, dataset: string): FileResolver {
  const references = workspace.references(dataset);
  const loaded = new Map<string, { digest: string; file: InputFile }>();

  async function reference(name: string): Promise<InputFile | undefined> {
    const { digest } = (await references.listings.get(name)) ?? {};
    if (digest === undefined) return undefined;
    if (loaded.get(name)?.digest !== digest) {
      const content = await references.get(name);
      if (!content) return undefined;
      loaded.set(name, { digest, file: fromBlob(name, content) });
    }
    return loaded.get(name)?.file;
  }

  return async (path) => {
    const file = await reference(fileNameOf(path));
    if (file) return file;
    const library = await workspace.libraries.get(libraryNameOf(path));
    if (library) return fromBlob(path, libraryFile(library));
    throw new UserError(
      `The workspace does not have ${quote(fileNameOf(path))}. Choose a reference file under Rules, or import a library under Libraries.`,
    );
  };
}

/**
 * A dataset's plan as a file, with the weights that make the command line score as the window does. If it names
 * libraries or reference files, it comes in a ZIP archive with them.
 */
export async function exportPlan(workspace: Workspace, dataset: string): Promise<File> {
  const written = await workspace.writtenPlan(dataset);
  const { collectionTags, tagWeights = {}, libraries } = await workspace.plan(dataset);
  const tables = referencesIn(written);
  const plan = {
    version: 1,
    dataset,
    ...withReferences(written, tables),
    libraries: libraries?.map((use) => ({ ...use, file: libraryFileName(libraryNameOf(use.file)) })),
    collectionTags,
    tagWeights: Object.keys(tagWeights).length > 0 ? tagWeights : undefined,
  };
  const stem = `${dataset.replace(/[\\/]/g, " ")}.plan`;
  const planFile = new File([jsonOf(plan)], `${stem}.json`, { type: "application/json" });
  const needed = [...tables, ...(plan.libraries ?? [])].map(({ file }) => file);
  if (needed.length === 0) return planFile;

  const kept = [
    ...(await workspace.references(dataset).all()),
    ...(await workspace.libraries.all()).map(libraryFile),
  ];
  const missing = needed.find((name) => !kept.some((file) => file.name === name));
  if (missing !== undefined)
    throw new UserError(
      `The plan needs ${quote(missing)}, which the workspace does not have. Add it under Rules.`,
    );
  const files = [planFile, ...kept.filter(({ name }) => needed.includes(name))];
  const entries = await Promise.all(
    files.map(async (file) => [file.name, new Uint8Array(await file.arrayBuffer())]),
  );
  const { zipSync } = await import("fflate");
  return new File([zipSync(Object.fromEntries(entries))], `${stem}.zip`, { type: "application/zip" });
}

/** A contract adds to a plan, and takes the place only of what has the same name. */
export function withContract(plan: WrittenPlan, contract: WrittenPlan): WrittenPlan {
  const both = (existing?: string[], added?: string[]) =>
    (existing || added) && [...new Set([existing ?? [], added ?? []].flat())];
  const columns = new Map(Object.entries(plan.columns ?? {}));
  for (const [name, added] of Object.entries(contract.columns ?? {})) {
    columns.set(name, { ...columns.get(name), ...added, tags: both(columns.get(name)?.tags, added.tags) });
  }
  const { rules = [] } = contract;
  return {
    ...plan,
    ...contract,
    read: (plan.read || contract.read) && { ...plan.read, ...contract.read },
    columns: Object.fromEntries(columns),
    tags: both(plan.tags, contract.tags),
    references: { ...plan.references, ...contract.references },
    rules: [
      ...(plan.rules ?? []).filter((existing) => !rules.some(({ name }) => name === existing.name)),
      ...rules,
    ],
    untranslated: both(plan.untranslated, contract.untranslated),
  };
}
