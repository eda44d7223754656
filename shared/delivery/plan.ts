import * as z from "zod";
import { Plan } from "../plan/plan.ts";

/** Each table's plan stands over the settings at the top. */
export const DeliveryPlan = Plan.extend({ tables: z.record(z.string(), Plan).optional() });
export type DeliveryPlan = z.output<typeof DeliveryPlan>;

/** A relationship may be stated under any table, and is held by its child. */
export function planOfTable({ tables = {}, ...shared }: DeliveryPlan, table: string): Plan {
  const own = Object.hasOwn(tables, table) ? tables[table] : {};
  const isReplaced = ({ name }: { name: string }) => own.rules?.some((rule) => rule.name === name);
  return {
    ...shared,
    ...own,
    read: { ...shared.read, ...own.read },
    columns: (shared.columns ?? own.columns) && { ...shared.columns, ...own.columns },
    references: (shared.references ?? own.references) && { ...shared.references, ...own.references },
    rules: [...(shared.rules ?? []).filter((rule) => !isReplaced(rule)), ...(own.rules ?? [])],
    scripts: [...(own.scripts ?? []), ...(shared.scripts ?? [])],
    libraries: [...(shared.libraries ?? []), ...(own.libraries ?? [])],
    relationships: [shared, ...Object.values(tables)].flatMap(({ relationships = [] }) => relationships),
    notRelationships: [...(shared.notRelationships ?? []), ...(own.notRelationships ?? [])],
  };
}
