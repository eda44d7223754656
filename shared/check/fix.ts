import type { Grade } from "../findings/vocabulary.ts";
import { Fixed, type StepResult } from "../fixes/apply.ts";
import type { FixStep } from "../fixes/step.ts";
import { isAtLeast, isOfRowIn, proposalsOf, stepsFor } from "../fixes/suggested.ts";
import { untilOf } from "../history/file-name.ts";
import type { Plan } from "../plan/plan.ts";
import { spanOf } from "../rules/params.ts";
import { isOutstanding } from "../scoring/score.ts";
import type { OpenTable } from "../store/table-store.ts";
import { fingerprintOf } from "../table/fingerprint.ts";
import { type Checked, check, type RunOptions } from "./check.ts";
import { reportOf } from "./report.ts";
import { contextOf, type HostServices } from "./services.ts";

/** A file with its plan's steps applied. */
export function applyFixes(
  opened: OpenTable,
  plan: Plan,
  date: string,
  services: HostServices,
  isLenient = false,
): Promise<Fixed> {
  const now = spanOf(untilOf(opened.name, date)).last;
  return new Fixed(opened.table, {
    ...contextOf(services),
    scripts: plan.scripts ?? [],
    now,
    isLenient,
  }).apply(plan.fixes ?? []);
}

/** Checks the table as it is now. The plan may name columns that the steps have dropped. */
export async function checkFixed(
  opened: OpenTable,
  fixed: Fixed,
  plan: Plan,
  options: RunOptions,
  services: HostServices,
): Promise<Checked> {
  const table = await fixed.draft.remaining();
  return check({ ...opened, table, fingerprint: fingerprintOf(table.columns) }, plan, options, {
    ...services,
    allowMissingColumns: true,
  });
}

/** The steps that take a run's outstanding suggestions of a grade or better. */
export function suggestedSteps(checked: Checked, least: Grade): FixStep[] {
  const proposals = reportOf(checked.run, checked.review)
    .findings.filter(isOutstanding)
    .flatMap(({ id, layer }) => {
      const flags = checked.flags.get(id);
      const isOfRow = isOfRowIn(layer);
      return flags ? proposalsOf(flags).map((proposal) => ({ ...proposal, isOfRow })) : [];
    });
  return stepsFor(
    checked.table,
    proposals.filter(({ grade }) => isAtLeast(grade, least)),
  );
}

const hasEffect = ({ step, changes, removed }: StepResult) =>
  changes.length + removed.length > 0 || step.type === "renameColumn" || step.type === "dropColumn";

/** Applies a plan's steps and then the suggestions, and scores the file before and after. */
export async function fix(
  opened: OpenTable,
  plan: Plan,
  options: RunOptions & { suggestions?: Grade | "none" },
  services: HostServices,
) {
  const { suggestions = plan.fixes ? "none" : "safe" } = options;
  const fixed = await applyFixes(opened, plan, options.date, services);
  const before = await check(opened, plan, options, services);
  /** A check takes seconds, so the last one stands unless the steps since then have changed something. */
  const checkAfter = (last: Checked, results: readonly StepResult[]) =>
    results.some(hasEffect) ? checkFixed(opened, fixed, plan, options, services) : last;

  const planned = fixed.results.length;
  const between = await checkAfter(before, fixed.results);
  const taken = suggestions === "none" ? [] : suggestedSteps(between, suggestions);
  await fixed.apply(taken);
  const after = await checkAfter(between, fixed.results.slice(planned));
  const [scoreBefore, scoreAfter] = [before, after].map(({ run, review }) => reportOf(run, review).score);
  return { fixed, taken, table: after.table, score: { before: scoreBefore, after: scoreAfter } };
}
