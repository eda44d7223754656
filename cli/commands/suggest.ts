import { open } from "../../shared/check/check.ts";
import { suggestRules } from "../../shared/check/suggest.ts";
import type { Engine } from "../../shared/engine/engine.ts";
import { nameAndDate, runDate } from "../../shared/history/naming.ts";
import { parsePlan } from "../../shared/plan/plan.ts";
import { inputFile } from "../files.ts";
import { type PlanOptions, writtenPlan } from "../plan-file.ts";
import { printJson } from "../terminal.ts";
import { type ToolOptions, withTools } from "../tools.ts";

/** Prints the given plan, if any, with the suggested rules added. */
export async function suggestCommand(
  path: string,
  options: PlanOptions & ToolOptions,
  engine: Engine,
): Promise<void> {
  const [file, written] = [await inputFile(path), await writtenPlan(options, path)];
  const plan = parsePlan(written);
  const date = runDate(nameAndDate(file.name).date ?? new Date().toISOString());
  const rules = await withTools(engine, options, async (tools) =>
    suggestRules(await open(file, plan, tools), plan, date, tools),
  );
  printJson({ version: 1, ...written, rules: [...(written.rules ?? []), ...rules] });
}
