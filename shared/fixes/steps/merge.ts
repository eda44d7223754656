import * as z from "zod";
import { compareTexts, countBy, maxBy } from "../../basics/lists.ts";
import { count, quoteAll } from "../../basics/wording.ts";
import { isBlank } from "../../parse/words.ts";
import { defineStep, type Rewrite, type StepContext } from "../definition.ts";
import type { DraftColumn } from "../draft.ts";
import { type Group, groupsOf, Matching } from "../groups.ts";

export const POLICIES = ["first", "commonest", "longest", "highest", "lowest", "join"] as const;
const Keep = z
  .record(z.string(), z.enum(POLICIES))
  .optional()
  .describe("The value that survives in each column");

export const merge = defineStep({
  type: "merge",
  title: "Merge duplicates",
  params: { ...Matching.shape, keep: Keep },
  sentence: ({ columns, match }) =>
    `Merge the rows that ${match === "fuzzy" ? "look alike" : "are the same"} in ${quoteAll(columns)}`,
  async run(step, context) {
    const groups = await groupsOf(step, context);
    const into = new Map(
      groups.flatMap(({ rows: [first, ...others] }) => others.map((row) => [row, first] as const)),
    );
    const undecided = groups.filter(({ isDecided }) => !isDecided).length;
    return {
      rewrites: await survivorsOf(groups, step.keep, context),
      removed: Int32Array.from(into.keys()).sort(),
      into,
      notes:
        undecided > 0
          ? [`${count(undecided, "group was", "groups were")} merged that nobody has decided on.`]
          : [],
    };
  },
});

/** For each column, what the first row of each group will hold. */
export async function survivorsOf(
  groups: readonly Group[],
  keep: z.infer<typeof Keep> = {},
  { draft }: StepContext,
): Promise<Rewrite[]> {
  const policies = new Map(Object.entries(keep).map(([name, policy]) => [draft.column(name), policy]));
  const membersOf = new Map(groups.map(({ rows }) => [rows[0], rows]));
  const rewrites: Rewrite[] = [];
  for (const column of draft.columns) {
    const policy = policies.get(column) ?? "first";
    const typed = policy === "highest" || policy === "lowest" ? await draft.typed(column) : undefined;
    const valueAt =
      typed && typed.majorityType !== "text" ? (row: number) => typed.values[typed.codes[row]] : undefined;
    const textAt = (first: number) => {
      const filled = (membersOf.get(first) ?? []).filter((row) => !isBlank(column.at(row) ?? ""));
      const valued = filled.filter((row) => column.hasValue(row));
      return filled.length === 0
        ? column.at(first)
        : survivor(policy, column, valued.length > 0 ? valued : filled, valueAt);
    };
    rewrites.push({ column, rows: [...membersOf.keys()], textAt });
  }
  return rewrites;
}

function survivor(
  policy: (typeof POLICIES)[number],
  column: DraftColumn,
  rows: number[],
  valueAt?: (row: number) => number,
): string {
  const texts = rows.map((row) => column.at(row) ?? "");
  if (policy === "first") return texts[0];
  if (policy === "commonest") return countBy(texts, (text) => text)[0][0];
  if (policy === "longest") return maxBy(texts, ({ length }) => length) ?? texts[0];
  if (policy === "join") return [...new Set(texts)].join("; ");
  const sign = policy === "highest" ? 1 : -1;
  if (!valueAt) return texts.toSorted((a, b) => sign * compareTexts(b, a))[0];
  const valid = rows.filter((row) => !Number.isNaN(valueAt(row)));
  return column.at(maxBy(valid, (row) => sign * valueAt(row)) ?? rows[0]) ?? "";
}
