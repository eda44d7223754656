import { quote } from "../../shared/basics/wording.ts";
import type { Engine } from "../../shared/engine/engine.ts";
import { deliveryReport, jsonOfDelivery, jsonOfReport } from "../../shared/export/json.ts";
import { checkPaths } from "../api/check.ts";
import type { CheckOptions } from "../api/options.ts";
import type { Outcome } from "../api/outputs.ts";
import { sparkScriptFor } from "../spark/check.ts";
import { overviewOf, summaryOf } from "../summary.ts";
import { print, printJson, printJsonPieces, warn, wrote } from "../terminal.ts";

interface CommandOptions extends CheckOptions {
  json?: boolean;
  all?: boolean;
  printSql?: boolean;
}

export async function checkCommand(paths: string[], options: CommandOptions, engine: Engine): Promise<void> {
  if (options.printSql) return printSql(paths, options, engine);
  const outcome = await checkPaths(paths, options, engine, (shown, written) => show(shown, written, options));
  process.exitCode = ("tables" in outcome ? outcome : outcome.report).passed ? 0 : 1;
}

async function show(outcome: Outcome, written: readonly string[], { json, all = false }: CommandOptions) {
  if (json)
    return printJsonPieces(
      "tables" in outcome ? jsonOfDelivery(deliveryReport(outcome)) : jsonOfReport(outcome.report),
    );
  print(
    ...("tables" in outcome ? overviewOf(outcome, all) : summaryOf(outcome.report, all)),
    ...written.map(wrote),
  );
}

/** The status is 1 if the statements leave a rule unchecked. */
async function printSql(paths: string[], options: CommandOptions, engine: Engine): Promise<void> {
  const script = await sparkScriptFor(paths, options, engine);
  if (options.json) printJson(script);
  else print(...script.sql.split("\n"));
  for (const { rule, message } of script.errors) warn(`The rule ${quote(rule)} is left out. ${message}`);
  process.exitCode = script.errors.length > 0 ? 1 : 0;
}
