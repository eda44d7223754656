import { canonicalJson } from "../../../shared/basics/json.ts";
import type { Draft } from "../../../shared/workspace/drafts.ts";
import type { Owner } from "../../../shared/workspace/rule-set.ts";
import { slot } from "../../state/drafts.ts";
import { go } from "../../state/place.ts";
import { confirm } from "../../ui/questions.tsx";

/** What is in the rule editor of a dataset or a group. */
export const ruleDraftOf = (owner: Owner) => slot<Draft>(owner, "work", "rule");

/** Opens a dataset's rule editor, and asks first if that would discard another draft. */
export async function openRuleEditor(dataset: string, draft: Draft): Promise<void> {
  const present = ruleDraftOf({ dataset }).get();
  const question = {
    question: "Discard the rule that you were writing?",
    consequences: ["It is still in the editor under Rules, and has not been saved."],
    action: "Discard",
  };
  if (present?.rule && canonicalJson(present) !== canonicalJson(draft) && !(await confirm(question))) return;
  ruleDraftOf({ dataset }).set(draft);
  go({ tab: "rules" });
}
