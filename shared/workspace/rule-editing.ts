import { messageOf } from "../basics/errors.ts";
import { idOf } from "../basics/id.ts";
import { uniqueItems } from "../basics/lists.ts";
import { count, formatNumber, plural } from "../basics/wording.ts";
import { findFunction, functionsIn, Script, scriptId } from "../expression/scripts.ts";
import { typeOf } from "../rules/catalogue/index.ts";
import type { RuleType } from "../rules/definition.ts";
import { isOnRows } from "../rules/definition.ts";
import { type Rule, Rules, type WrittenRule } from "../rules/rule.ts";
import type { RuleOutcome } from "../scoring/outcomes.ts";
import type { Draft } from "./drafts.ts";
import { nameFor, starterScript, startRule } from "./drafts.ts";
import { withScript } from "./scripts.ts";

const SCRIPT_RULE = "userDefinedFunction";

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

/** A rule that is fit to run, as it was written and with its defaults, and the scripts that go with it. */
export interface Finished {
  written: WrittenRule;
  rule: Rule;
  scripts: Script[];
}

/** The draft with another type of rule. A script rule starts with a script of its own. */
export function withType(
  draft: Draft,
  type: RuleType,
  columns: Parameters<typeof startRule>[1],
  stored: readonly Script[],
): Draft {
  const rule = startRule(type, columns, draft.rule);
  if (type.type !== SCRIPT_RULE) return { ...draft, rule };
  const script = draft.script ?? starterScript(stored);
  return { ...draft, script, rule: { ...rule, function: script.functions?.at(0)?.name } };
}

/** How far a draft is from being saved among these rules and scripts. */
export function editingOf(
  draft: Draft & { rule: WrittenRule },
  rules: readonly { id?: string; name: string }[],
  stored: Script[],
) {
  const { rule } = draft;
  const taken = rules.filter((other) => idOf(other) !== draft.replaces).map(({ name }) => name);
  const fallbackName = nameFor(rule, taken);
  const written = { ...rule, name: rule.name.trim() || fallbackName, columns: rule.columns?.filter(Boolean) };
  const parsed = Rules.safeParse([written]).data?.[0];
  const called = calledScript(draft, stored);
  const edited = called === draft.script ? called : undefined;
  const { scripts, clash } = scriptsWith(stored, edited);
  const finished: Finished | undefined = parsed && scripts && { written, rule: parsed, scripts };
  const signatures = [...functionsIn(scripts ?? stored), ...(draft.script?.functions ?? [])];
  return {
    ...{ written, fallbackName, called, edited, clash, finished },
    isTaken: taken.includes(written.name),
    functions: uniqueItems(signatures.flatMap(({ name }) => name ?? [])),
  };
}

/** The scripts as they would be with the edited one, unless it is unfinished or takes another's function name. */
function scriptsWith(stored: Script[], edited?: Script): { scripts?: Script[]; clash?: string } {
  if (!edited) return { scripts: stored };
  const { data } = Script.safeParse(edited);
  try {
    return { scripts: data && withScript(stored, data) };
  } catch (error) {
    return { clash: messageOf(error) };
  }
}

/** What a rule finds while it is being written, in a sentence. */
export function describeTrial(outcome: RuleOutcome): string {
  const { status, checked, failed } = outcome;
  if (status === "error") return "The rule cannot run.";
  if (outcome.type === "query")
    return failed === 0 ? "The query returns no rows." : `The query returns ${count(failed, "row")}.`;
  if (!isOnRows(typeOf(outcome))) return status === "passed" ? "The table passes." : "The table fails.";
  if (checked === 0) return "No row is checked.";
  if (failed === 0) return `No row fails, of ${formatNumber(checked)} checked.`;
  const failing = `${formatNumber(failed)} of ${count(checked, "row")} ${plural(failed, "fails", "fail")}`;
  return status === "passed" ? `${failing}, which is within the share allowed.` : `${failing}.`;
}

/** A finding's explanation without the rule's sentence, which the editor shows above it. */
export function withoutDemand(explanation: string, sentence: string): string {
  const demand = `${sentence.replace(/\.$/, "")}, but `;
  return explanation.startsWith(demand) ? `In this file, ${explanation.slice(demand.length)}` : explanation;
}
