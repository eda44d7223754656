import { sum } from "../basics/lists.ts";
import { capitalize, count, formatNumber } from "../basics/wording.ts";
import type { Report } from "../check/report.ts";
import type { RunSummary } from "../history/run.ts";
import type { LayerKey } from "../layers/index.ts";
import { rarePercent } from "../layers/rarity.ts";
import { isNumeric } from "../parse/types.ts";
import { type WrittenPlan, weighingOf } from "../plan/plan.ts";
import { scoreRun } from "../scoring/score.ts";
import type { Workspace } from "./workspace.ts";

/** Where Manual starts, so that it finds something at once and has little left to fill in. */
export function manualStart<Key extends LayerKey>(
  layer: Key,
  { source, columns, layers }: Report,
): WrittenPlan[Key] {
  const chosenByAuto = layers.find((outcome) => outcome.layer === layer)?.columns ?? [];
  const numbers = columns.filter(({ type }) => isNumeric(type)).map(({ name }) => name);
  const measured = numbers.filter((name) => chosenByAuto.includes(name));
  const starts: Pick<WrittenPlan, LayerKey> = {
    values: {},
    adaptive: {},
    shapes: { mode: "manual", occurrences: Math.max(0.001, rarePercent(source.rows)) },
    outliers: [{ columns: (measured.length > 0 ? measured : numbers).slice(0, 1) }],
    patterns: [{ columns: chosenByAuto.slice(0, 2) }],
    dupes: [{ columns: [] }],
  };
  return starts[layer];
}

/** What a tried setting of one layer would change. */
export async function effectOf(workspace: Workspace, layer: LayerKey, now: Report, tried: RunSummary) {
  const weighing = weighingOf(await workspace.plan(tried.dataset), now.columns);
  const judged = scoreRun(tried, await workspace.history.review(tried.dataset), weighing);
  const [before, after] = [now, judged].map(({ findings }) =>
    findings.filter((finding) => finding.layer === layer),
  );
  const rowsIn = (findings: typeof after) => sum(findings.map(({ rows }) => rows));
  const flags = `It would flag ${count(rowsIn(after), "row")}, in place of ${formatNumber(rowsIn(before))}.`;
  const score =
    judged.score === now.score
      ? `The score stays ${now.score}.`
      : `The score goes from ${now.score} to ${judged.score}.`;
  return {
    sentence: `${flags} ${score}`,
    findings: after,
    outcome: tried.layers.find((outcome) => outcome.layer === layer),
  };
}

/** A layer's message for the window, whose forms have labels where a plan has keys such as `outliers[0].date`. */
export const withoutPlanKeys = (message: string): string =>
  capitalize(message.replace(/^[a-z]+(?:\.\w+|\[\d+\])+: /, "").replace(/, or with read\.\w+ in a plan/, ""));
