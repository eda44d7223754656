import * as z from "zod";
import { Labelled, Names, Scalar } from "../field.ts";

const MissingValues = z.array(
  z.union([z.string(), z.object({ value: z.string() }).transform(({ value }) => value)]),
);

export const Constraints = z
  .looseObject({
    required: z.boolean(),
    unique: z.boolean(),
    minLength: z.int().min(0),
    maxLength: z.int().min(0),
    minimum: Scalar,
    maximum: Scalar,
    exclusiveMinimum: Scalar,
    exclusiveMaximum: Scalar,
    pattern: z.string(),
    enum: z.array(z.unknown()),
  })
  .partial();

export const FieldDescriptor = z.looseObject({
  name: z.string().min(1),
  type: z.string().default("any"),
  format: z.string().default("default"),
  constraints: Constraints.default({}),
  categories: z.array(Labelled).optional(),
  missingValues: MissingValues.optional(),
  trueValues: z.array(z.string()).default(["true", "True", "TRUE", "1"]),
  falseValues: z.array(z.string()).default(["false", "False", "FALSE", "0"]),
  decimalChar: z.string().min(1).default("."),
  groupChar: z.string().default(""),
  bareNumber: z.boolean().default(true),
  delimiter: z.string().min(1).default(","),
  itemType: z.string().default("string"),
});
export type FieldDescriptor = z.infer<typeof FieldDescriptor>;

const ForeignKey = z
  .object({ fields: Names, reference: z.object({ resource: z.string().default(""), fields: Names }) })
  .refine(
    ({ fields, reference }) => fields.length === reference.fields.length,
    "must name as many fields as its reference does",
  );

export const Schema = z.looseObject({
  fields: z.array(FieldDescriptor).min(1),
  fieldsMatch: z.enum(["exact", "equal", "subset", "superset", "partial"]).default("exact"),
  missingValues: MissingValues.default([""]),
  primaryKey: Names.optional(),
  uniqueKeys: z.array(Names).default([]),
  foreignKeys: z.array(ForeignKey).default([]),
});
export type Schema = z.infer<typeof Schema>;

export const Dialect = z.record(z.string(), z.unknown());

/** A schema or a dialect that is text is the path to one. */
export const Resource = z.object({
  name: z.string().default("data"),
  path: z.union([z.string(), z.array(z.string())]).optional(),
  encoding: z.string().optional(),
  hash: z.unknown().optional(),
  bytes: z.unknown().optional(),
  dialect: z.union([z.string(), Dialect]).optional(),
  schema: z.union([z.string(), Schema]).optional(),
});
export type Resource = z.infer<typeof Resource>;

export const Package = z.object({ resources: z.array(Resource), keywords: z.array(z.string()).default([]) });
export type Package = z.infer<typeof Package>;
