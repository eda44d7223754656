import { type ReactNode, useState } from "react";
import { quote } from "../../../shared/basics/wording.ts";
import { functionsIn, type Script } from "../../../shared/expression/scripts.ts";
import { typeOf } from "../../../shared/rules/catalogue/index.ts";
import type { RuleType } from "../../../shared/rules/definition.ts";
import { type Rule, Rules, sentenceOf, type WrittenRule } from "../../../shared/rules/rule.ts";
import { aboutOf, type Draft, FIRST_SCRIPT, nameFor, startRule } from "../../../shared/workspace/drafts.ts";
import { Button } from "../../ui/Button.tsx";
import { Labelled } from "../../ui/fields.tsx";
import type { FormSetting } from "../../ui/form/form.ts";
import { Prose } from "./Prose.tsx";
import { type RuleColumn, RuleForm } from "./RuleForm.tsx";
import { Scripts, ScriptsForm } from "./Scripts.tsx";
import { TypeList } from "./TypeList.tsx";
import "../settings/settings.css";
import "./rules.css";

/** A rule that is fit to run, as it was written and with its defaults, and the scripts that go with it. */
export interface Finished {
  written: WrittenRule;
  rule: Rule;
  scripts: Script[];
}

interface Props extends Pick<FormSetting, "choices" | "formats"> {
  draft: Draft;
  /** Undefined closes the editor. */
  onChange(draft?: Draft): void;
  onSave(finished: Finished): Promise<boolean>;
  columns: readonly RuleColumn[];
  /** Those of the plan or group that the rule is for. */
  rules: readonly { name: string }[];
  scripts: Script[];
  preview(finished: Finished): ReactNode;
}

export function RuleEditor(props: Props) {
  const { draft, onChange, columns, scripts } = props;
  const [isRetyping, setIsRetyping] = useState(false);

  function start(type: RuleType) {
    const rule = startRule(type, columns, draft.rule);
    const needsScript = type.type === "userDefinedFunction" && (draft.scripts ?? scripts).length === 0;
    const started = needsScript
      ? { scripts: [FIRST_SCRIPT], rule: { ...rule, function: FIRST_SCRIPT.functions[0].name } }
      : { rule };
    onChange({ ...draft, ...started });
    setIsRetyping(false);
  }

  if (draft.rule && !isRetyping)
    return <Editor {...props} rule={draft.rule} onRetype={() => setIsRetyping(true)} />;
  return (
    <TypeList onPick={start} onCancel={() => (draft.rule ? setIsRetyping(false) : onChange(undefined))} />
  );
}

function Editor({ rule, onRetype, ...props }: Props & { rule: WrittenRule; onRetype(): void }) {
  const { draft, onChange, onSave, columns, rules, choices, formats, preview } = props;
  const [isSaving, setIsSaving] = useState(false);
  const type = typeOf(rule);
  const taken = rules.map(({ name }) => name).filter((name) => name !== draft.replaces);
  const fallbackName = nameFor(rule, taken);
  const written = { ...rule, name: rule.name.trim() || fallbackName, columns: rule.columns?.filter(Boolean) };
  const isTaken = taken.includes(written.name);
  const parsed = Rules.safeParse([written]).data?.[0];
  const callsScript = rule.type === "userDefinedFunction";
  const scripts = callsScript ? Scripts.safeParse(draft.scripts ?? props.scripts).data : props.scripts;
  const finished = parsed && scripts && { written, rule: parsed, scripts };
  const functions = functionsIn(scripts ?? props.scripts).map(({ name }) => name);

  async function save(whole: Finished) {
    setIsSaving(true);
    if (await onSave(whole)) onChange(undefined);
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
          {callsScript && (
            <ScriptsForm
              columns={columns}
              value={draft.scripts ?? props.scripts}
              onChange={(next) => onChange({ ...draft, scripts: next })}
            />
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
        <Button
          look="primary"
          isDisabled={!finished || isTaken || isSaving}
          onPress={() => finished && save(finished)}
        >
          Save rule
        </Button>
      </footer>
    </section>
  );
}
