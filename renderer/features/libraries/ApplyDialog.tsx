import { useState } from "react";
import { type GroupUse, placeholdersUsed } from "../../../shared/rules/library.ts";
import {
  fitting,
  groupFor,
  libraryFileName,
  mappingByName,
  placeholdersIn,
  type StoredLibrary,
  type TypedName,
} from "../../../shared/workspace/libraries.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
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
  const [names, setNames] = useState(given?.rules ?? group.rules.map(({ name }) => name));
  const [prefix, setPrefix] = useState(given?.as ?? "");
  const chosen = group.rules.filter(({ name }) => names.includes(name));
  const needed = new Set(chosen.flatMap((rule) => placeholdersUsed(rule, group)));
  const use = {
    file: libraryFileName(library),
    group: group.name,
    map: Object.fromEntries(
      [...map].filter(([name, column]) => column && Object.hasOwn(group.placeholders, name)),
    ),
    // Left out, rules that the group gains later apply too.
    rules: chosen.length < group.rules.length ? chosen.map(({ name }) => name) : undefined,
    as: prefix.trim() || undefined,
  };

  return (
    <>
      {group.description && <p className="muted">{group.description}</p>}
      <div className="fields">
        {placeholdersIn(group)
          .filter(({ name }) => needed.has(name))
          .map((placeholder) => {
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
        {group.rules.map(({ name }) => (
          <Checkbox
            key={name}
            value={names.includes(name)}
            onChange={(isOn) => setNames(isOn ? [...names, name] : names.filter((other) => other !== name))}
          >
            <bdi className="clip">{name}</bdi>
          </Checkbox>
        ))}
      </fieldset>
      <Labelled label="Their names start with">
        <input value={prefix} placeholder={group.name} onChange={({ target }) => setPrefix(target.value)} />
      </Labelled>
      <footer>
        <Button look="quiet" onPress={() => answer()}>
          Cancel
        </Button>
        <Button
          look="primary"
          isDisabled={[...needed].some((name) => !map.get(name))}
          onPress={() => answer(use)}
        >
          Apply
        </Button>
      </footer>
    </>
  );
}
