import { Upload } from "lucide-react";
import { useState } from "react";
import { quote } from "../../../shared/basics/wording.ts";
import type { Draft } from "../../../shared/workspace/drafts.ts";
import { placeholdersIn, replacing, StoredLibrary } from "../../../shared/workspace/libraries.ts";
import { attempt } from "../../state/notices.ts";
import { useLibraries } from "../../state/workspace.ts";
import { Button } from "../../ui/Button.tsx";
import { NameForm } from "../../ui/NameForm.tsx";
import { RuleEditor } from "../rules/RuleEditor.tsx";
import { changeGroup, changeLibrary, importLibraries } from "./actions.ts";
import { groupsIn, type LibraryGroup } from "./GroupSelect.tsx";
import { LibrarySection } from "./LibrarySection.tsx";
import "./libraries.css";

export default function LibrariesScreen() {
  const libraries = useLibraries().value ?? [];
  const [editing, setEditing] = useState<{ library: string; group: string; draft: Draft }>();
  const edited = groupsIn(libraries).find(
    ({ library, group }) => library === editing?.library && group.name === editing.group,
  );
  if (editing && edited)
    return (
      <GroupEditor
        {...edited}
        draft={editing.draft}
        onChange={(draft) => setEditing(draft && { ...editing, draft })}
      />
    );

  const isFree = (name: string) =>
    StoredLibrary.shape.name.safeParse(name).success && !libraries.some((other) => other.name === name);
  return (
    <div className="page settings">
      <section className="stack">
        <h1>Libraries</h1>
        <p className="muted">
          Write rules once and apply them to many datasets. They speak of placeholders, and each dataset says
          which of its columns those are.
        </p>
        <div className="row">
          <NameForm
            noun="library"
            isFree={isFree}
            onAdd={(name) => changeLibrary(`Added the library ${quote(name)}`, name, () => [])}
          />
          <Button look="quiet" icon={Upload} onPress={() => attempt(importLibraries)}>
            Import a library
          </Button>
        </div>
      </section>
      {libraries.map((library) => (
        <LibrarySection
          key={library.name}
          library={library}
          onDraft={(group, draft) => setEditing({ library: library.name, group: group.name, draft })}
        />
      ))}
    </div>
  );
}

function GroupEditor({
  library,
  group,
  draft,
  onChange,
}: LibraryGroup & { draft: Draft; onChange(draft?: Draft): void }) {
  return (
    <>
      <div className="toolbar">
        <h1 className="clip">
          {library}: {group.name}
        </h1>
      </div>
      <RuleEditor
        draft={draft}
        onChange={onChange}
        columns={placeholdersIn(group)}
        rules={group.rules}
        scripts={group.scripts}
        onSave={({ rule, scripts }) =>
          changeGroup(`Saved the rule ${quote(rule.name)}`, library, {
            ...group,
            scripts,
            rules: replacing(group.rules, draft.replaces, rule),
          })
        }
        preview={() => (
          <p className="muted">Its rows are counted in each dataset that the group is applied to.</p>
        )}
      />
    </>
  );
}
