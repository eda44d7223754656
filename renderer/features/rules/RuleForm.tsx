import type { ReactNode } from "react";
import * as z from "zod";
import type { ColumnSummary } from "../../../shared/profile/summary.ts";
import { ROW_NUMBER } from "../../../shared/query/text.ts";
import { typeOf } from "../../../shared/rules/catalogue/index.ts";
import { isOnRows } from "../../../shared/rules/definition.ts";
import { RuleOptions, type WrittenRule } from "../../../shared/rules/rule.ts";
import type { TypedName } from "../../../shared/workspace/libraries.ts";
import { Captioned } from "../../ui/fields.tsx";
import type { FieldProps, FormSetting } from "../../ui/form/form.ts";
import { SchemaForm } from "../../ui/form/SchemaForm.tsx";
import { TagPicker } from "../tags/TagPicker.tsx";
import { ColumnFields } from "./ColumnFields.tsx";

/** A file's column, or a library's placeholder, which has no values. */
export type RuleColumn = TypedName & Partial<Pick<ColumnSummary, "commonest">>;

const { filter, coverage, severity, importance, origin, tags } = RuleOptions.shape;
const ForRows = z.object({
  filter,
  coverage,
  severity,
  importance,
  origin,
  tags: tags.meta({ description: "Tags", format: "tags" }),
});
const ForTable = ForRows.omit({ coverage: true });

const TITLES = {
  fail: "Fail the run",
  warn: "Only warn",
  authored: "Written by hand",
  inferred: "Suggested, so it only warns",
  lt: "Less than",
  lte: "At most",
  eq: "Equal to",
  gte: "At least",
  gt: "Greater than",
  min: "Lowest",
  max: "Highest",
  value: "The figure itself",
  change: "Its change",
  percent: "Its change in percent",
};

interface Props extends Pick<FormSetting, "choices" | "formats"> {
  rule: WrittenRule;
  columns: readonly RuleColumn[];
  onChange(rule: WrittenRule): void;
  /** What stands between the parameters and the options. */
  children?: ReactNode;
}

/** Every field follows from the rule's type. */
export function RuleForm({ rule, columns, onChange, choices, formats, children }: Props) {
  const type = typeOf(rule);
  const options = isOnRows(type) ? ForRows : ForTable;
  const setting: FormSetting = {
    columns: columns.map(({ name }) => name),
    titles: TITLES,
    nouns: { formats: "format", ranges: "range" },
    whenEmpty: { by: "The whole table", referenceBy: "The same names" },
    choices,
    formats: { ...formats, tags: TagsField },
    examples: columns.find(({ name }) => name === rule.columns?.[0])?.commonest?.map(({ text }) => text),
    namesAt([key]) {
      if (key === "match") return ["a", "b"];
      if (key === "sql")
        return [
          ...new Set([...columns.map(({ name }) => name), ROW_NUMBER, ...(choices?.referenceColumn ?? [])]),
        ];
      const isOverReference = String(key).startsWith("reference") && rule.reference !== undefined;
      return isOverReference ? (choices?.referenceColumn ?? []) : undefined;
    },
  };
  const part = (schema: z.ZodObject, label: string) => {
    const keys = Object.keys(schema.shape);
    const entries = Object.entries(rule).filter(([, value]) => value !== undefined);
    const rest = Object.fromEntries(entries.filter(([key]) => !keys.includes(key))) as WrittenRule;
    const params = Object.fromEntries(entries.filter(([key]) => keys.includes(key)));
    return (
      keys.length > 0 && (
        <SchemaForm
          {...setting}
          schema={schema}
          label={label}
          value={params}
          onChange={(next) => onChange({ ...rest, ...next })}
        />
      )
    );
  };
  return (
    <>
      <ColumnFields
        needs={type.columns}
        columns={columns}
        value={rule.columns ?? []}
        onChange={(names) => onChange({ ...rule, columns: names })}
      />
      {part(type.params, "Parameters")}
      {children}
      <h3>Options</h3>
      {part(options, "Options")}
    </>
  );
}

function TagsField({ label, value = [], onChange }: FieldProps) {
  return (
    <Captioned caption={label}>
      <TagPicker label={label} value={value as string[]} onChange={onChange} />
    </Captioned>
  );
}
