import * as z from "zod";
import { Illustration, type StoredFinding, subjectOf } from "../findings/finding.ts";
import { DIMENSIONS } from "../findings/vocabulary.ts";
import { type Run, RunDetail, type RunSummary } from "../history/run.ts";
import { dimensionScores } from "../scoring/dimensions.ts";
import { LayerOutcome } from "../scoring/outcomes.ts";
import { Exemption, type Review } from "../scoring/review.ts";
import { RunScore, ScoredFinding, scoreRun } from "../scoring/score.ts";
import type { Weighing } from "../scoring/tags.ts";

/** A file with this share of the earlier rows, or less, has lost its faults rather than mended them. */
const REMNANT_SHARE = 0.25;

export const Finding = ScoredFinding.extend({
  ...Illustration.shape,
  /** Whether the run before had this finding too. Left out when there was no run before. */
  trend: z.enum(["new", "continuing"]).optional(),
});
export type Finding = z.infer<typeof Finding>;

export const Report = z.object({
  version: z.literal(1),
  dataset: z.string(),
  date: z.string(),
  ...RunScore.shape,
  dimensions: z.partialRecord(z.enum(DIMENSIONS), z.number()),
  ...RunDetail.pick({
    source: true,
    columns: true,
    key: true,
    changes: true,
    notCompared: true,
    adaptive: true,
    untranslated: true,
  }).shape,
  layers: z.array(LayerOutcome),
  findings: z.array(Finding),
  /** The run that this one follows or corrects, and its findings that are no longer there. */
  previous: z
    .object({
      date: z.string(),
      score: z.int(),
      isRevised: z.boolean(),
      gone: z.array(
        ScoredFinding.pick({ id: true, layer: true, headline: true }).extend({
          /** It cost nothing, being accepted or a note. */
          wasFree: z.boolean().optional(),
        }),
      ),
    })
    .optional(),
  /** What an export has left out on request, in sentences. */
  omissions: z.array(z.string()).optional(),
  /** The kinds of finding that are always accepted in their columns. */
  exemptions: z.array(Exemption),
});
export type Report = z.infer<typeof Report>;

export interface ReportOptions {
  /** The run before this one, or the earlier revision of it. */
  previous?: RunSummary;
  /** Today's tags and weights, in place of those that the run was made with. */
  weighing?: Weighing;
}

/** A run as it stands under the decisions so far. */
export function reportOf(
  { summary, detail }: Pick<Run, "summary" | "detail">,
  review: Review,
  options: ReportOptions = {},
): Report {
  const { previous, weighing = summary.weighing } = options;
  const { findings, rules, ...runScore } = scoreRun(summary, review, weighing);
  const illustrations = new Map(summary.findings.map(({ id }, at) => [id, detail.illustrations[at]]));
  const subjectsOf = (run: RunSummary) => new Set(run.findings.map(subjectOf));
  const [now, before] = [subjectsOf(summary), previous && subjectsOf(previous)];
  const scoredBefore = previous && scoreRun(previous, review, options.weighing ?? previous.weighing);
  const free = new Set(scoredBefore?.findings.filter(({ points }) => points === 0).map(({ id }) => id));
  const names = new Set(detail.columns.map(({ name }) => name));
  const hasLostRows = summary.rows <= REMNANT_SHARE * (previous?.rows ?? 0);
  /** A fault that went with its column, its rows or its check has not been mended. */
  const wasLookedFor = (finding: StoredFinding) =>
    hasCheckFor(summary, finding) &&
    (finding.layer === "adaptive" || (!hasLostRows && finding.columns.every((name) => names.has(name))));
  return {
    version: 1,
    dataset: summary.dataset,
    date: summary.date,
    ...runScore,
    dimensions: dimensionScores({ ...summary, ...detail }, findings, weighing),
    source: detail.source,
    columns: detail.columns,
    key: detail.key,
    changes: detail.changes,
    notCompared: detail.notCompared,
    adaptive: detail.adaptive,
    untranslated: detail.untranslated,
    layers: summary.layers,
    rules,
    findings: findings.map((finding) => {
      const { evidence, examples = { columns: [], rows: [] } } = illustrations.get(finding.id) ?? {};
      return {
        ...finding,
        trend: before && (before.has(subjectOf(finding)) ? "continuing" : "new"),
        evidence,
        examples,
      };
    }),
    previous: previous &&
      scoredBefore && {
        date: previous.date,
        score: scoredBefore.score,
        isRevised: previous.date === summary.date,
        gone: previous.findings
          .filter((finding) => !now.has(subjectOf(finding)) && wasLookedFor(finding))
          .map(({ id, layer, headline }) => ({ id, layer, headline, wasFree: free.has(id) || undefined })),
      },
    exemptions: [...review.exemptions, ...(detail.exemptions ?? [])].map((exemption) =>
      Exemption.parse(exemption),
    ),
  };
}

/** Whether the layer, rule or relationship that would raise a finding has run. */
function hasCheckFor(
  { layers, rules, delivery }: RunSummary,
  { layer, rule, columns }: StoredFinding,
): boolean {
  if (layer === "rules") return rules.some(({ name, status }) => name === rule && status !== "error");
  if (layer === "relationships")
    return delivery?.relationships.some(({ from }) => from.columns.join() === columns.join()) ?? false;
  return layers.every((outcome) => outcome.layer !== layer || outcome.status === "ran");
}
