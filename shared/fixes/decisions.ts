import { groupBy } from "../basics/lists.ts";
import type { WrittenStep } from "./step.ts";
import type { RowKey } from "./steps/rows.ts";

export type MergeStep = Extract<WrittenStep, { type: "merge" }>;

/** Two ways to name a row by its content. Neither holds a row number, which next month's file may deal out anew. */
export interface RowNames {
  /** Its matched columns. This outlasts a change in any other. */
  key: RowKey;
  /** All its columns, for telling it from a row that has the same key. */
  wholeKey: RowKey;
}

const textOf = (key: RowKey) => JSON.stringify(key);
const distinct = (keys: readonly RowKey[]) => [...groupBy(keys, textOf).values()].map(([first]) => first);

export const withSame = (step: MergeStep, rows: readonly RowNames[]): MergeStep => ({
  ...step,
  same: [...(step.same ?? []), distinct(rows.map(({ key }) => key))],
});

/** Rows that are equal in the matched columns stay together, unless the group has no others. */
export function withDifferent(step: MergeStep, rows: readonly RowNames[]): MergeStep {
  const keys = distinct(rows.map(({ key }) => key));
  return withApart(step, [keys.length > 1 ? keys : rows.map(({ wholeKey }) => wholeKey)], keys);
}

/** One row differs from the others, about which nothing is decided. */
export function withRowOut(step: MergeStep, rows: readonly RowNames[], at: number): MergeStep {
  const [out, others] = [rows[at], rows.toSpliced(at, 1)];
  const hasTwin = others.some(({ key }) => textOf(key) === textOf(out.key));
  const nameOf = ({ key, wholeKey }: RowNames) => (hasTwin ? wholeKey : key);
  const pairs = distinct(others.map(nameOf)).map((other) => [nameOf(out), other]);
  return withApart(step, pairs, hasTwin ? [] : [out.key]);
}

/** The later decision wins, so the rows that leave are also taken out of earlier ones that called them the same. */
function withApart(step: MergeStep, decisions: RowKey[][], leaving: readonly RowKey[]): MergeStep {
  const gone = new Set(leaving.map(textOf));
  const same = step.same
    ?.map((keys) => keys.filter((key) => !gone.has(textOf(key))))
    .filter(({ length }) => length > 0);
  return { ...step, same, different: [...(step.different ?? []), ...decisions] };
}
