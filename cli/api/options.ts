import * as z from "zod";
import { EXPR_SENSES } from "../../shared/interop/importer.ts";
import { ENGINES } from "../engines/start.ts";
import { parseMemory } from "../memory.ts";
import type * as Declared from "./assay.d.ts";

// What a program passes is checked as a plan is, since a misspelt option would otherwise be ignored.

/** A schema for each declared option, and for no other. */
type Shape<Options> = { [Name in keyof Options]-?: z.ZodType<unknown, Options[Name]> };

export const Path = z.string().min(1);
const several = (item: z.ZodString) =>
  z.union([item, z.array(item).readonly()]).transform((given) => [given].flat());
export const Paths = several(Path).refine((paths) => paths.length > 0, "must name a file");

const common = {
  plan: Path.optional(),
  engine: z.enum(ENGINES).optional(),
  onWarning: z
    .custom<(message: string) => void>((given) => typeof given === "function", "must be a function")
    .optional(),
};
const reading = { ...common, sheet: z.string().optional(), completenessExpr: z.enum(EXPR_SENSES).optional() };
const reporting = { out: several(Path).optional(), cells: Path.optional() };

export const CheckOptions = z.strictObject({
  ...reading,
  ...reporting,
  engine: z.enum([...ENGINES, "spark"]).optional(),
  sparkArg: several(z.string()).optional(),
  history: Path.optional(),
  save: z.boolean().default(true),
  dataset: z.string().optional(),
  date: z.string().optional(),
  previous: Path.optional(),
  allTables: z.boolean().optional(),
  table: z.string().optional(),
  finding: several(z.string()).optional(),
  values: z.boolean().default(true),
  memory: z.string().transform(parseMemory).optional(),
} satisfies Shape<Declared.CheckOptions>);
export type CheckOptions = z.output<typeof CheckOptions>;

export const DiffOptions = z.strictObject({
  ...common,
  ...reporting,
  key: several(z.string()).optional(),
  ignore: several(z.string()).optional(),
  tolerance: z.number().min(0).optional(),
} satisfies Shape<Declared.DiffOptions>);
export type DiffOptions = z.output<typeof DiffOptions>;

export const FixOptions = z.strictObject({
  ...reading,
  out: Path,
  suggestions: z.enum(["none", "safe", "likely"]).optional(),
  log: Path.optional(),
  removed: Path.optional(),
  savePlan: Path.optional(),
} satisfies Shape<Declared.FixOptions>);
export type FixOptions = z.output<typeof FixOptions>;
