import { messageOf } from "../../basics/errors.ts";
import { quote } from "../../basics/wording.ts";
import type { WrittenPlan } from "../../plan/plan.ts";
import type { WrittenRule } from "../../rules/rule.ts";
import { chooseTable } from "../contracts/tables.ts";
import type { Importer, ImportOptions } from "../importer.ts";
import { parseJob } from "./job.ts";
import { fromSpark } from "./spark.ts";

export const griffinJob: Importer = {
  format: "Griffin job",
  recognizes: (document) => "data.sources" in document,
  translate: planOfJob,
  needsExprSense: (document) =>
    parseJob(document).measures.some(
      ({ type, config }) => type === "completeness" && typeof config.expr === "string",
    ),
};

/** A job's completeness measures as rules: a row fails where the measure would count it as incomplete. */
function planOfJob(written: unknown, { exprSense = "bad", dataFileName }: ImportOptions): WrittenPlan {
  const rules: WrittenRule[] = [];
  const untranslated: string[] = [];
  const job = parseJob(written);
  const measured = job["data.sources"].filter(({ name }) =>
    job.measures.some((measure) => measure["data.source"] === name && measure.type === "completeness"),
  );
  const source =
    measured.length > 1
      ? chooseTable(measured, ({ name, connector }) => [name, ...connector.config.paths], dataFileName)
      : undefined;
  for (const { name, type, config, "data.source": on } of job.measures) {
    if (source && on !== source.name) {
      untranslated.push(`the measure ${quote(name)} of the source ${quote(on)}`);
      continue;
    }
    if (type !== "completeness" || typeof config.expr !== "string") {
      untranslated.push(`the ${type} measure ${quote(name)}`);
      continue;
    }
    try {
      const marks = fromSpark(config.expr, { tables: [], columns: [] }).parts.join("");
      rules.push({
        name,
        type: "satisfiesExpression",
        expression: `(${marks}) IS ${exprSense === "bad" ? "NOT TRUE" : "TRUE"}`,
      });
    } catch (error) {
      untranslated.push(`the completeness measure ${quote(name)}. ${messageOf(error)}`);
    }
  }
  return { rules, ...(untranslated.length > 0 && { untranslated }) };
}
