import { UserError } from "../../shared/basics/errors.ts";
import { visible } from "../../shared/basics/wording.ts";
import { checkDelivery, type Delivery, type DeliveryOptions } from "../../shared/delivery/delivery.ts";
import { DeliveryPlan, planOfTable } from "../../shared/delivery/plan.ts";
import type { Engine } from "../../shared/engine/engine.ts";
import {
  type DeliveryReport,
  deliveryReport,
  deliveryVerdict,
  deliveryWriterFor,
  describeLeftOut,
  describeRelationship,
} from "../../shared/export/delivery.ts";
import { displayDate } from "../../shared/history/naming.ts";
import { importPlan } from "../../shared/interop/import.ts";
import { readDocument } from "../../shared/plan/document.ts";
import { parseOrExplain } from "../../shared/plan/mistakes.ts";
import { parsePlan } from "../../shared/plan/plan.ts";
import { type CheckOptions, outputsOf, periodOf, present, saveRun } from "../check-output.ts";
import { attempt, inputFile, refuseToOverwrite } from "../files.ts";
import { historyIn, warnOfDamage } from "../history.ts";
import type { LocalParcel } from "../parcel.ts";
import { filesBeside, pathsOf } from "../plan-file.ts";
import { withServices } from "../services.ts";
import { summaryOf } from "../summary.ts";
import { paint, print, printJson, wrap, wrote } from "../terminal.ts";
import { writeWhole } from "../write.ts";

export async function checkParcel(parcel: LocalParcel, options: CheckOptions, engine: Engine): Promise<void> {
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
  if (isOneTable) await present(tables[0].checked, tables[0].report, options);
  else await presentAll(delivery, options);
  if (history && options.save)
    for (const { checked, file, plan } of tables) await saveRun(history, checked, file, plan);
  if (history) warnOfDamage(history);
  process.exitCode = (isOneTable ? tables[0].report : delivery).passed ? 0 : 1;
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
}: CheckOptions): Promise<
  Pick<DeliveryOptions, "planOf" | "planned" | "relationships"> & { dataset?: string }
> {
  const file = path === undefined ? undefined : await inputFile(path);
  const written = file ? await readDocument(file) : {};
  if (file && !Object.keys(written ?? {}).some((key) => key === "tables" || key === "relationships")) {
    const planOf = async (table: string) =>
      parsePlan(
        (await importPlan(file, { dataFileName: table, fileNamed: filesBeside(path), exprSense })).plan,
      );
    return { planOf, planned: [], relationships: [] };
  }
  const plan = parseOrExplain(DeliveryPlan, written, "The plan");
  const { dataset, tables = {}, relationships = [] } = plan;
  return {
    dataset,
    planOf: async (table) => planOfTable(plan, table),
    planned: Object.keys(tables),
    relationships,
  };
}

async function presentAll(delivery: Delivery, options: CheckOptions): Promise<void> {
  refuseOptions(options, ["cells", "finding"]);
  const { out = [] } = options;
  const writers = out.map(deliveryWriterFor);
  const report = deliveryReport(delivery, !options.values);
  if (options.json) printJson(report);
  else print(...overviewOf(report, options.all ?? false));
  for (const [at, target] of out.entries()) {
    const content = await writers[at](report);
    await attempt(`write ${target}`, () => writeWhole(target, content.stream()));
    if (!options.json) print(wrote(target));
  }
}

/** The tables that have something to say, and last the verdict on them all. */
function overviewOf(delivery: DeliveryReport, showsAll: boolean): string[] {
  const { dataset, date, passed, score, tables, relationships } = delivery;
  const telling = tables.filter((report) => showsAll || !report.passed || report.score < 100);
  return [
    ...telling.flatMap((report) => [...summaryOf({ ...report, dataset: report.table }, showsAll), ""]),
    `${paint("bold", visible(dataset))} · ${displayDate(date)}`,
    ...tables.map(
      (report) => `${String(report.score).padStart(5)}  ${visible(report.table)}: ${report.verdict}`,
    ),
    "",
    ...[...relationships.map(describeRelationship), ...describeLeftOut(delivery)].map((line) =>
      wrap(visible(line), 0),
    ),
    "",
    paint(["bold", passed ? "green" : "red"], `Score ${score}. ${deliveryVerdict(delivery)}.`),
  ];
}
