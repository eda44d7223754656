import { useState } from "react";
import { idOf } from "../../../shared/basics/id.ts";
import { plural, quote, quoteAll } from "../../../shared/basics/wording.ts";
import type { Rule } from "../../../shared/rules/rule.ts";
import { placeholdersToAdd, type TypedName } from "../../../shared/workspace/libraries.ts";
import { asNewRule, type Owner } from "../../../shared/workspace/rule-set.ts";
import { ask } from "../../state/dialogs.ts";
import { attempt } from "../../state/notices.ts";
import { perform } from "../../state/perform.ts";
import { workspace } from "../../state/workspace.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog, DialogFooter } from "../../ui/Dialog.tsx";
import { GroupSelect, groupsIn, type LibraryGroup, NoGroups } from "./GroupSelect.tsx";

/** `columns` are those that the rule can name where it is now. */
export function copyToGroup(rule: Rule, from: Owner, columns: readonly TypedName[]): Promise<void> {
  return attempt(async () => {
    const groups = groupsIn(await workspace.libraries.all());
    const chosen = await ask<LibraryGroup>((answer) =>
      groups.length > 0 ? (
        <CopyDialog rule={rule} columns={columns} groups={groups} answer={answer} />
      ) : (
        <NoGroups close={answer} />
      ),
    );
    if (!chosen) return;
    const to = { library: chosen.library, group: chosen.group.name };
    await perform({ type: "copyRule", from, id: idOf(rule), to, columns });
  });
}

interface Props {
  rule: Rule;
  columns: readonly TypedName[];
  groups: LibraryGroup[];
  answer(chosen?: LibraryGroup): void;
}

function CopyDialog({ rule, columns, groups, answer }: Props) {
  const [at, setAt] = useState(0);
  const { group } = groups[at];
  const added = placeholdersToAdd(rule, columns, group).map((placeholder) => placeholder.name);
  const { name } = asNewRule(rule, group.rules);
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
      <DialogFooter onCancel={answer}>
        <Button look="primary" onPress={() => answer(groups[at])}>
          {added.length > 0 ? "Add and copy" : "Copy"}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
