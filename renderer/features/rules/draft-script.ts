import { findFunction, type Script, scriptId } from "../../../shared/expression/scripts.ts";
import type { Draft } from "../../../shared/workspace/drafts.ts";

export const SCRIPT_RULE = "userDefinedFunction";

/** The script that a draft's rule calls, as the user has left it. A stored one carries its id. */
export function calledScript({ rule, script }: Draft, stored: readonly Script[]): Script | undefined {
  if (rule?.type !== SCRIPT_RULE) return undefined;
  if (script?.functions?.some(({ name }) => name === rule.function)) return script;
  const other = stored.find((candidate) => findFunction([candidate], String(rule.function)));
  return other && scriptId(other) !== script?.id ? { ...other, id: scriptId(other) } : script;
}

/** The rule follows its function to a new name. */
export function withEditedScript(draft: Draft, before: Script, script: Script): Draft {
  const [{ rule }, { functions = [] }] = [draft, script];
  const at = Math.max(0, before.functions?.findIndex(({ name }) => name === rule?.function) ?? 0);
  const called =
    functions.length === before.functions?.length
      ? functions.at(at)
      : (functions.find(({ name }) => name === rule?.function) ?? functions.at(0));
  return { ...draft, script, rule: rule && { ...rule, function: called?.name } };
}
