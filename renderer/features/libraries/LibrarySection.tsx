import { Download, Ellipsis, Pencil, Plus, Trash2 } from "lucide-react";
import { idOf } from "../../../shared/basics/id.ts";
import { quoteAll } from "../../../shared/basics/wording.ts";
import { placeholdersOf, type RuleGroup } from "../../../shared/rules/library.ts";
import { type Rule, sentenceOf } from "../../../shared/rules/rule.ts";
import type { Draft } from "../../../shared/workspace/drafts.ts";
import { starterScript } from "../../../shared/workspace/drafts.ts";
import { groupFor, libraryFile, type StoredLibrary } from "../../../shared/workspace/libraries.ts";
import type { GroupName } from "../../../shared/workspace/rule-set.ts";
import { ask } from "../../state/dialogs.ts";
import { moveDrafts } from "../../state/drafts.ts";
import { saveFile } from "../../state/files.ts";
import { attempt } from "../../state/notices.ts";
import { perform } from "../../state/perform.ts";
import { useStored } from "../../state/queries.ts";
import { workspace } from "../../state/workspace.ts";
import { Button } from "../../ui/Button.tsx";
import { ActionMenu } from "../../ui/popovers.tsx";
import { ScriptList, scriptDraftOf } from "../rules/Scripts.tsx";
import { copyToGroup } from "./CopyDialog.tsx";
import { GroupDialog, type Outline } from "./GroupDialog.tsx";

interface Props {
  library: StoredLibrary;
  onDraft(group: GroupName, draft: Draft): void;
}

async function editGroup({ name, groups }: StoredLibrary, group?: RuleGroup) {
  const taken = groups.filter((other) => other !== group).map((other) => other.name);
  const outline = await ask<Outline>((answer) => <GroupDialog group={group} taken={taken} answer={answer} />);
  if (!outline) return;
  await perform(
    { type: "saveGroup", library: name, outline, replaces: group?.name },
    () => group && moveDrafts({ library: name, group: group.name }, { library: name, group: outline.name }),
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
          onPress={() => perform({ type: "deleteLibrary", name })}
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
  const owner = { library: library.name, group: name };
  const uses = useStored(["group uses"], () => workspace.groupUses()).value ?? [];
  const datasets = [
    ...new Set(uses.filter((use) => groupFor([library], use) === group).map(({ dataset }) => dataset)),
  ];
  const placeholders = placeholdersOf(group);
  const actionsOn = (rule: Rule) => [
    { title: "Copy to a group…", run: () => copyToGroup(rule, owner, placeholders) },
    {
      title: "Delete",
      run: () => perform({ type: "deleteRule", owner, id: idOf(rule) }),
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
                onPress={() => onDraft(owner, { rule, replaces: idOf(rule) })}
              />
              <ActionMenu
                trigger={<Button icon={Ellipsis} aria-label={`More for ${rule.name}`} />}
                actions={actionsOn(rule)}
              />
            </li>
          ))}
        </ul>
        <ScriptList owner={owner} columns={placeholders} scripts={scripts} />
        <div className="row">
          <Button icon={Plus} onPress={() => onDraft(owner, {})}>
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
                title: "Add a script",
                run: () => scriptDraftOf(owner).set(scriptDraftOf(owner).get() ?? starterScript(scripts)),
              },
              { title: "Delete the group", run: () => perform({ type: "deleteGroup", ...owner }) },
            ]}
          />
        </div>
      </div>
    </fieldset>
  );
}
