import { type ComponentType, use } from "react";
import { capitalize } from "../../../shared/basics/wording.ts";
import { CodeField } from "./CodeField.tsx";
import { choicesFor, type FieldProps, FormContext, type FormSetting, type Shape } from "./form.ts";
import { Entries, Group, Keyed } from "./groups.tsx";
import { Choice, NumberField, NumberOrText, Switch, TextField, ValueList } from "./inputs.tsx";

function controlFor(shape: Shape, setting: FormSetting) {
  if (shape.enum || choicesFor(shape, setting)) return Choice;
  if (["expression", "query", "javascript"].includes(shape.format ?? "")) return CodeField;
  if (shape.anyOf) return NumberOrText;
  switch (shape.type) {
    case "object":
      return shape.properties ? Group : Keyed;
    case "array":
      return (shape.items as Shape).type === "object" ? Entries : ValueList;
    case "boolean":
      return Switch;
    case "number":
    case "integer":
      return NumberField;
    default:
      return TextField;
  }
}

export function Field(props: FieldProps) {
  const { shape, path, value } = props;
  const { issues, formats, ...setting } = use(FormContext);
  const Control = formats?.[shape.format ?? ""] ?? (controlFor(shape, setting) as ComponentType<FieldProps>);
  const issue = issues.find((candidate) => JSON.stringify(candidate.path) === JSON.stringify(path));
  return (
    <div className="field" data-type={shape.type} data-format={shape.format}>
      <Control {...props} />
      {/* A field that the user has yet to come to is no mistake. */}
      {issue && value === undefined && <small>Still to fill in.</small>}
      {issue && value !== undefined && (
        <small className="fail" role="alert">
          {capitalize(issue.message)}.
        </small>
      )}
    </div>
  );
}
