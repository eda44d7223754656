import { expect } from "vitest";
import { importPlan } from "../../../shared/interop/import.ts";
import { type CheckOptions, checkFile, csv, fileOf, only, times } from "../../support/check.ts";

export const imported = (document: string | object, dataFileName?: string) =>
  importPlan(fileOf(typeof document === "string" ? document : JSON.stringify(document), "contract"), {
    dataFileName,
  });

/** The rows that each failed rule flags, by its name. No rule may be in error. */
export async function failures(document: string | object, data: string, options: CheckOptions = {}) {
  const { plan } = await imported(document, "orders.csv");
  const { report, findings } = await checkFile(data, { ...options, plan: only(plan) });
  expect(report.rules.filter(({ status }) => status === "error")).toEqual([]);
  return Object.fromEntries(findings.flatMap(({ rule, flagged }) => (rule ? [[rule, flagged]] : [])));
}

/** A row that differs from a sound one in some cells, and the rules that it must break. */
export type Breach = [cells: Record<string, unknown>, ...rules: string[]];

export function breaking(clean: (row: number) => object, breaches: Breach[]) {
  const rows = times(breaches.length, (at) => Object.values({ ...clean(at + 1), ...breaches[at][0] }));
  const expected: Record<string, number[]> = {};
  for (const [at, [, ...rules]] of breaches.entries())
    for (const rule of rules) expected[rule] = [...(expected[rule] ?? []), at + 1];
  return { data: csv(Object.keys(clean(0)), ...rows), expected };
}
