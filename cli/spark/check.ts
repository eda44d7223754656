import { basename } from "node:path";
import { UserError } from "../../shared/basics/errors.ts";
import type { HostServices } from "../../shared/check/services.ts";
import type { Engine } from "../../shared/engine/engine.ts";
import { exporterFor } from "../../shared/export/index.ts";
import { readFileName } from "../../shared/history/file-name.ts";
import type { Plan } from "../../shared/plan/plan.ts";
import { checkOnSpark, type SparkRunOptions, sparkScript } from "../../shared/spark/check.ts";
import type { CheckOptions } from "../api/options.ts";
import { periodOf } from "../api/runs.ts";
import { loadPlan } from "../plan-file.ts";
import { withServices } from "../services.ts";
import { withSpark } from "./target.ts";

const NEEDS_SPARK = "--spark-arg and --print-sql need --engine spark.";

/** Throws for options that do not go with the engine, before any work is done. */
export function usesSpark(paths: readonly string[], options: CheckOptions): boolean {
  const { engine, sparkArg, previous, cells, out = [], allTables, table } = options;
  if (engine !== "spark") {
    if (sparkArg) throw new UserError(NEEDS_SPARK);
    return false;
  }
  if (paths.length > 1 || allTables || table !== undefined)
    throw new UserError("Spark checks one table at a time.");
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
  options: CheckOptions,
  services: HostServices,
) =>
  withSpark(source, plan, options, services.progress, (target) => checkOnSpark(target, plan, run, services));

/** The statements that a check would run. */
export async function sparkScriptFor(paths: readonly string[], options: CheckOptions, engine: Engine) {
  if (!usesSpark(paths, options)) throw new UserError(NEEDS_SPARK);
  const [source] = paths;
  const plan = await loadPlan(options, source);
  const period = periodOf(options, readFileName(basename(source)).date, new Date());
  return withServices(engine, options, (services) =>
    withSpark(source, plan, options, services.progress, (target) =>
      sparkScript(target, plan, period, services),
    ),
  );
}
