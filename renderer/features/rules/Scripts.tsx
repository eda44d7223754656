import { Pencil, Plus, Trash2 } from "lucide-react";
import { Script, scriptId } from "../../../shared/expression/scripts.ts";
import { starterScript } from "../../../shared/workspace/drafts.ts";
import type { Owner } from "../../../shared/workspace/rule-set.ts";
import { slot, useSlot } from "../../state/drafts.ts";
import { perform } from "../../state/perform.ts";
import { Button } from "../../ui/Button.tsx";
import { SchemaForm } from "../../ui/form/SchemaForm.tsx";
import { DraftBar } from "../settings/DraftBar.tsx";

const NOUNS = { functions: "function", parameters: "parameter" };

type Columns = readonly { name: string }[];

export const scriptDraftOf = (owner: Owner) => slot<Script>(owner, "work", "script");

export const ScriptForm = ({
  columns,
  ...props
}: {
  columns: Columns;
  value: Script;
  onChange(script: Script): void;
}) => (
  <SchemaForm
    {...props}
    schema={Script}
    label="Script"
    nouns={NOUNS}
    columns={columns.map(({ name }) => name)}
  />
);

interface Props {
  owner: Owner;
  columns: Columns;
  scripts: readonly Script[];
}

/** Each script with the signatures of its functions, or the editor of one. */
export function ScriptList({ owner, columns, scripts }: Props) {
  const draft = scriptDraftOf(owner);
  const edited = useSlot(draft);
  if (edited) {
    const { data: script } = Script.safeParse(edited);
    return (
      <>
        <ScriptForm columns={columns} value={edited} onChange={draft.set} />
        <DraftBar
          isValid={script !== undefined}
          onDiscard={() => draft.set(undefined)}
          onApply={async () =>
            script && (await perform({ type: "saveScript", owner, script })) && draft.set(undefined)
          }
        />
      </>
    );
  }
  return (
    <>
      <ul className="lines">
        {scripts.map((script) => {
          const [id, name] = [scriptId(script), scriptId({ functions: script.functions })];
          return (
            <li key={id}>
              <div>
                {script.functions.map((signature) => (
                  <Signature key={signature.name} {...signature} />
                ))}
              </div>
              <Button
                icon={Pencil}
                aria-label={`Edit the script ${name}`}
                onPress={() => draft.set({ ...script, id })}
              />
              <Button
                icon={Trash2}
                aria-label={`Delete the script ${name}`}
                onPress={() => perform({ type: "deleteScript", owner, id })}
              />
            </li>
          );
        })}
      </ul>
      {"dataset" in owner && (
        <div>
          <Button icon={Plus} onPress={() => draft.set(starterScript(scripts))}>
            Add a script
          </Button>
        </div>
      )}
    </>
  );
}

const Signature = ({ name, parameters, returns, description }: Script["functions"][number]) => (
  <p>
    <code className="mono">
      {name}({parameters.map((parameter) => `${parameter.name}: ${parameter.type}`).join(", ")}): {returns}
    </code>{" "}
    <span className="muted">{description}</span>
  </p>
);
