import * as z from "zod";
import { quote } from "../../basics/wording.ts";
import { parseOrExplain } from "../../plan/mistakes.ts";
import { SparkOptions, Switch } from "./options.ts";

// Griffin's jobs hold many keys that matter only on a cluster, so unknown keys are ignored.

const refusing = (refuse: (given: string) => string) => ({
  error: ({ input }: { input?: unknown }) => refuse(String(input)),
});

/** A word in any case, from a few. */
const choice = <const Choices extends readonly [string, ...string[]]>(choices: Choices, what: string) =>
  z
    .string()
    .refine(
      (given) => choices.includes(given.toLowerCase()),
      refusing((given) => `the ${what} ${quote(given)} does not run in Assay; use ${choices.join(", ")}`),
    )
    .transform((given) => given.toLowerCase() as Choices[number]);

const FileConfig = z.object({
  format: choice(["parquet", "csv", "tsv", "json", "text"], "format").prefault("parquet"),
  paths: z.array(z.string()).min(1),
  skipErrorPaths: Switch.default(false),
  options: SparkOptions.prefault({}),
  schema: z
    .array(z.object({ name: z.string(), type: z.string() }))
    .min(1)
    .optional(),
});
export type FileConfig = z.output<typeof FileConfig>;

const Connector = z
  .looseObject({ type: choice(["file"], "connector") })
  .pipe(
    z.object({ type: z.literal("file"), config: FileConfig, "pre.proc": z.array(z.string()).default([]) }),
  );

const Measure = z.object({
  name: z.string().min(1),
  type: choice(
    ["completeness", "duplication", "accuracy", "schemaconformance", "sparksql", "profiling"],
    "measure",
  ),
  "data.source": z.string(),
  config: z.record(z.string(), z.unknown()).default({}),
  out: z
    .array(z.object({ type: choice(["metric", "record"], "output"), name: z.string().optional() }))
    .default([]),
});
export type Measure = z.output<typeof Measure>;

const Job = z.object({
  name: z.string(),
  "process.type": choice(["batch"], "process type").optional(),
  "evaluate.rule": z
    .unknown()
    .refine((given) => given === undefined, "this older form does not run in Assay; write it as measures")
    .optional(),
  "data.sources": z.array(z.object({ name: z.string(), connector: Connector })).min(1),
  measures: z.array(Measure),
});
export type Job = z.output<typeof Job>;

export const parseJob = (written: unknown): Job => parseOrExplain(Job, written, "The job");
