import { quote, quoteAll } from "../../../basics/wording.ts";
import { requireColumn } from "../../../table/lookup.ts";
import {
  demandLengths,
  demandLimits,
  demandOneOf,
  demandPattern,
  demandType,
  demandValue,
} from "../demands.ts";
import type { PlanDraft } from "../draft.ts";
import { type Field, Scalar } from "../field.ts";
import { demandPrimaryKey, demandUnique } from "../keys.ts";
import { Constraints, type FieldDescriptor, Schema } from "./descriptor.ts";
import { notationOf } from "./types.ts";

/** A schema's fields. What they have in common goes into how the table is read. */
export function fieldsOf(draft: PlanDraft, schema: Schema): Field[] {
  const missing = schema.fields.map(({ missingValues = schema.missingValues }) => missingValues);
  const shared = missing[0].filter((text) => missing.every((fieldMissing) => fieldMissing.includes(text)));
  const nulls = [...new Set([...shared, ...(draft.read.nulls ?? [])])];
  draft.read.nulls = nulls;
  return schema.fields.map((descriptor, at) => ({
    ...notationOf(descriptor, draft),
    name: descriptor.name,
    missing: missing[at].filter((text) => !nulls.includes(text)),
  }));
}

/** Adds all that a schema says of its own table, foreign keys apart. */
export function demandSchema(draft: PlanDraft, schema: Schema): Field[] {
  const fields = fieldsOf(draft, schema);
  demandColumns(draft, fields, schema.fieldsMatch);
  for (const [at, field] of fields.entries()) demandField(draft, field, schema.fields[at]);
  demandPrimaryKey(draft, fieldsNamed(fields, schema.primaryKey ?? [], "primaryKey"));
  for (const key of schema.uniqueKeys) demandUnique(draft, fieldsNamed(fields, key, "uniqueKeys"));

  const keepingEmpty = schema.fields
    .filter(({ missingValues = schema.missingValues }) => !missingValues.includes(""))
    .map(({ name }) => name);
  if (keepingEmpty.length > 0) draft.skip(`empty cells as values in ${quoteAll(keepingEmpty)}`);
  // A schema may have keys of its own, so only those are listed that miss one of the standard's by their case.
  for (const key of Object.keys(schema)) {
    const meant = Object.keys(Schema.shape).find((known) => known.toLowerCase() === key.toLowerCase());
    if (meant && meant !== key) draft.skip(`${quote(key)}, which the standard spells ${quote(meant)}`);
  }
  return fields;
}

export const fieldsNamed = (fields: readonly Field[], names: readonly string[], place: string): Field[] =>
  names.map((name) => requireColumn(fields, name, place));

function demandColumns(draft: PlanDraft, fields: readonly Field[], match: Schema["fieldsMatch"]): void {
  const schema = Object.fromEntries(fields.map(({ name, type }) => [name, type]));
  const allowOthers = match === "subset" || match === "partial";
  const allowMissing = match === "superset" || match === "partial" || undefined;
  if (allowMissing) for (const { name } of fields) draft.optional.add(name);
  draft.add("The columns are as described", { type: "expectedSchema", schema, allowOthers, allowMissing });
  if (match === "exact" && fields.length > 1) draft.skip("the order of the columns");
}

function demandField(draft: PlanDraft, field: Field, descriptor: FieldDescriptor): void {
  const { constraints, categories } = descriptor;
  demandType(draft, field);
  if (constraints.required) demandValue(draft, field);
  if (constraints.unique) demandUnique(draft, [field]);
  demandLengths(draft, field, constraints);
  demandLimits(draft, field, constraints);
  if (constraints.pattern !== undefined) demandPattern(draft, field, constraints.pattern, "xml");
  for (const values of [categories, constraints.enum]) {
    if (!values) continue;
    const spelt = values.flatMap((value) => spellingsOf(value, descriptor));
    demandOneOf(draft, field, spelt);
  }
  for (const key of Object.keys(constraints))
    if (!Object.hasOwn(Constraints.shape, key))
      draft.skip(`the constraint ${quote(key)} on ${quote(field.name)}`);
  for (const key of Object.keys(descriptor))
    if (Object.hasOwn(Constraints.shape, key))
      draft.skip(`${quote(key)} on ${quote(field.name)}, which belongs under “constraints”`);
}

/** A boolean column stays text, since the schema picks its words. */
function spellingsOf(value: unknown, { type, trueValues, falseValues }: FieldDescriptor): Scalar[] {
  const scalar = Scalar.safeParse(value).data ?? JSON.stringify(value);
  if (type !== "boolean") return [scalar];
  return scalar === true || trueValues.includes(String(scalar)) ? trueValues : falseValues;
}
