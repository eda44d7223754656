import { basename } from "node:path";
import { UserError } from "../../shared/basics/errors.ts";
import { checkDelivery } from "../../shared/delivery/delivery.ts";
import type { Engine } from "../../shared/engine/engine.ts";
import type { DeliveryPlans } from "../../shared/interop/delivery.ts";
import { importDeliveryPlans } from "../../shared/interop/delivery.ts";
import { parsePlan } from "../../shared/plan/plan.ts";
import { Workspace } from "../../shared/workspace/workspace.ts";
import { inputFile, refuseToOverwrite } from "../files.ts";
import { historyIn, warnOfDamage } from "../history.ts";
import type { LocalParcel } from "../parcel.ts";
import { filesBeside, pathsOf } from "../plan-file.ts";
import { withServices } from "../services.ts";
import { isAnyOf } from "../write.ts";
import { keptPlans } from "./kept-plan.ts";
import type { CheckOptions } from "./options.ts";
import { type OnOutcome, type Outcome, outputsOf, writeOutputs } from "./outputs.ts";
import { periodOf, saveRun } from "./runs.ts";

export async function checkParcel(
  given: LocalParcel,
  options: CheckOptions,
  engine: Engine,
  onOutcome?: OnOutcome,
): Promise<Outcome> {
  refuseOptions(options, ["previous", "sheet"]);
  const parcel = await withoutPlan(given, options.plan);
  const workspace =
    options.history === undefined ? undefined : new Workspace(historyIn(options.history).store);
  const history = workspace?.history;
  const { dataset, ...plans } = await plansOf(parcel, options);
  const name = options.dataset?.trim() || dataset || parcel.name;
  const kept = workspace && options.plan === undefined ? await keptPlans(workspace, name) : undefined;
  const planOf = kept?.planOf ?? plans.planOf;
  const run = {
    ...plans,
    planOf,
    ...periodOf(options, parcel.date, new Date()),
    history,
    only: options.table,
  };
  const delivery = await withServices(engine, options, (services) =>
    checkDelivery({ ...parcel, name }, run, { ...services, ...kept?.services }),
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

/** A Data Package's descriptor lies among its tables. */
async function withoutPlan(parcel: LocalParcel, plan?: string): Promise<LocalParcel> {
  if (plan === undefined || !(await isAnyOf(plan, parcel.paths))) return parcel;
  return { ...parcel, files: parcel.files.filter(({ name }) => name !== basename(plan)) };
}

async function plansOf(
  { files }: LocalParcel,
  { plan, completenessExpr }: CheckOptions,
): Promise<DeliveryPlans> {
  if (plan === undefined) return { planOf: async () => parsePlan({}), planned: [] };
  const names = files.map(({ name }) => name);
  return importDeliveryPlans(await inputFile(plan), names, {
    fileNamed: filesBeside(plan),
    exprSense: completenessExpr,
  });
}
