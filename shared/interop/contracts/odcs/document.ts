import * as z from "zod";
import { Labelled, Names, Scalar } from "../field.ts";

/** A tag with a value becomes `key:value`. */
const Tags = z
  .array(z.union([z.string(), z.record(z.string(), Scalar)]))
  .transform((tags) =>
    tags.flatMap((tag) =>
      typeof tag === "string" ? tag : Object.entries(tag).map((pair) => pair.join(":")),
    ),
  )
  .default([]);

const Listed = z.array(z.union([Scalar, z.null()]));
const Interval = z.array(z.number()).length(2);

export const Arguments = z
  .looseObject({
    validValues: Listed,
    missingValues: Listed,
    pattern: z.string(),
    properties: z.array(z.string()).min(1),
  })
  .partial();
export type Arguments = z.infer<typeof Arguments>;

export const Quality = z
  .looseObject({
    id: z.string(),
    name: z.string(),
    type: z.string(),
    metric: z.string(),
    /** What version 3.0 calls the metric. */
    rule: z.string(),
    arguments: Arguments.nullable(),
    validValues: Listed,
    pattern: z.string(),
    unit: z.string(),
    severity: z.string(),
    mustBe: z.unknown(),
    mustNotBe: z.unknown(),
    mustBeGreaterThan: z.number(),
    mustBeGreaterOrEqualTo: z.number(),
    mustBeLessThan: z.number(),
    mustBeLessOrEqualTo: z.number(),
    mustBeBetween: Interval,
    mustNotBeBetween: Interval,
  })
  .partial()
  .extend({ tags: Tags });
export type Quality = z.infer<typeof Quality>;

const Relationship = z.object({ type: z.string().default("foreignKey"), from: Names.optional(), to: Names });
export type Relationship = z.infer<typeof Relationship>;

export const Options = z
  .looseObject({
    format: z.string(),
    minLength: z.int().min(0),
    maxLength: z.int().min(0),
    pattern: z.string(),
    minimum: Scalar,
    maximum: Scalar,
    exclusiveMinimum: Scalar,
    exclusiveMaximum: Scalar,
    multipleOf: z.number().positive(),
    timezone: z.boolean(),
    defaultTimezone: z.string(),
  })
  .partial();
export type Options = z.infer<typeof Options>;

const Named = z.looseObject({
  id: z.string().optional(),
  name: z.string().min(1),
  physicalName: z.string().min(1).optional(),
  logicalType: z.string().optional(),
  tags: Tags,
  quality: z.array(Quality).default([]),
  relationships: z.array(Relationship).default([]),
});

export const Property = Named.extend({
  logicalTypeOptions: Options.default({}),
  required: z.boolean().optional(),
  unique: z.boolean().optional(),
  primaryKey: z.boolean().optional(),
  enum: z.array(Labelled).optional(),
});
export type Property = z.infer<typeof Property>;

export const Table = Named.extend({ properties: z.array(Property).default([]) });
export type Table = z.infer<typeof Table>;

export const Contract = z.object({
  apiVersion: z.string().regex(/^v3\./, "must be v3.0.0 or a later version 3"),
  tags: Tags,
  schema: z.array(Table).default([]),
  slaProperties: z.array(z.object({ property: z.string() })).default([]),
});

/** The keys of a table or a property that demand nothing of the data. */
export const DESCRIPTIVE_KEYS = new Set(
  `description businessName physicalType authoritativeDefinitions customProperties synonyms deprecated context examples
  dataGranularityDescription classification criticalDataElement encryptedName partitioned partitionKeyPosition
  primaryKeyPosition semanticType transformDescription transformLogic transformSourceObjects`.split(/\s+/),
);
