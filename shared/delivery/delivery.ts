import { UserError } from "../basics/errors.ts";
import { sum } from "../basics/lists.ts";
import { quote, quoteAll } from "../basics/wording.ts";
import { type Checked, check, type RunOptions } from "../check/check.ts";
import { type Report, reportOf } from "../check/report.ts";
import type { HostServices, Neighbours } from "../check/services.ts";
import { formerTableNames, memberRuns } from "../history/deliveries.ts";
import {
  type HeldRelationship,
  type LeftOut,
  type Membership,
  tablesOf,
  unreadTables,
} from "../history/membership.ts";
import type { Contents, DeliveredTable } from "./contents.ts";
import type { Opening } from "./datasets.ts";
import { openInDatasets } from "./datasets.ts";
import { type Arrival, membershipsOf } from "./membership.ts";
import type { Parcel } from "./parcel.ts";

/** The result of checking several tables together. */
export interface Delivery<Table = { name: string; report: Report }> {
  dataset: string;
  date: string;
  passed: boolean;
  score: number;
  tables: Table[];
  skipped: LeftOut[];
  damaged: LeftOut[];
  missing: string[];
  relationships: HeldRelationship[];
}

/** It passes if every table does, and none is damaged or missing. */
export function verdictOn(
  tables: readonly { passed: boolean; score: number }[],
  { damaged, missing }: Membership,
) {
  return {
    passed: tables.every(({ passed }) => passed) && damaged.length + missing.length === 0,
    score: Math.round(sum(tables.map(({ score }) => score)) / tables.length),
  };
}

/** The tables that failed, and then those with the lowest scores. */
export const inOrderOfNeed = <Table extends { report: Report }>(tables: readonly Table[]): Table[] =>
  tables.toSorted(({ report: a }, { report: b }) => Number(a.passed) - Number(b.passed) || a.score - b.score);

/** Puts the reports of a delivery's tables together. `memberships` are those of their runs. */
export function deliveryOf<Table extends { report: Report }>(
  tables: Table[],
  memberships: readonly Membership[],
): Delivery<Table> {
  const [{ name, skipped, damaged, missing }] = memberships;
  const reports = tables.map(({ report }) => report);
  return {
    dataset: name,
    date: reports[0].date,
    ...verdictOn(reports, memberships[0]),
    ...{ tables, skipped, damaged, missing },
    relationships: memberships.flatMap(({ relationships }) => relationships),
  };
}

export interface DeliveryOptions
  extends Pick<RunOptions, "date" | "until" | "now" | "history">,
    Pick<Arrival, "declared" | "expected">,
    Pick<Opening, "planOf"> {
  /** The tables that the plan has settings for. */
  planned: readonly string[];
  /** Checks this table alone. The others serve as its parents and references. */
  only?: string;
}

export type CheckedDelivery = Delivery<DeliveredTable & { checked: Checked; report: Report }>;

export async function checkDelivery(
  parcel: Parcel,
  options: DeliveryOptions,
  services: HostServices,
): Promise<CheckedDelivery> {
  const { planOf, planned: _, declared, expected, only, ...run } = options;
  const { history } = run;
  const contents = await openInDatasets(
    parcel,
    { history, planOf: async (table, dataset) => planOf(await nameInPlan(table, dataset, options), dataset) },
    services,
  );
  const memberships = await membershipsOf(contents, {
    ...run,
    name: parcel.name,
    parcel: parcel.name,
    declared,
    expected,
  });
  const [{ renamed }] = memberships.values();
  const earlier = history ? (await memberRuns(history)).flat() : [];
  const formerNames = earlier.flatMap(({ delivery }) =>
    delivery.name === parcel.name ? delivery.table : [],
  );
  refuseUnknownTables(contents, [...formerNames, ...renamed.map(([name]) => name)], options);

  const opened = new Map(contents.tables.map((table) => [table.name, table.opened]));
  const neighbours: Neighbours = { names: [...opened.keys()], open: async (name) => opened.get(name) };
  const tables: CheckedDelivery["tables"] = [];
  for (const table of contents.tables.filter(({ name }) => name === (only ?? name))) {
    const { name, dataset, plan } = table;
    const delivery = memberships.get(name);
    const checked = await check(
      table.opened,
      plan,
      { ...run, dataset, delivery },
      { ...services, neighbours },
    );
    const previous = await run.history?.latest(dataset, checked.run.summary.key);
    tables.push({ ...table, checked, report: reportOf(checked.run, checked.review, { previous }) });
  }
  return deliveryOf(
    tables,
    tables.flatMap(({ checked }) => checked.run.summary.delivery ?? []),
  );
}

/** A sheet that is named after its month keeps the settings that the plan has under an earlier name. */
async function nameInPlan(table: string, dataset: string | undefined, { planned, history }: DeliveryOptions) {
  if (!history || dataset === undefined || planned.length === 0 || planned.includes(table)) return table;
  return (await formerTableNames(history, dataset)).findLast((name) => planned.includes(name)) ?? table;
}

/** A table that a plan names and the delivery has never had is a mistake in the plan. */
function refuseUnknownTables(
  { tables, damaged }: Contents,
  formerNames: readonly string[],
  { planned, only }: DeliveryOptions,
): void {
  const names = tables.map(({ name }) => name);
  const excused = [...formerNames, ...unreadTables(damaged)];
  const related = tables.flatMap(({ plan }) => plan.relationships ?? []).flatMap(tablesOf);
  const known = only === undefined ? [...names, ...excused] : names;
  const unknown = [only ?? [], planned, related].flat().find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new UserError(`There is no table ${quote(unknown)}. The delivery has ${quoteAll(names)}.`);
}
