import { formerTableNames } from "../history/deliveries.ts";
import type { History } from "../history/history.ts";
import type { Membership } from "../history/membership.ts";
import type { RunSummary } from "../history/run.ts";
import { importTablePlans } from "../interop/delivery.ts";
import { importerOf, importPlan } from "../interop/import.ts";
import type { ExprSense } from "../interop/importer.ts";
import { readDocument } from "../plan/document.ts";
import type { CommandOf } from "../workspace/commands/index.ts";
import type { OpenDelivery } from "../workspace/deliveries.ts";
import { unpackPlan } from "../workspace/plan-archive.ts";

/** Gives the user's answer, or throws Cancelled. */
type AskSense = (file: string) => Promise<ExprSense>;

/** The command that imports a plan, its archive or a contract into a run's dataset. */
export async function planImport(
  file: File,
  { dataset, delivery }: RunSummary,
  askSense: AskSense,
): Promise<CommandOf<"importPlan">> {
  const { input, exprSense, hasTables, source } = await readSource(file, askSense);
  // A table of a delivery takes its part of what describes several, with its keys into the others.
  const part =
    delivery && hasTables
      ? (await importTablePlans(input, delivery, { exprSense })).plans.get(delivery.table)
      : undefined;
  const plan =
    part ?? (await importPlan(input, { dataFileName: delivery?.table ?? dataset, exprSense })).plan;
  return { type: "importPlan", ...source, dataset, plan };
}

/** The same for all the tables of a delivery. */
export async function deliveryPlanImport(
  file: File,
  { tables }: OpenDelivery,
  askSense: AskSense,
  history: History,
): Promise<CommandOf<"importDeliveryPlan">> {
  const { input, exprSense, source } = await readSource(file, askSense);
  // The file may be from a month in which a sheet had another name.
  const renamed: Membership["renamed"] = [];
  const present = tables.map(({ name }) => name);
  for (const { name, summary } of tables)
    for (const former of await formerTableNames(history, summary.dataset))
      if (!present.includes(former)) renamed.push([former, name]);
  const { plans, absent } = await importTablePlans(input, { tables: present, renamed }, { exprSense });
  const parts = tables.flatMap(({ name, summary: { dataset } }) => {
    const plan = plans.get(name);
    return plan ? { dataset, plan } : [];
  });
  return { type: "importDeliveryPlan", ...source, parts, absent };
}

async function readSource(file: File, askSense: AskSense) {
  const { plan: input, ...archived } = await unpackPlan(file);
  const document = await readDocument(input);
  const importer = importerOf(document);
  return {
    input,
    exprSense: importer?.needsExprSense?.(document) ? await askSense(file.name) : undefined,
    hasTables: importer
      ? ((await importer.forDelivery?.(document, [], {}))?.expected.length ?? 0) > 1
      : "tables" in Object(document),
    source: { file: file.name, isContract: importer !== undefined, ...archived },
  };
}
