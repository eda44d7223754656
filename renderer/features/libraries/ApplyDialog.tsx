import { useState } from "react";
import { idOf } from "../../../shared/basics/id.ts";
import { chosenRules, type GroupUse } from "../../../shared/rules/library.ts";
import {
  fitting,
  groupFor,
  groupUseOf,
  mappingByName,
  type StoredLibrary,
  type TypedName,
} from "../../../shared/workspace/libraries.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog, DialogFooter } from "../../ui/Dialog.tsx";
import { Checkbox, Labelled, Select } from "../../ui/fields.tsx";
import { GroupSelect, groupsIn, type LibraryGroup, NoGroups } from "./GroupSelect.tsx";

interface Props {
  libraries: readonly StoredLibrary[];
  columns: readonly TypedName[];
  /** The use that is being changed. */
  given?: GroupUse;
  answer(use?: GroupUse): void;
}

export function ApplyDialog({ libraries, columns, given, answer }: Props) {
  const groups = groupsIn(libraries);
  const givenAt = groups.findIndex(({ group }) => given && group === groupFor(libraries, given));
  const [at, setAt] = useState(Math.max(0, givenAt));
  if (groups.length === 0) return <NoGroups close={answer} />;
  return (
    <Dialog title="Apply a library">
      <GroupSelect groups={groups} value={at} onChange={setAt} />
      <Mapping
        key={at}
        {...groups[at]}
        columns={columns}
        given={at === givenAt ? given : undefined}
        answer={answer}
      />
    </Dialog>
  );
}

function Mapping({ library, group, columns, given, answer }: LibraryGroup & Omit<Props, "libraries">) {
  const [map, setMap] = useState(
    new Map(Object.entries({ ...mappingByName(group, columns), ...given?.map })),
  );
  const [ids, setIds] = useState(chosenRules(group, given ?? {}).map(idOf));
  const [prefix, setPrefix] = useState(given?.as ?? "");
  const { use, needed, isMapped } = groupUseOf(library, group, { map, ids, prefix });

  return (
    <>
      {group.description && <p className="muted">{group.description}</p>}
      <div className="fields">
        {needed.map((placeholder) => {
          const column = map.get(placeholder.name) ?? "";
          const offered = new Set(["", ...fitting(columns, placeholder).map(({ name }) => name), column]);
          return (
            <Labelled key={placeholder.name} label={`Column for ${placeholder.name} (${placeholder.type})`}>
              <Select
                value={column}
                options={[...offered].map((name) => [name, name || "Choose…"])}
                onChange={(next) => setMap(new Map(map).set(placeholder.name, next))}
              />
            </Labelled>
          );
        })}
      </div>
      <fieldset>
        <legend className="label">Rules</legend>
        {group.rules.map((rule) => (
          <Checkbox
            key={idOf(rule)}
            value={ids.includes(idOf(rule))}
            onChange={(isOn) => setIds(isOn ? [...ids, idOf(rule)] : ids.filter((id) => id !== idOf(rule)))}
          >
            <bdi className="clip">{rule.name}</bdi>
          </Checkbox>
        ))}
      </fieldset>
      <Labelled label="Their names start with">
        <input value={prefix} placeholder={group.name} onChange={({ target }) => setPrefix(target.value)} />
      </Labelled>
      <DialogFooter onCancel={answer}>
        <Button look="primary" isDisabled={!isMapped} onPress={() => answer(use)}>
          Apply
        </Button>
      </DialogFooter>
    </>
  );
}
