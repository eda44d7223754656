import { canonicalJson } from "../basics/json.ts";
import { groupBy, sum } from "../basics/lists.ts";
import { count } from "../basics/wording.ts";
import type { Finding, Report } from "../check/report.ts";
import type { SimilarValues } from "../fixes/clusters.ts";
import type { MergeStep } from "../fixes/decisions.ts";
import type { MergeReview } from "../fixes/review.ts";
import { STEP_TYPES, type WrittenStep } from "../fixes/step.ts";
import type { RowKey } from "../fixes/steps/rows.ts";
import { isOutstanding } from "../scoring/score.ts";
import type { Command } from "./commands/index.ts";

/** A step while its form is being filled in. */
export type StepDraft = { type: WrittenStep["type"] } & Record<string, unknown>;

/** The types that have a form. An edit starts from a cell, and a merge has its review. */
export const FORM_STEPS = STEP_TYPES.filter(({ type }) => type !== "edit" && type !== "merge");

const STARTS: Partial<Record<StepDraft["type"], object>> = {
  case: { to: "title" },
  dates: { format: "yyyy-MM-dd" },
};

export function newStep({ type, params }: (typeof STEP_TYPES)[number], column?: string): StepDraft {
  const place = "column" in params ? { column } : "columns" in params ? { columns: [column] } : {};
  return { type, ...(column !== undefined && place), ...STARTS[type] };
}

/** The findings whose safe suggestions are taken together, with one button. */
export const housekeepingOf = ({ findings }: Report): Finding[] =>
  findings.filter(
    (finding) =>
      isOutstanding(finding) &&
      (finding.kind === "whitespace" ||
        finding.kind === "garbled" ||
        (finding.kind === "variant" && finding.standing === "housekeeping")),
  );

/** A key's gaps are reported by the same layer, and are nothing to merge. */
export const canBeMerged = ({ layer, kind }: Finding): boolean => layer === "dupes" && kind !== "missing";

/** With fewer different values for each row, a name such as a town's is shared by rows that are no duplicates. */
const MIN_NAMES_PER_ROW = 0.5;

/** The merge for a finding of duplicates. Without one, it is the run's likeliest, a search by names, or one for equal rows. */
export function mergeFor({ findings, columns, source, layers }: Report, finding?: Finding): MergeStep {
  // Rows that only share a key may well be different things.
  const ofKind = (wanted: string) => findings.find(({ layer, kind }) => layer === "dupes" && kind === wanted);
  const found = finding ?? ofKind("fuzzy") ?? ofKind("exact");
  const names = columns.filter(({ role }) => role === "name");
  const areTelling = names.some(({ distinct }) => distinct >= MIN_NAMES_PER_ROW * source.rows);
  const chosen = found?.columns ?? (areTelling ? names.map(({ name }) => name) : []);
  return {
    type: "merge",
    columns: chosen.length > 0 ? chosen : columns.map(({ name }) => name),
    match: (found ? found.kind === "fuzzy" : chosen.length > 0) ? "fuzzy" : "exact",
    // It takes out the rows that the finding shows, and no others.
    ...(found?.kind === "fuzzy" &&
      layers.some(({ layer, mode }) => layer === "dupes" && mode === "auto") && { cautious: true }),
  };
}

/** Unless it is cautious a merge sees only its own columns, while the check passes over rows that differ in others. */
export function excessOf({ findings }: Report, { rows }: Pick<MergeReview, "rows">): string | undefined {
  const [out, found] = [rows.in - rows.out, sum(findings.filter(canBeMerged).map((finding) => finding.rows))];
  return out > found
    ? `This takes out ${count(out, "row")}, but the check found ${found > 0 ? `only ${count(found, "duplicate")}` : "no duplicates"}. Look before you merge.`
    : undefined;
}

/** Where the steps already have such a merge, or else their end. */
export function placeOfMerge(steps: readonly WrittenStep[], { columns, match }: MergeStep): number {
  const at = steps.findIndex(
    (step) =>
      step.type === "merge" &&
      (step.match ?? "exact") === match &&
      (match === "fuzzy" || step.columns.join("\n") === columns.join("\n")),
  );
  return at < 0 ? steps.length : at;
}

/** The step for a value typed into a cell. There is none if nothing changes, or if no key finds that one cell. */
export function stepForCell(
  { column, text, key }: { column: string; text: string | null; key?: RowKey },
  typed: string,
  isForAll: boolean,
): WrittenStep | undefined {
  const to = typed || null;
  if (to === (text || null)) return undefined;
  if (isForAll && text !== null) return { type: "replace", column, values: { [text]: to } };
  return key && { type: "edit", key, column, from: text, to };
}

/**
 * The command that stores a reviewed merge. The step that it was opened from, `was`, may since have been moved, undone
 * or reviewed in another window, and no decision of either may be lost by that.
 */
export function storingOfMerge(
  dataset: string,
  steps: readonly WrittenStep[],
  step: MergeStep,
  was?: WrittenStep,
): Command {
  const unchanged = steps.findIndex((other) => canonicalJson(other) === canonicalJson(was));
  const at = unchanged >= 0 ? unchanged : placeOfMerge(steps, step);
  const stored = steps.at(at);
  if (stored?.type !== "merge" || (unchanged < 0 && String(stored.columns) !== String(step.columns)))
    return { type: "addSteps", dataset, steps: [step] };
  const both = (kind: "same" | "different") => {
    const all = [...(stored[kind] ?? []), ...(step[kind] ?? [])];
    return all.length > 0 ? [...groupBy(all, canonicalJson).values()].map(([first]) => first) : undefined;
  };
  const decisions = unchanged < 0 && { same: both("same"), different: both("different") };
  return { type: "replaceStep", dataset, at, was: stored, step: { ...step, ...decisions } };
}

/** The step that gives each ticked group of similar values one spelling, and the cells that it changes. */
export function stepForSimilar(
  column: string,
  groups: readonly SimilarValues[],
  choices: readonly { isTicked: boolean; to: string }[],
): { step: WrittenStep; cells: number } {
  const changes = groups.flatMap((values, at) => {
    const { isTicked, to } = choices[at];
    return isTicked ? values.filter(({ text }) => text !== to).map((value) => ({ ...value, to })) : [];
  });
  const values = Object.fromEntries(changes.map(({ text, to }) => [text, to || null]));
  return { step: { type: "replace", column, values }, cells: sum(changes.map(({ rows }) => rows)) };
}
