import { useMemo } from "react";
import * as z from "zod";
import { Field } from "./Field.tsx";
import { FormContext, type FormSetting } from "./form.ts";
import "./form.css";

interface Props<Value> extends FormSetting {
  schema: z.ZodType;
  label: string;
  /** As the user wrote it: what is left out shows its default. */
  value: Value;
  onChange(value: Value): void;
}

/** A form whose fields, labels, limits and errors all come from a zod schema. */
export function SchemaForm<Value>({ schema, label, value, onChange, ...setting }: Props<Value>) {
  const shape = useMemo(() => z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }), [schema]);
  const issues = schema.safeParse(value, { error: plainly }).error?.issues ?? [];
  return (
    <FormContext value={{ ...setting, issues, Field }}>
      <Field
        shape={shape}
        label={label}
        path={[]}
        value={value}
        onChange={(next) => onChange(next as Value)}
        isRequired
      />
    </FormContext>
  );
}

function plainly(issue: z.core.$ZodRawIssue): string | undefined {
  const isList = Array.isArray(issue.input);
  if (issue.code === "too_small")
    return `${isList ? "choose" : "must be"} ${issue.inclusive ? "at least" : "above"} ${issue.minimum}`;
  if (issue.code === "too_big")
    return `${isList ? "choose" : "must be"} ${issue.inclusive ? "at most" : "below"} ${issue.maximum}`;
  return issue.code === "invalid_type" && issue.expected === "int" ? "must be a whole number" : undefined;
}
