import { type ComponentType, createContext } from "react";
import type * as z from "zod";

/** A field's JSON Schema. Its `description` is the label. */
export type Shape = z.core.JSONSchema.JSONSchema;

export interface FieldProps<Value = unknown> {
  shape: Shape;
  label: string;
  /** Where the value lies in the whole, as zod's issues name it. */
  path: readonly PropertyKey[];
  value: Value | undefined;
  onChange(value: Value | undefined): void;
  isRequired?: boolean;
}

export interface FormSetting {
  /** The choices for a text whose `format` is `column`. */
  columns: readonly string[];
  /** The choices for texts of other formats. Without them, such a text is typed. */
  choices?: Record<string, readonly string[] | undefined>;
  /** Texts to offer in a list that takes any. */
  examples?: readonly string[];
  /** The names that the code at a path may use, where they are not the columns. */
  namesAt?(path: FieldProps["path"]): readonly string[] | undefined;
  /** Words for the options of an enum whose values do not speak for themselves. */
  titles?: Record<string, string | undefined>;
  /** What an entry of a list is called, by the list's key. The outermost list has an empty key. */
  nouns?: Record<string, string | undefined>;
  /** What a list that is left empty stands for, by its key. */
  whenEmpty?: Record<string, string | undefined>;
  /** Further controls, by the `format` in a field's metadata. */
  formats?: Record<string, ComponentType<FieldProps>>;
}

interface Form extends FormSetting {
  issues: readonly z.core.$ZodIssue[];
  /** Fields and their groups hold each other, so the groups get this from here and not by an import. */
  Field: ComponentType<FieldProps>;
}

export const FormContext = createContext<Form>({ columns: [], issues: [], Field: () => null });

export const choicesFor = ({ format = "" }: Shape, { columns, choices }: FormSetting) =>
  format === "column" ? columns : choices?.[format];

/** “rowCount” as “Row count”. */
export const titleOf = (key: string): string =>
  key
    .replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
    .replace(/^./, (first) => first.toUpperCase());
