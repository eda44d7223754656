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

/** What stands before the names of each applied group's rules. A label that repeats gets a number. */
export function labelsOf(uses: readonly { group: string; as?: string }[]): string[] {
  const labels = uses.map((use) => use.as?.trim() ?? use.group);
  return labels.map((label, at) => {
    const times = labels.slice(0, at + 1).filter((other) => other === label).length;
    return times > 1 ? `${label} (${times})` : label;
  });
}

/** The plan's own rules, then those of the libraries that it applies. */
export async function rulesOf(plan: Plan, fileNamed: FileResolver): Promise<BoundRule[]> {
  const scripts = [...(plan.scripts ?? [])];
  const applied: BoundRule[] = [];
  const labels = labelsOf(plan.libraries ?? []);
  for (const [at, use] of (plan.libraries ?? []).entries()) {
    try {
      const group = groupIn(await readLibrary(await fileNamed(use.file)), use);
      applied.push(...applyGroup(group, use, labels[at]));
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
