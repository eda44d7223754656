import { Upload } from "lucide-react";
import { readLibrary } from "../../../shared/plan/rules.ts";
import { MAIN_TABLE } from "../../../shared/query/tables.ts";
import { fromBlob } from "../../../shared/read/input.ts";
import { placeholdersOf } from "../../../shared/rules/library.ts";
import type { Draft } from "../../../shared/workspace/drafts.ts";
import { libraryNameOf, StoredLibrary } from "../../../shared/workspace/libraries.ts";
import type { GroupName } from "../../../shared/workspace/rule-set.ts";
import { platform } from "../../platform/index.ts";
import { useSlot } from "../../state/drafts.ts";
import { DOCUMENT_EXTENSIONS } from "../../state/files.ts";
import { attempt } from "../../state/notices.ts";
import { perform } from "../../state/perform.ts";
import { Signal, useSignal } from "../../state/signal.ts";
import { useLibraries } from "../../state/workspace.ts";
import { Button } from "../../ui/Button.tsx";
import { NameForm } from "../../ui/NameForm.tsx";
import { RuleEditor } from "../rules/RuleEditor.tsx";
import { ruleDraftOf } from "../rules/rule-draft.ts";
import { groupsIn, type LibraryGroup } from "./GroupSelect.tsx";
import { LibrarySection } from "./LibrarySection.tsx";
import "./libraries.css";

/** The group whose rule editor was opened last. It is open for as long as it has a draft. */
const editedGroup = new Signal<GroupName>({ library: "", group: "" });

async function importLibraries(): Promise<void> {
  for (const file of await platform.pickFiles(DOCUMENT_EXTENSIONS)) {
    const { groups } = await readLibrary(fromBlob(file.name, file));
    await perform({ type: "importLibrary", name: libraryNameOf(file.name), groups });
  }
}

export default function LibrariesScreen() {
  const libraries = useLibraries().value ?? [];
  const owner = useSignal(editedGroup);
  const draft = useSlot(ruleDraftOf(owner));
  const edited = groupsIn(libraries).find(
    ({ library, group }) => library === owner.library && group.name === owner.group,
  );
  if (draft && edited) return <GroupEditor {...edited} draft={draft} />;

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
          <NameForm noun="library" isFree={isFree} onAdd={(name) => perform({ type: "addLibrary", name })} />
          <Button look="quiet" icon={Upload} onPress={() => attempt(importLibraries)}>
            Import a library
          </Button>
        </div>
      </section>
      {libraries.map((library) => (
        <LibrarySection
          key={library.name}
          library={library}
          onDraft={(group, started) => {
            ruleDraftOf(group).set(started);
            editedGroup.set(group);
          }}
        />
      ))}
    </div>
  );
}

function GroupEditor({ library, group, draft }: LibraryGroup & { draft: Draft }) {
  return (
    <>
      <div className="toolbar">
        <h1 className="clip">
          {library}: {group.name}
        </h1>
      </div>
      <RuleEditor
        draft={draft}
        owner={{ library, group: group.name }}
        columns={placeholdersOf(group)}
        rules={group.rules}
        scripts={group.scripts}
        choices={{ table: [MAIN_TABLE] }}
        preview={() => (
          <p className="muted">Its rows are counted in each dataset that the group is applied to.</p>
        )}
      />
    </>
  );
}
