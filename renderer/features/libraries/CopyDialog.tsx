import { useState } from "react";
import { plural, quote, quoteAll } from "../../../shared/basics/wording.ts";
import { copyRule, type RuleGroup } from "../../../shared/rules/library.ts";
import type { Rule } from "../../../shared/rules/rule.ts";
import { ask } from "../../state/dialogs.ts";
import { attempt } from "../../state/notices.ts";
import { workspace } from "../../state/workspace.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { changeGroup } from "./actions.ts";
import { GroupSelect, groupsIn, type LibraryGroup, NoGroups } from "./GroupSelect.tsx";

export function copyToGroup(rule: Rule, from: RuleGroup): Promise<void> {
  return attempt(async () => {
    const groups = groupsIn(await workspace.libraries.all());
    const copied = await ask<LibraryGroup>((answer) =>
      groups.length > 0 ? (
        <CopyDialog rule={rule} from={from} groups={groups} answer={answer} />
      ) : (
        <NoGroups close={answer} />
      ),
    );
    if (copied)
      await changeGroup(
        `Copied ${quote(rule.name)} to ${quote(copied.group.name)}`,
        copied.library,
        copied.group,
      );
  });
}

interface Props {
  rule: Rule;
  from: RuleGroup;
  groups: LibraryGroup[];
  answer(withCopy?: LibraryGroup): void;
}

function CopyDialog({ rule, from, groups, answer }: Props) {
  const [at, setAt] = useState(0);
  const { library, group: to } = groups[at];
  const { group, added } = copyRule(rule, from, to);
  const name = group.rules[group.rules.length - 1].name;
  return (
    <Dialog title={`Copy ${quote(rule.name)}`}>
      <GroupSelect groups={groups} value={at} onChange={setAt} />
      {name !== rule.name && <p>That group has a rule of this name, so the copy is {quote(name)}.</p>}
      {added.length > 0 && (
        <p>
          The rule needs the {plural(added.length, "placeholder", "placeholders")} {quoteAll(added)}, which
          that group lacks. Add {plural(added.length, "it", "them")}?
        </p>
      )}
      <footer>
        <Button look="quiet" onPress={() => answer()}>
          Cancel
        </Button>
        <Button look="primary" onPress={() => answer({ library, group })}>
          {added.length > 0 ? "Add and copy" : "Copy"}
        </Button>
      </footer>
    </Dialog>
  );
}
