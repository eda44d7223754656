import { open } from "../../shared/check/services.ts";
import { suggestRules } from "../../shared/check/suggest.ts";
import type { Engine } from "../../shared/engine/engine.ts";
import { readFileName } from "../../shared/history/file-name.ts";
import { runDate } from "../../shared/history/naming.ts";
import { parsePlan } from "../../shared/plan/plan.ts";
import { inputFile } from "../files.ts";
import { type PlanOptions, writtenPlan } from "../plan-file.ts";
import { type ServiceOptions, withServices } from "../services.ts";
import { printJson } from "../terminal.ts";

/** Prints the given plan, if any, with the suggested rules added. */
export async function suggestCommand(
  path: string,
  options: PlanOptions & ServiceOptions,
  engine: Engine,
): Promise<void> {
  const [file, written] = [await inputFile(path), await writtenPlan(options, path)];
  const plan = parsePlan(written);
  const date = runDate(readFileName(file.name).until ?? new Date().toISOString());
  const rules = await withServices(engine, options, async (services) =>
    suggestRules(await open(file, plan, services), plan, date, services),
  );
  printJson({ version: 1, ...written, rules: [...(written.rules ?? []), ...rules] });
}
