import { type ComponentType, use } from "react";
import { capitalize } from "../../../shared/basics/wording.ts";
import { type FieldProps, FormContext, type Shape } from "./form.ts";
import { Entries, Group, Keyed } from "./groups.tsx";
import { Choice, NumberField, Switch, TextField, Texts } from "./inputs.tsx";

function controlFor(shape: Shape) {
  if (shape.enum || shape.format === "column") return Choice;
  switch (shape.type) {
    case "object":
      return shape.properties ? Group : Keyed;
    case "array":
      return (shape.items as Shape).type === "object" ? Entries : Texts;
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
  const { shape, path } = props;
  const { issues, formats } = use(FormContext);
  const Control = formats?.[shape.format ?? ""] ?? (controlFor(shape) as ComponentType<FieldProps>);
  const issue = issues.find((each) => JSON.stringify(each.path) === JSON.stringify(path));
  return (
    <div className="field" data-type={shape.type}>
      <Control {...props} />
      {issue && (
        <small className="fail" role="alert">
          {capitalize(issue.message)}.
        </small>
      )}
    </div>
  );
}
