import { type ReactNode, useState } from "react";
import { quote } from "../../../shared/basics/wording.ts";
import { Script } from "../../../shared/expression/scripts.ts";
import { typeOf } from "../../../shared/rules/catalogue/index.ts";
import type { RuleType } from "../../../shared/rules/definition.ts";
import { sentenceOf, type WrittenRule } from "../../../shared/rules/rule.ts";
import type { Draft } from "../../../shared/workspace/drafts.ts";
import type { Finished } from "../../../shared/workspace/rule-editing.ts";
import { editingOf, withEditedScript, withType } from "../../../shared/workspace/rule-editing.ts";
import type { Owner } from "../../../shared/workspace/rule-set.ts";
import { aboutOf } from "../../../shared/workspace/rule-types.ts";
import { perform } from "../../state/perform.ts";
import { Button } from "../../ui/Button.tsx";
import { Labelled } from "../../ui/fields.tsx";
import type { FormSetting } from "../../ui/form/form.ts";
import { Prose } from "./Prose.tsx";
import { type RuleColumn, RuleForm } from "./RuleForm.tsx";
import { ruleDraftOf } from "./rule-draft.ts";
import { ScriptForm } from "./Scripts.tsx";
import { TypeList } from "./TypeList.tsx";
import "../settings/settings.css";
import "./rules.css";

interface Props extends Pick<FormSetting, "choices" | "formats"> {
  draft: Draft;
  owner: Owner;
  columns: readonly RuleColumn[];
  /** Those of the plan or group that the rule is for. */
  rules: readonly { id?: string; name: string }[];
  scripts: Script[];
  preview(finished: Finished): ReactNode;
}

export function RuleEditor(props: Props) {
  const { owner, draft, columns, scripts } = props;
  const onChange = ruleDraftOf(owner).set;
  const [isRetyping, setIsRetyping] = useState(false);

  function start(type: RuleType) {
    onChange(withType(draft, type, columns, scripts));
    setIsRetyping(false);
  }

  if (draft.rule && !isRetyping)
    return <Editor {...props} rule={draft.rule} onRetype={() => setIsRetyping(true)} />;
  return (
    <TypeList onPick={start} onCancel={() => (draft.rule ? setIsRetyping(false) : onChange(undefined))} />
  );
}

function Editor({ rule, onRetype, ...props }: Props & { rule: WrittenRule; onRetype(): void }) {
  const { owner, draft, columns, rules, choices, formats, preview } = props;
  const onChange = ruleDraftOf(owner).set;
  const [isSaving, setIsSaving] = useState(false);
  const type = typeOf(rule);
  const { written, fallbackName, isTaken, called, edited, clash, functions, finished } = editingOf(
    { ...draft, rule },
    rules,
    props.scripts,
  );

  async function save() {
    setIsSaving(true);
    const script = edited && Script.parse(edited);
    if (await perform({ type: "saveRule", owner, rule: written, replaces: draft.replaces, script }))
      onChange(undefined);
    setIsSaving(false);
  }

  return (
    <section className="rule-editor" aria-label="Rule editor">
      <div className="rule-form stack">
        <header>
          <div>
            <h2>{type.title}</h2>
            <p className="muted">
              <Prose text={aboutOf(type)} />
            </p>
          </div>
          {/* The list that had the focus is gone, and the form is next from here. */}
          <Button look="link" autoFocus onPress={onRetype}>
            Change type
          </Button>
        </header>
        <RuleForm
          rule={rule}
          columns={columns}
          choices={{ ...choices, function: functions }}
          formats={formats}
          onChange={(next) => onChange({ ...draft, rule: next })}
        >
          {called && (
            <ScriptForm
              columns={columns}
              value={called}
              onChange={(next) => onChange(withEditedScript(draft, called, next))}
            />
          )}
          {clash && (
            <small className="fail" role="alert">
              {clash}
            </small>
          )}
        </RuleForm>
      </div>
      <div className="rule-preview stack">
        {finished ? (
          <>
            <p className="sentence">{sentenceOf(finished.rule)}</p>
            {preview(finished)}
          </>
        ) : (
          <p className="muted">Fill in the form to see what the rule demands.</p>
        )}
      </div>
      <footer>
        <Labelled label="Name">
          <input
            value={rule.name}
            placeholder={fallbackName}
            aria-invalid={isTaken}
            onChange={({ target }) => onChange({ ...draft, rule: { ...rule, name: target.value } })}
          />
        </Labelled>
        {isTaken && (
          <small className="fail" role="alert">
            Another rule is called {quote(written.name)}.
          </small>
        )}
        <span className="push" />
        <Button look="quiet" onPress={() => onChange(undefined)}>
          Cancel
        </Button>
        <Button look="primary" isDisabled={!finished || isTaken || isSaving} onPress={save}>
          Save rule
        </Button>
      </footer>
    </section>
  );
}
