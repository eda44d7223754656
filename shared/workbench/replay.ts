import type { Checked } from "../check/check.ts";
import { type StoredFinding, subjectOf } from "../findings/finding.ts";
import type { Run, RunDetail, RunSummary } from "../history/run.ts";
import type { Plan } from "../plan/plan.ts";
import { settingsOfColumn } from "../workspace/column-settings.ts";
import { groupFor } from "../workspace/libraries.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** A run stands for one sheet of its workbook, whichever its dataset reads by now. */
export const withSheet = (plan: Plan, sheet: string | undefined): Plan =>
  sheet === undefined ? plan : { ...plan, read: { ...plan.read, sheet } };

/** The plan that gives a stored run's rows and findings again, whatever has been set for its dataset since. */
export async function planOfRun(
  workspace: Workspace,
  run: Pick<Run, "summary" | "detail" | "plan">,
): Promise<Plan> {
  const { dataset } = run.summary;
  const plan = run.plan
    ? await workspace.plan(dataset, run.plan)
    : asRead(await workspace.plan(dataset), run.detail);
  const libraries = await workspace.libraries.all();
  return withSheet(
    { ...plan, libraries: plan.libraries?.filter((use) => groupFor(libraries, use)) },
    run.detail.source.read.sheet,
  );
}

/** A finding's id changes with the name of its dataset, so its cells are filed under the id that the run stored. */
export function withStoredIds(checked: Checked, stored: RunSummary): Checked {
  const contentOf = (finding: StoredFinding) => subjectOf(finding) + finding.marks;
  const lost = stored.findings.filter(({ id }) => !checked.flags.has(id));
  const lostIds = new Map(lost.map((finding) => [contentOf(finding), finding.id]));
  const ids = new Map(checked.run.summary.findings.map((found) => [found.id, lostIds.get(contentOf(found))]));
  return { ...checked, flags: new Map([...checked.flags].map(([id, flags]) => [ids.get(id) ?? id, flags])) };
}

/** For a run that has no plan of its own: today's, with the reading and the types that the run had. */
function asRead(plan: Plan, { source, columns }: RunDetail): Plan {
  const read = Object.entries(source.read).filter(([setting]) => setting in (plan.read ?? {}));
  const typed = columns.filter(({ name }) => settingsOfColumn(plan, name).type);
  return {
    ...plan,
    read: Object.fromEntries(read),
    columns: Object.fromEntries(typed.map(({ name, type }) => [name, { type }])),
  };
}
