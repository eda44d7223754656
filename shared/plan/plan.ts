import * as z from "zod";
import { Script } from "../expression/scripts.ts";
import { FixStep } from "../fixes/step.ts";
import { Relationship } from "../history/membership.ts";
import { LAYERS } from "../layers/index.ts";
import { ColumnName } from "../layers/settings.ts";
import { ColumnSettings } from "../profile/profile.ts";
import { ReadSettings } from "../read/settings.ts";
import { GroupUse } from "../rules/library.ts";
import { References } from "../rules/references.ts";
import { Rules } from "../rules/rule.ts";
import { TagWeight, type Weighing } from "../scoring/tags.ts";
import { findColumn } from "../table/lookup.ts";
import { PlanDecision } from "./decisions.ts";
import { parseOrExplain } from "./mistakes.ts";

const PASS_MARK = 75;

/** Left out or `true`, a layer runs in auto; `false` turns it off. */
const switchable = <Settings extends z.ZodType>({ settings }: { settings: Settings }) =>
  z.union([z.boolean(), settings]).optional();

/** Each part of the core owns the schema of its settings. This puts them together. */
export const Plan = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1).optional(),
  dataset: z.string().trim().min(1).optional(),
  read: ReadSettings.optional(),
  columns: z.record(z.string(), ColumnSettings).optional(),
  key: z.array(ColumnName).min(1).optional().describe("The columns that identify a row"),
  keepLatest: z
    .boolean()
    .optional()
    .describe("Keep the latest files in the history, to compare the next with"),
  tags: z.array(z.string()).optional(),
  collection: z.string().optional(),
  collectionTags: z.array(z.string()).optional(),
  tagWeights: z.record(z.string(), TagWeight).optional(),
  passMark: z.number().min(0).max(100).optional(),
  adaptive: switchable(LAYERS.adaptive),
  shapes: switchable(LAYERS.shapes),
  values: switchable(LAYERS.values),
  outliers: switchable(LAYERS.outliers),
  patterns: switchable(LAYERS.patterns),
  dupes: switchable(LAYERS.dupes),
  relationships: z
    .array(Relationship)
    .optional()
    .describe("The foreign keys between the tables of a delivery"),
  notRelationships: z.array(Relationship).optional().describe("Those that are discovered, and wrong"),
  references: References.optional(),
  scripts: z.array(Script).optional(),
  libraries: z.array(GroupUse).optional(),
  rules: Rules.optional(),
  fixes: z.array(FixStep).optional().describe("The steps that make the clean file. A check ignores them"),
  decisions: z
    .array(PlanDecision)
    .optional()
    .describe("What was accepted, confirmed or resolved in the window"),
  untranslated: z
    .array(z.string())
    .optional()
    .describe("What an imported contract demands and no rule checks"),
});
/** A plan with its defaults filled in. */
export type Plan = z.output<typeof Plan>;

export type WrittenPlan = z.input<typeof Plan>;

export const parsePlan = (written: unknown): Plan => parseOrExplain(Plan, written, "The plan");

export function weighingOf(plan: Plan, columns: readonly { name: string }[]): Weighing {
  return {
    passMark: plan.passMark ?? PASS_MARK,
    tags: [...new Set([...(plan.tags ?? []), ...(plan.collectionTags ?? [])])],
    tagWeights: Object.entries(plan.tagWeights ?? {}),
    columnTags: Object.entries(plan.columns ?? {}).flatMap(([name, { tags }]) =>
      tags ? [[findColumn(columns, name)?.name ?? name, tags]] : [],
    ),
  };
}
