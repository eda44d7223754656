import { quote } from "../../../shared/basics/wording.ts";
import { RULE_TYPES } from "../../../shared/rules/catalogue/index.ts";
import { isOutstanding } from "../../../shared/scoring/score.ts";
import type { Fixing } from "../../../shared/workbench/fixer.ts";
import { startRule } from "../../../shared/workspace/drafts.ts";
import type { OpenRun } from "../../../shared/workspace/open-run.ts";
import type { StepDraft } from "../../../shared/workspace/step-drafts.ts";
import { FORM_STEPS, mergeFor, newStep } from "../../../shared/workspace/step-drafts.ts";
import { attempt } from "../../state/notices.ts";
import { go, goToFinding } from "../../state/place.ts";
import { chooseKey } from "../changes/KeyDialog.tsx";
import { fixingOf } from "../fixes/fixing.ts";
import { tidyAll } from "../fixes/Housekeeping.tsx";
import { openMerge } from "../fixes/merge-draft.ts";
import { openSaveDialog } from "../fixes/SaveDialog.tsx";
import { openSimilarValues } from "../fixes/SimilarDialog.tsx";
import { openStepDialog } from "../fixes/StepDialog.tsx";
import { writeToSender } from "../letter/write.tsx";
import { openRuleEditor } from "../rules/rule-draft.ts";
import { runActions } from "../run/actions.tsx";
import { TABS } from "../run/tabs.ts";
import { loadPlan, savePlan } from "../settings/plan-file.ts";
import type { Entry } from "./keys.ts";

const STEP_SYNONYMS: Partial<Record<StepDraft["type"], string[]>> = {
  trim: ["whitespace", "strip"],
  replace: ["find and replace", "recode", "fill blanks"],
  case: ["upper case", "lower case", "capitals"],
  dates: ["date format", "standardise"],
  pad: ["pad"],
  ungarble: ["encoding", "accents", "mojibake"],
  set: ["formula", "calculate"],
  removeRows: ["delete rows"],
  dropColumn: ["delete a column", "remove a column"],
};

export const letterEntry = (write: () => Promise<void>): Entry => ({
  title: "Write to the sender…",
  synonyms: ["letter", "email", "message", "supplier"],
  run: () => attempt(write),
});

/** What can be done with the run on screen. */
export function runEntries(run: OpenRun): Entry[] {
  const { summary, report } = run;
  const { dataset } = summary;
  // Without the file, Fixes says how to get it.
  const withFile = (action: (fixing: Fixing) => unknown) => () => {
    const fixing = fixingOf(run);
    return fixing ? action(fixing) : go({ tab: "fixes" });
  };
  const next: Entry[] = [
    {
      title: "Tidy all",
      synonyms: ["clean up", "housekeeping"],
      run: withFile((fixing) => tidyAll(fixing, report)),
    },
    {
      title: "Find and merge duplicates",
      synonyms: ["merge", "dedupe", "deduplicate", "fuzzy match"],
      run: withFile((fixing) => openMerge(fixing, mergeFor(report))),
    },
    {
      title: "Save clean file…",
      synonyms: ["clean", "download", "change log"],
      run: withFile(openSaveDialog),
    },
    letterEntry(() => writeToSender(run)),
    { title: "Add a rule", synonyms: ["make a rule", "validate"], run: () => openRuleEditor(dataset, {}) },
  ];
  const rare: Entry[] = [
    ...FORM_STEPS.map((type) => ({
      title: `${type.title}…`,
      hint: "Fix",
      synonyms: [type.type, ...(STEP_SYNONYMS[type.type] ?? [])],
      run: withFile((fixing) => openStepDialog(fixing, newStep(type))),
    })),
    ...report.columns
      .filter(({ type }) => type === "text")
      .map(({ name }) => ({
        title: `Group similar values in ${quote(name)}…`,
        hint: "Fix",
        synonyms: ["cluster", "spellings", "typos"],
        run: withFile((fixing) => openSimilarValues(fixing, name)),
      })),
    { title: "Set the key…", synonyms: ["primary key", "pair rows"], run: () => chooseKey(run) },
    { title: "Export plan", run: () => attempt(() => savePlan(summary)) },
    {
      title: "Import a plan or a contract…",
      synonyms: ["schema", "ODCS", "Griffin"],
      run: () => attempt(() => loadPlan(summary)),
    },
    ...runActions(summary),
    ...RULE_TYPES.map((type) => ({
      title: type.title,
      hint: "New rule",
      synonyms: type.synonyms,
      run: () => openRuleEditor(dataset, { rule: startRule(type, report.columns) }),
    })),
  ];
  return [
    ...next,
    ...TABS.map(({ id, title, synonyms }) => ({ title, synonyms, hint: "Tab", run: () => go({ tab: id }) })),
    ...rare.map((entry) => ({ ...entry, isRare: true })),
    ...report.findings.filter(isOutstanding).map(({ id, headline }) => ({
      title: headline,
      hint: "Finding",
      isRare: true,
      run: () => goToFinding(id),
    })),
  ];
}
