import * as z from "zod";
import { ColumnName } from "../layers/settings.ts";
import { Plan } from "../plan/plan.ts";

const End = z.strictObject({ table: z.string(), columns: z.array(ColumnName).min(1) });

/** The child's columns hold keys of the parent's. */
export const Relationship = z
  .strictObject({ from: End, to: End })
  .refine(
    ({ from, to }) => from.columns.length === to.columns.length,
    "must name as many columns on each side",
  );
export type Relationship = z.infer<typeof Relationship>;

/** Each table's plan stands over the settings at the top. */
export const DeliveryPlan = Plan.extend({
  tables: z.record(z.string(), Plan).optional(),
  relationships: z.array(Relationship).optional(),
});
export type DeliveryPlan = z.output<typeof DeliveryPlan>;

export function planOfTable({ tables = {}, relationships: _, ...shared }: DeliveryPlan, table: string): Plan {
  const own = Object.hasOwn(tables, table) ? tables[table] : {};
  return { ...shared, ...own, read: { ...shared.read, ...own.read } };
}
