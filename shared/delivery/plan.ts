import * as z from "zod";
import { Plan } from "../plan/plan.ts";

/** Each table's plan stands over the settings at the top. */
export const DeliveryPlan = Plan.extend({ tables: z.record(z.string(), Plan).optional() });
export type DeliveryPlan = z.output<typeof DeliveryPlan>;

export function planOfTable({ tables = {}, ...shared }: DeliveryPlan, table: string): Plan {
  const own = Object.hasOwn(tables, table) ? tables[table] : {};
  return {
    ...shared,
    ...own,
    read: { ...shared.read, ...own.read },
    relationships: [...(shared.relationships ?? []), ...(own.relationships ?? [])],
  };
}
