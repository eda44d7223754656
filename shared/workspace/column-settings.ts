import type { WrittenPlan } from "../plan/plan.ts";
import type { ColumnSettings } from "../profile/profile.ts";

/** A column may be called `constructor`, so only the plan's own keys count. */
export const settingsOfColumn = ({ columns = {} }: WrittenPlan, name: string): ColumnSettings =>
  Object.hasOwn(columns, name) ? columns[name] : {};

export const withColumn = (plan: WrittenPlan, name: string, change: ColumnSettings): WrittenPlan => ({
  ...plan,
  columns: { ...plan.columns, [name]: { ...settingsOfColumn(plan, name), ...change } },
});
