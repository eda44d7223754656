import { messageOf } from "../../basics/errors.ts";
import { quote } from "../../basics/wording.ts";
import type { WrittenPlan } from "../../plan/plan.ts";
import type { WrittenRule } from "../../rules/rule.ts";
import type { Importer, ImportOptions } from "../importer.ts";
import { parseJob } from "./job.ts";
import { fromSpark } from "./spark.ts";

export const griffinJob: Importer = {
  format: "Griffin job",
  recognizes: (document) => "data.sources" in document,
  translate: planOfJob,
};

/** A job's completeness measures as rules: a row fails where the measure would count it as incomplete. */
function planOfJob(written: unknown, { exprSense = "bad" }: ImportOptions): WrittenPlan {
  const rules: WrittenRule[] = [];
  const untranslated: string[] = [];
  for (const { name, type, config } of parseJob(written).measures) {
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
