import { UserError } from "../../shared/basics/errors.ts";
import { checkDelivery, type DeliveryOptions } from "../../shared/delivery/delivery.ts";
import { DeliveryPlan, planOfTable } from "../../shared/delivery/plan.ts";
import type { Engine } from "../../shared/engine/engine.ts";
import { importPlan } from "../../shared/interop/import.ts";
import { readDocument } from "../../shared/plan/document.ts";
import { parseOrExplain } from "../../shared/plan/mistakes.ts";
import { parsePlan } from "../../shared/plan/plan.ts";
import { inputFile, refuseToOverwrite } from "../files.ts";
import { historyIn, warnOfDamage } from "../history.ts";
import type { LocalParcel } from "../parcel.ts";
import { filesBeside, pathsOf } from "../plan-file.ts";
import { withServices } from "../services.ts";
import type { CheckOptions } from "./options.ts";
import { type OnOutcome, type Outcome, outputsOf, writeOutputs } from "./outputs.ts";
import { periodOf, saveRun } from "./runs.ts";

export async function checkParcel(
  parcel: LocalParcel,
  options: CheckOptions,
  engine: Engine,
  onOutcome?: OnOutcome,
): Promise<Outcome> {
  refuseOptions(options, ["previous", "sheet"]);
  const { dataset, ...plans } = await plansOf(options);
  const history = options.history === undefined ? undefined : historyIn(options.history);
  const name = options.dataset?.trim() || dataset || parcel.name;
  const run = { ...plans, ...periodOf(options, parcel.date, new Date()), history, only: options.table };
  const delivery = await withServices(engine, options, (services) =>
    checkDelivery({ ...parcel, name }, run, services),
  );

  const { tables, damaged, missing } = delivery;
  await refuseToOverwrite(
    [...parcel.paths, ...tables.flatMap(({ plan }) => pathsOf(plan, options))],
    outputsOf(options),
  );
  const isOneTable =
    options.table !== undefined || (tables.length === 1 && damaged.length + missing.length === 0);
  const exported = tables.map(({ name, report, checked }) => ({ name, report, cells: checked }));
  const outcome = await writeOutputs(
    isOneTable ? exported[0] : { ...delivery, tables: exported },
    options,
    onOutcome,
  );
  if (history && options.save)
    for (const { checked, file, plan } of tables) await saveRun(history, checked, file, plan);
  if (history) warnOfDamage(history);
  return outcome;
}

function refuseOptions(options: CheckOptions, names: (keyof CheckOptions)[]): void {
  const given = names.find((name) => options[name] !== undefined);
  if (given)
    throw new UserError(
      `--${given} is for a single table, and this is a delivery of several. Check that table alone.`,
    );
}

/** A plan for the whole delivery, or else a plan or contract that is applied to each table. */
async function plansOf({
  plan: path,
  completenessExpr: exprSense,
}: CheckOptions): Promise<Pick<DeliveryOptions, "planOf" | "planned"> & { dataset?: string }> {
  const file = path === undefined ? undefined : await inputFile(path);
  const written = file ? await readDocument(file) : {};
  if (file && !Object.keys(written ?? {}).some((key) => key === "tables" || key === "relationships")) {
    const planOf = async (table: string) =>
      parsePlan(
        (await importPlan(file, { dataFileName: table, fileNamed: filesBeside(path), exprSense })).plan,
      );
    return { planOf, planned: [] };
  }
  const plan = parseOrExplain(DeliveryPlan, written, "The plan");
  const { dataset, tables = {} } = plan;
  return {
    dataset,
    planOf: async (table) => planOfTable(plan, table),
    planned: Object.keys(tables),
  };
}
