import { UserError } from "../../basics/errors.ts";
import { groupBy } from "../../basics/lists.ts";
import { count, quote, quoteAll } from "../../basics/wording.ts";
import {
  allRunsOfDate,
  knownDeliveries,
  latestOf,
  type MemberRun,
  memberRuns,
  runsOfDelivery,
} from "../../history/deliveries.ts";
import { asNamedNow, type Relationship, relationshipKey } from "../../history/membership.ts";
import { runDate } from "../../history/naming.ts";
import { isBlank } from "../../parse/words.ts";
import { localDate } from "../dates.ts";
import { underDeliveryName } from "../deliveries.ts";
import { correctionUndoneBy } from "../placing.ts";
import type { Workspace } from "../workspace.ts";
import { type Done, type Edit, editPlan } from "./edit.ts";
import { moveRun, renameDataset } from "./move.ts";
import { type Adding, addRun, deleteRun } from "./runs.ts";

interface Dated {
  name: string;
  date: string;
}

interface Arrived {
  name: string;
  tables: Adding[];
  /** Its name had no date, so it may be the latest delivery once more. */
  isUndated?: boolean;
}

/** All of its tables are stored, or none. */
export async function addDelivery(edit: Edit, arrived: Arrived): Promise<Done> {
  const { name, tables } = arrived;
  await confirmSetback(edit, arrived);
  for (const table of tables) await addRun({ ...edit, confirm() {} }, table);
  return { title: `Checked ${count(tables.length, "table")} as ${quote(name)}` };
}

/** An old archive that is dropped again lacks the corrections, and the tables, that have come since. */
async function confirmSetback({ workspace, confirm }: Edit, { name, tables, isUndated }: Arrived) {
  const { history } = workspace;
  const runs = tables.map(({ run }) => run.summary);
  const standing = isUndated
    ? latestOf((await knownDeliveries(history)).get(name) ?? [])
    : await runsOfDelivery(history, name, runs[0].date);
  const [corrected, lacking]: string[][] = [[], []];
  for (const { dataset, date, delivery } of standing) {
    const run = runs.find((one) => one.dataset === dataset);
    if (run && (await correctionUndoneBy(workspace, { ...run, date }))) corrected.push(delivery.table);
    if (!run && !isUndated) lacking.push(delivery.table);
  }
  const faults = [
    ...(corrected.length > 0 ? [`hold ${quoteAll(corrected)} from before a correction`] : []),
    ...(lacking.length > 0 ? [`lack ${quoteAll(lacking)}`] : []),
  ];
  if (faults.length > 0)
    confirm({
      question: `Use these files in place of ${quote(name)}, ${localDate(standing[0].date)}?`,
      consequences: [`They ${faults.join(", and ")}. What that delivery has now would stay in History only.`],
      action: "Use these files",
    });
}

export async function keepApart({ workspace }: Edit, { series }: { series: string[] }): Promise<Done> {
  await workspace.apart.put({ name: series.toSorted().join("/"), series });
  return { title: `Kept ${quoteAll(series)} apart` };
}

const JUDGEMENTS = { adopt: "Adopted", dismiss: "Dismissed", withdraw: "Withdrew", restore: "Restored" };
export type Judgement = keyof typeof JUDGEMENTS;

/** Writes into the plans of their children that relationships hold, or that they are none; or takes that out again. */
export async function judgeRelationships(
  edit: Edit,
  { relationships, judgement, ...delivery }: Dated & { relationships: Relationship[]; judgement: Judgement },
): Promise<Done> {
  const byChild = groupBy(relationships, ({ from }) => from.table);
  for (const run of latestOf(await requireDelivery(edit.workspace, delivery))) {
    const judged = byChild.get(run.delivery.table)?.map(({ from, to }) => ({ from, to }));
    if (!judged) continue;
    const isOther = (one: Relationship) =>
      !judged.map(relationshipKey).includes(relationshipKey(asNamedNow(one, run.delivery.renamed)));
    const updated = (listed: Relationship[] | undefined, isAdded: boolean) => {
      const all = [...(listed ?? []).filter(isOther), ...(isAdded ? judged : [])];
      return all.length > 0 ? all : undefined;
    };
    await editPlan(edit, run.dataset, (plan) => ({
      ...plan,
      relationships: updated(plan.relationships, judgement === "adopt"),
      notRelationships: updated(plan.notRelationships, judgement === "dismiss"),
    }));
  }
  return { title: `${JUDGEMENTS[judgement]} ${count(relationships.length, "relationship")}` };
}

/** The new name holds for all its dates, and the new date for this one. */
export async function changeDelivery(edit: Edit, { to, ...delivery }: Dated & { to: Dated }): Promise<Done> {
  if (isBlank(to.name)) throw new UserError("A delivery needs a name.");
  const [name, date] = [to.name.trim(), runDate(to.date)];
  const runs = await requireDelivery(edit.workspace, delivery);
  if (date !== delivery.date) {
    if ((await runsOfDelivery(edit.workspace.history, delivery.name, date)).length > 0)
      throw new UserError(
        `${quote(delivery.name)} has a delivery of ${localDate(date)} already. Delete that one first.`,
      );
    for (const [at, { dataset, key }] of runs.entries()) {
      const isRevision = runs[at - 1]?.dataset === dataset;
      // A key holds the time, so each revision needs a time of its own to keep its place.
      const moving = { ...edit, now: new Date(edit.now.getTime() + at), ...(isRevision && { confirm() {} }) };
      await moveRun(moving, { dataset, key, to: { dataset, date } }, "with its delivery");
    }
  }
  const renamed = name === delivery.name ? [] : await rename(edit, delivery.name, name);
  return { title: `Changed the delivery to ${quote(name)}, ${localDate(date)}`, renamed };
}

async function rename(edit: Edit, from: string, to: string): Promise<Done["renamed"]> {
  const { history } = edit.workspace;
  if ((await knownDeliveries(history)).has(to))
    throw new UserError(`Another delivery is called ${quote(to)}. Choose another name.`);
  const runs = (await memberRuns(history)).flat().filter(({ delivery }) => delivery.name === from);
  for (const run of runs) await history.saveSummary({ ...run, delivery: { ...run.delivery, name: to } });
  const renamed: Done["renamed"] = (await history.datasets()).includes(from) ? [] : [[from, to]];
  for (const dataset of new Set(runs.map((run) => run.dataset))) {
    const done = await renameDataset(edit, { dataset, name: underDeliveryName(dataset, from, to) });
    renamed.push(...(done.renamed ?? []));
  }
  return renamed;
}

export async function deleteDelivery(edit: Edit, delivery: Dated): Promise<Done> {
  const runs = await requireDelivery(edit.workspace, delivery);
  const title = `${quote(delivery.name)} of ${localDate(delivery.date)}`;
  for (const { dataset, key } of runs) await deleteRun({ ...edit, confirm() {} }, { dataset, key });
  const left = await edit.workspace.history.datasets();
  const tables = [...new Map(runs.map(({ dataset, delivery }) => [dataset, delivery.table]))];
  const ended = tables.filter(([dataset]) => !left.includes(dataset)).map(([, table]) => table);
  edit.confirm({
    question: `Delete ${title}?`,
    consequences: [
      `The findings of its ${count(tables.length, "table")} are removed, with the decisions that no other run relies on.`,
      ...(ended.length > 0
        ? [`No other run is left of ${quoteAll(ended)}, so their settings, rules and fixes go too.`]
        : []),
      "Your files stay as they are.",
    ],
    action: "Delete",
  });
  return { title: `Deleted ${title}` };
}

/** Its runs, with those of earlier checks of its date. */
async function requireDelivery({ history }: Workspace, { name, date }: Dated): Promise<MemberRun[]> {
  const runs = await allRunsOfDate(history, name, date);
  if (runs.length === 0)
    throw new UserError(`That delivery of ${quote(name)} has been deleted or changed, so nothing was done.`);
  return runs;
}
