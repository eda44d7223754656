import { Pencil, Plus } from "lucide-react";
import { useState } from "react";
import * as z from "zod";
import { functionsIn, Script } from "../../../shared/expression/scripts.ts";
import { FIRST_SCRIPT } from "../../../shared/workspace/drafts.ts";
import { Button } from "../../ui/Button.tsx";
import { SchemaForm } from "../../ui/form/SchemaForm.tsx";
import { DraftBar } from "../settings/Section.tsx";

export const Scripts = z.array(Script).default([]);

const NOUNS = { "": "script", functions: "function", parameters: "parameter" };

interface Props {
  columns: readonly { name: string }[];
  value: Script[];
  onChange(scripts: Script[]): unknown;
}

export const ScriptsForm = ({ columns, ...props }: Props) => (
  <SchemaForm
    {...props}
    schema={Scripts}
    label="Script"
    nouns={NOUNS}
    columns={columns.map(({ name }) => name)}
  />
);

/** The signatures of some scripts' functions, which open into their editor. `onChange` says whether it kept them. */
export function ScriptList({ columns, value, onChange }: Props) {
  const [draft, setDraft] = useState<Script[]>();
  if (draft) {
    const { data: scripts } = Scripts.safeParse(draft);
    return (
      <>
        <ScriptsForm columns={columns} value={draft} onChange={setDraft} />
        <DraftBar
          isValid={scripts !== undefined}
          onDiscard={() => setDraft(undefined)}
          onApply={async () => scripts && (await onChange(scripts)) && setDraft(undefined)}
        />
      </>
    );
  }
  const hasAny = value.length > 0;
  return (
    <>
      {functionsIn(value).map(({ name, parameters, returns, description }) => (
        <p key={name}>
          <code className="mono">
            {name}({parameters.map((parameter) => `${parameter.name}: ${parameter.type}`).join(", ")}):{" "}
            {returns}
          </code>{" "}
          <span className="muted">{description}</span>
        </p>
      ))}
      <div>
        <Button icon={hasAny ? Pencil : Plus} onPress={() => setDraft(hasAny ? value : [FIRST_SCRIPT])}>
          {hasAny ? "Edit scripts" : "Add a script"}
        </Button>
      </div>
    </>
  );
}
