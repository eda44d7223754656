import { uniqueItems } from "../../../shared/basics/lists.ts";
import type { ReferenceTable } from "../../../shared/rules/references.ts";
import { neighboursOf } from "../../../shared/workspace/deliveries.ts";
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

/** The names of the tables that this run's rules and queries can read, and the columns of those that are wanted. */
export function useOtherTables(isWanted: (name: string) => boolean): { names: string[]; columns: string[] } {
  const { summary } = useRun();
  const { references } = useRuleSet();
  const neighbours =
    useStored(["neighbours", summary.dataset, summary.key], () => neighboursOf(workspace, summary)).value ??
    [];
  const files = useReferenceSizes(references.filter(({ name }) => isWanted(name))).value ?? [];
  const [siblings, datasets] = [true, false].map((kind) =>
    neighbours.filter(({ isSibling }) => isSibling === kind),
  );
  return {
    names: uniqueItems([...siblings, ...references, ...datasets].map(({ name }) => name)),
    columns: uniqueItems(
      [...neighbours.filter(({ name }) => isWanted(name)), ...files].flatMap(({ columns }) => columns),
    ),
  };
}
