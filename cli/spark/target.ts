import { basename, dirname } from "node:path";
import type { Progress } from "../../shared/basics/progress.ts";
import type { Plan } from "../../shared/plan/plan.ts";
import { listReferences } from "../../shared/rules/references.ts";
import type { SparkTarget } from "../../shared/spark/check.ts";
import { SparkProcess } from "./process.ts";
import { sourceOf } from "./source.ts";

/** Without a table to look up, Spark needs no metastore, and leaves none in the working folder. */
const NO_METASTORE = ["--conf", "spark.sql.catalogImplementation=in-memory"];

/** Starts Spark for some work on a source, and stops it afterwards. */
export async function withSpark<Result>(
  name: string,
  plan: Plan,
  { plan: planFile = ".", sparkArg = [] }: { plan?: string; sparkArg?: string[] },
  progress: Progress,
  work: (target: SparkTarget) => Promise<Result>,
): Promise<Result> {
  const [source, locate] = [sourceOf(name), (file: string) => sourceOf(file, dirname(planFile))];
  const sources = [source, ...listReferences(plan.references).map(({ file }) => locate(file))];
  const mayNameTables = sources.some((known) => "table" in known) || plan.libraries?.length;
  const spark = new SparkProcess([...(mayNameTables ? [] : NO_METASTORE), ...sparkArg], progress);
  try {
    return await work({
      session: { query: (...given) => spark.query(...given), locate },
      source,
      name: basename(name),
    });
  } finally {
    await spark.close();
  }
}
