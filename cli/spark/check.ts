import { UserError } from "../../shared/basics/errors.ts";
import { quote } from "../../shared/basics/wording.ts";
import type { HostServices } from "../../shared/check/services.ts";
import type { Engine } from "../../shared/engine/engine.ts";
import { exporterFor } from "../../shared/export/index.ts";
import type { Plan } from "../../shared/plan/plan.ts";
import { checkOnSpark, type SparkRunOptions, sparkScript } from "../../shared/spark/check.ts";
import { type ServiceOptions, withServices } from "../services.ts";
import { print, printJson, warn } from "../terminal.ts";
import { withSpark } from "./target.ts";

export interface SparkOptions extends ServiceOptions {
  engine?: string;
  sparkArg?: string[];
  printSql?: boolean;
  json?: boolean;
  cells?: string;
  previous?: string;
  out?: string[];
}

/** Throws for options that do not go with the engine, before any work is done. */
export function usesSpark({ engine, sparkArg, printSql, previous, cells, out = [] }: SparkOptions): boolean {
  if (engine !== "spark") {
    if (sparkArg || printSql) throw new UserError("--spark-arg and --print-sql need --engine spark.");
    return false;
  }
  if (previous) throw new UserError("--previous compares rows, which do not come back from Spark.");
  const listing = cells ?? out.find((target) => exporterFor(target).needsRows);
  if (listing !== undefined)
    throw new UserError(`${listing} would list every flagged row, and only examples come back from Spark.`);
  return true;
}

export const checkWithSpark = (
  source: string,
  plan: Plan,
  run: SparkRunOptions,
  options: SparkOptions,
  services: HostServices,
) =>
  withSpark(source, plan, options, services.progress, (target) => checkOnSpark(target, plan, run, services));

/** The status is 1 if the statements leave a rule unchecked. */
export async function printSparkSql(
  source: string,
  plan: Plan,
  run: Pick<SparkRunOptions, "date" | "until">,
  options: SparkOptions,
  engine: Engine,
): Promise<void> {
  const script = await withServices(engine, options, (services) =>
    withSpark(source, plan, options, services.progress, (target) => sparkScript(target, plan, run, services)),
  );
  if (options.json) printJson(script);
  else print(...script.sql.split("\n"));
  for (const { rule, message } of script.errors) warn(`The rule ${quote(rule)} is left out. ${message}`);
  process.exitCode = script.errors.length > 0 ? 1 : 0;
}
