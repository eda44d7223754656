import { uniqueItems } from "../../../shared/basics/lists.ts";
import type { ReferenceTable } from "../../../shared/rules/references.ts";
import { fileNameOf } from "../../../shared/workspace/references.ts";
import { type RuleSet, ruleSetOf } from "../../../shared/workspace/rule-set.ts";
import { tryOut } from "../../state/jobs.ts";
import { useComputed, useStored } from "../../state/queries.ts";
import { workspace } from "../../state/workspace.ts";
import { useRun } from "../run/current.ts";

/** The rules of the dataset on screen, with their scripts and reference tables. */
export function useRuleSet(): RuleSet {
  const { summary, plan } = useRun();
  return ruleSetOf(plan, workspace.references(summary.dataset));
}

/** The size and columns of each reference table whose file the workspace has. */
export function useReferenceSizes(tables: readonly ReferenceTable[]) {
  const { dataset } = useRun().summary;
  const listings = useStored(["references", dataset], () =>
    workspace.references(dataset).listings.all(),
  ).value;
  const present = tables.filter(({ file }) => listings?.some(({ name }) => name === fileNameOf(file)));
  const answer = useComputed(["reference sizes", dataset, present, listings], (abandoned) =>
    present.length === 0
      ? []
      : tryOut("Reading reference files", abandoned, async (checker) => {
          const sizes = [];
          for (const table of present) sizes.push(await checker.describeReference(dataset, table));
          return sizes;
        }),
  );
  return { ...answer, isMissing: listings !== undefined && present.length < tables.length };
}

export const useReferenceColumns = (tables: readonly ReferenceTable[]): string[] =>
  uniqueItems(useReferenceSizes(tables).value?.flatMap(({ columns }) => columns) ?? []);
