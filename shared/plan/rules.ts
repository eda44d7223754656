import { UserError } from "../basics/errors.ts";
import { quote } from "../basics/wording.ts";
import type { InputFile } from "../read/input.ts";
import { applyGroup, groupIn, Library } from "../rules/library.ts";
import { listReferences } from "../rules/references.ts";
import type { BoundRule } from "../rules/run.ts";
import { readDocument } from "./document.ts";
import { parseOrExplain } from "./mistakes.ts";
import type { Plan } from "./plan.ts";

/** The host's way to find a file that a plan names. */
export type FileResolver = (path: string) => Promise<InputFile>;

export const readLibrary = async (file: InputFile): Promise<Library> =>
  parseOrExplain(Library, await readDocument(file), `The library ${file.name}`);

/** The plan's own rules, then those of the libraries that it applies. */
export async function rulesOf(plan: Plan, fileNamed: FileResolver): Promise<BoundRule[]> {
  const scripts = [...(plan.scripts ?? [])];
  const applied: BoundRule[] = [];
  const uses = new Map<string, number>();
  for (const [at, use] of (plan.libraries ?? []).entries()) {
    try {
      const group = groupIn(await readLibrary(await fileNamed(use.file)), use);
      const label = use.as ?? group.name;
      const times = (uses.get(label) ?? 0) + 1;
      uses.set(label, times);
      applied.push(...applyGroup(group, use, times > 1 ? `${label} (${times})` : label));
      scripts.push(...group.scripts);
    } catch (error) {
      throw error instanceof UserError ? new UserError(`libraries[${at}]: ${error.message}`) : error;
    }
  }
  const references = listReferences(plan.references);
  const planRules = (plan.rules ?? []).map((rule) => ({ rule, aliases: [], scripts, references }));
  const clash = applied.find(({ rule }) => plan.rules?.some(({ name }) => name === rule.name));
  if (clash) throw new UserError(`Two rules are called ${quote(clash.rule.name)}. Rename the plan's own.`);
  // The plan's own reference tables come first, so they take the place of a group's.
  return [
    ...planRules,
    ...applied.map((bound) => ({ ...bound, references: [...references, ...bound.references] })),
  ];
}
