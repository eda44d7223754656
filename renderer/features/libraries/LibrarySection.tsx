import { Download, Ellipsis, Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { quote, quoteAll } from "../../../shared/basics/wording.ts";
import type { RuleGroup } from "../../../shared/rules/library.ts";
import { type Rule, sentenceOf } from "../../../shared/rules/rule.ts";
import type { Draft } from "../../../shared/workspace/drafts.ts";
import {
  groupFor,
  libraryFile,
  placeholdersIn,
  replacing,
  type StoredLibrary,
} from "../../../shared/workspace/libraries.ts";
import { ask } from "../../state/dialogs.ts";
import { saveFile } from "../../state/files.ts";
import { attempt } from "../../state/notices.ts";
import { useKept, workspace } from "../../state/workspace.ts";
import { Button } from "../../ui/Button.tsx";
import { ActionMenu } from "../../ui/popovers.tsx";
import { ScriptList } from "../rules/Scripts.tsx";
import { changeGroup, changeLibrary } from "./actions.ts";
import { copyToGroup } from "./CopyDialog.tsx";
import { GroupDialog } from "./GroupDialog.tsx";

interface Props {
  library: StoredLibrary;
  onDraft(group: RuleGroup, draft: Draft): void;
}

async function editGroup({ name, groups }: StoredLibrary, group?: RuleGroup) {
  const taken = groups.filter((other) => other !== group).map((other) => other.name);
  const edited = await ask<RuleGroup>((answer) => (
    <GroupDialog group={group} taken={taken} answer={answer} />
  ));
  if (edited)
    await changeLibrary(`Saved the group ${quote(edited.name)}`, name, (kept) =>
      replacing(kept, group?.name, edited),
    );
}

export function LibrarySection({ library, onDraft }: Props) {
  const { name, groups } = library;
  return (
    <section className="stack" aria-label={`Library ${name}`}>
      <div className="row">
        <h2 className="clip">{name}</h2>
        <span className="push" />
        <Button icon={Plus} onPress={() => editGroup(library)}>
          Add group
        </Button>
        <Button icon={Download} onPress={() => attempt(() => saveFile(libraryFile(library)))}>
          Save as a file
        </Button>
        <Button
          icon={Trash2}
          aria-label={`Delete ${name}`}
          onPress={() => changeLibrary(`Deleted the library ${quote(name)}`, name, () => undefined)}
        />
      </div>
      {groups.length === 0 && (
        <p className="muted">Add a group for rules that belong together, such as those of an address.</p>
      )}
      {groups.map((group) => (
        <Group key={group.name} library={library} group={group} onDraft={onDraft} />
      ))}
    </section>
  );
}

function Group({ library, group, onDraft }: Props & { group: RuleGroup }) {
  const { name, description, rules, scripts } = group;
  const [showsScripts, setShowsScripts] = useState(false);
  const uses = useKept([], () => workspace.groupUses()).value ?? [];
  const datasets = [
    ...new Set(uses.filter((use) => groupFor([library], use) === group).map(({ dataset }) => dataset)),
  ];
  const placeholders = placeholdersIn(group);
  const change = (title: string, edited: Partial<RuleGroup>) =>
    changeGroup(title, library.name, { ...group, ...edited });
  const actionsOn = (rule: Rule) => [
    { title: "Copy to a group…", run: () => copyToGroup(rule, group) },
    {
      title: "Delete",
      run: () => change(`Deleted the rule ${quote(rule.name)}`, { rules: replacing(rules, rule.name) }),
    },
  ];

  return (
    <fieldset className="setting library-group" aria-label={`Group ${name}`}>
      <div>
        <h3>{name}</h3>
        {description && <p>{description}</p>}
        <p className="mono muted">
          {placeholders.map((placeholder) => `${placeholder.name}: ${placeholder.type}`).join("\n")}
        </p>
        <small>
          {datasets.length > 0
            ? `Applied to ${quoteAll(datasets)}`
            : "Not applied yet. A dataset's Rules tab applies it."}
        </small>
      </div>
      <div className="stack">
        <ul className="lines">
          {rules.map((rule) => (
            <li key={rule.name}>
              <div>
                <bdi>{sentenceOf(rule)}</bdi>
                <small>{[rule.name, ...rule.tags].join(" · ")}</small>
              </div>
              <Button
                icon={Pencil}
                aria-label={`Edit ${rule.name}`}
                onPress={() => onDraft(group, { rule, replaces: rule.name })}
              />
              <ActionMenu
                trigger={<Button icon={Ellipsis} aria-label={`More for ${rule.name}`} />}
                actions={actionsOn(rule)}
              />
            </li>
          ))}
        </ul>
        {(showsScripts || scripts.length > 0) && (
          <ScriptList
            columns={placeholders}
            value={scripts}
            onChange={(next) => change("Changed the scripts", { scripts: next })}
          />
        )}
        <div className="row">
          <Button icon={Plus} onPress={() => onDraft(group, {})}>
            Add rule
          </Button>
          <Button look="quiet" onPress={() => editGroup(library, group)}>
            Edit group
          </Button>
          <ActionMenu
            trigger={<Button icon={Ellipsis} aria-label={`More for the group ${name}`} />}
            placement="bottom start"
            actions={[
              {
                title: "Show its scripts",
                run: () => setShowsScripts(true),
                isDisabled: showsScripts || scripts.length > 0,
              },
              {
                title: "Delete the group",
                run: () =>
                  changeLibrary(`Deleted the group ${quote(name)}`, library.name, (kept) =>
                    replacing(kept, name),
                  ),
              },
            ]}
          />
        </div>
      </div>
    </fieldset>
  );
}
