import { open } from "../../shared/check/check.ts";
import { suggestRules } from "../../shared/check/suggest.ts";
import { nameAndDate, runDate } from "../../shared/history/naming.ts";
import { parsePlan } from "../../shared/plan/plan.ts";
import type { EngineName } from "../engines/start.ts";
import { inputFile } from "../files.ts";
import { type PlanOptions, writtenPlan } from "../plan-file.ts";
import { printJson } from "../terminal.ts";
import { withTools } from "../tools.ts";

/** Prints the given plan, if any, with the suggested rules added. */
export async function suggestCommand(
  path: string,
  options: PlanOptions & { engine?: EngineName },
): Promise<void> {
  const [file, written] = [await inputFile(path), await writtenPlan(options, path)];
  const plan = parsePlan(written);
  const date = runDate(nameAndDate(file.name).date ?? new Date().toISOString());
  const rules = await withTools(options, async (tools) =>
    suggestRules(await open(file, plan, tools), plan, date, tools),
  );
  printJson({ version: 1, ...written, rules: [...(written.rules ?? []), ...rules] });
}
