import * as z from "zod";
import { groupBy, sum, uniqueItems } from "../basics/lists.ts";
import { count, formatNumber } from "../basics/wording.ts";
import { FindingSummary } from "../findings/finding.ts";
import { LAYER_NAMES, type LayerName } from "../findings/vocabulary.ts";
import { type Outcomes, RuleOutcome } from "./outcomes.ts";
import { Decision, type Review, STATUSES } from "./review.ts";
import { movedByTags, type Weighing, weightsOf } from "./tags.ts";

const BASE_POINTS = { low: 1, medium: 3, high: 6, critical: 10 };
const LAYER_CAP = 20;
export const HOUSEKEEPING_CAP = 5;
/**
 * A file fails whatever its score with faults in this share of its cells, and in at least so many. Housekeeping counts
 * too, up to twice the faults.
 */
const LARGELY_BAD = { share: 0.12, cells: 20 };
const CAPPED_LAYERS: readonly LayerName[] = ["shapes", "values", "outliers", "patterns", "dupes"];
const RESULT_WEIGHTS = { authored: { failed: 12, passed: 9 }, inferred: { failed: 6, passed: 0 } };

export const ScoredFinding = FindingSummary.extend({
  points: z.int(),
  status: z.enum(STATUSES),
  decision: Decision.pick({ id: true, at: true, note: true, always: true }).optional(),
});
export type ScoredFinding = z.infer<typeof ScoredFinding>;

/** Whether a finding still asks for something to be done. */
export const isOutstanding = ({ status }: Pick<ScoredFinding, "status">): boolean =>
  status === "open" || status === "confirmed";

export const RunScore = z.object({
  passed: z.boolean(),
  score: z.int(),
  passMark: z.number(),
  /** Such as “Passed, 3 to review” or “Failed: 1 rule”. */
  verdict: z.string(),
  /** The arithmetic: 100 less what each layer takes, which a cap may hold below its findings' points. */
  breakdown: z.array(z.object({ layer: z.enum(LAYER_NAMES), points: z.int(), taken: z.int() })),
  rules: z.array(RuleOutcome),
  findings: z.array(ScoredFinding),
});
export type RunScore = z.infer<typeof RunScore>;

/** Scores a run. It needs no file, so a decision or a changed tag shows at once. */
export function scoreRun(run: Outcomes & { key: string }, review: Review, weighing: Weighing): RunScore {
  const rules = run.rules.map((rule) => weighRule(rule, weighing));
  const ruleNamed = new Map(rules.map((rule) => [rule.name, rule]));
  const ruleOf = ({ rule }: { rule?: string }) => (rule === undefined ? undefined : ruleNamed.get(rule));
  const inherited = weightsOf(weighing.tags, weighing);

  const findings = run.findings
    .map((kept): ScoredFinding => {
      const { problem: _, marks: __, planned: ___, ...summary } = kept;
      const decided = review.decisionOn(kept, run.key);
      const status = decided?.status ?? "open";
      const importance = ruleOf(summary)?.importance ?? movedByTags(summary.importance, inherited);
      const isFree = status === "accepted" || (summary.standing === "note" && status !== "confirmed");
      const points = isFree ? 0 : BASE_POINTS[importance] * summary.reach;
      const decision = decided && {
        id: decided.id,
        at: decided.at,
        note: decided.note,
        always: decided.always,
      };
      return { ...summary, importance, points, status, decision };
    })
    .sort(
      (a, b) =>
        rankOf(a) - rankOf(b) ||
        b.points - a.points ||
        (ruleOf(b)?.weight ?? 0) - (ruleOf(a)?.weight ?? 0) ||
        b.rows - a.rows,
    );

  const breakdown = breakdownOf(findings);
  const score = Math.max(0, 100 - sum(breakdown.map(({ taken }) => taken)));
  const failures = failuresOf(run, findings, score, weighing.passMark);
  const toReview = findings.filter(({ status, standing }) => status === "open" && standing !== "note").length;
  const passing = toReview > 0 ? `Passed, ${formatNumber(toReview)} to review` : "Passed";
  return {
    passed: failures.length === 0,
    score,
    passMark: weighing.passMark,
    verdict: failures.length > 0 ? `Failed: ${failures.join(", ")}` : passing,
    breakdown,
    rules,
    findings,
  };
}

/** Faults come first, then housekeeping, and then what costs nothing. */
const rankOf = ({ points, standing }: ScoredFinding) =>
  points === 0 ? 2 : Number(standing === "housekeeping");

function breakdownOf(findings: readonly ScoredFinding[]): RunScore["breakdown"] {
  let housekeepingLeft = HOUSEKEEPING_CAP;
  return [...groupBy(findings, ({ layer }) => layer)].map(([layer, ofLayer]) => {
    const points = sum(ofLayer.map((finding) => finding.points));
    const housekeeping = sum(
      ofLayer.map((finding) => (finding.standing === "housekeeping" ? finding.points : 0)),
    );
    const counted = points - housekeeping + Math.min(housekeeping, housekeepingLeft);
    housekeepingLeft = Math.max(0, housekeepingLeft - housekeeping);
    return { layer, points, taken: CAPPED_LAYERS.includes(layer) ? Math.min(counted, LAYER_CAP) : counted };
  });
}

/** The caps keep one layer from failing a file, so a file that is bad throughout needs a condition of its own. */
function isLargelyBad(findings: readonly ScoredFinding[], cells = Infinity): boolean {
  const cellsOf = (counts: (finding: ScoredFinding) => boolean) =>
    sum(
      findings.map((finding) =>
        finding.layer === "values" && finding.points > 0 && counts(finding)
          ? finding.rows * finding.columns.length
          : 0,
      ),
    );
  const faults = cellsOf(({ standing, importance }) => !standing && importance !== "low");
  const bad =
    faults +
    Math.min(
      2 * faults,
      cellsOf(({ standing }) => standing === "housekeeping"),
    );
  return bad >= Math.max(LARGELY_BAD.cells, LARGELY_BAD.share * cells);
}

function weighRule(rule: RuleOutcome, weighing: Weighing): RuleOutcome {
  const weights = weightsOf([...rule.tags, ...weighing.tags], weighing);
  const result = RESULT_WEIGHTS[rule.origin][rule.status === "passed" ? "passed" : "failed"];
  return {
    ...rule,
    weight: rule.weight + sum(weights) + result,
    importance: movedByTags(rule.importance, weights),
  };
}

const WHY_FATAL: Partial<Record<LayerName, string>> = {
  source: "malformed rows",
  dupes: "rows loaded twice",
  values: "key missing",
  relationships: "rows without a parent",
  adaptive: "rows missing",
};

const WHY_FATAL_KIND: Partial<Record<string, string>> = {
  key: "key repeated",
  brokenFile: "file incomplete",
};

const whyFatal = ({ layer, kind }: ScoredFinding) =>
  WHY_FATAL_KIND[kind] ?? WHY_FATAL[layer] ?? `a finding in ${layer}`;

function failuresOf(
  { layers, rules, cells }: Outcomes,
  findings: ScoredFinding[],
  score: number,
  passMark: number,
): string[] {
  const fatal = findings.filter(({ isFatal, status }) => isFatal && status !== "accepted");
  const broken = rules.filter(({ status }) => status === "error").map(({ name }) => name);
  const some = (amount: number, noun: string, ending = "") =>
    amount > 0 ? count(amount, noun) + ending : [];
  return [
    some(layers.filter(({ status }) => status === "error").length, "layer", " not run"),
    some(broken.length, "rule", " in error"),
    some(fatal.filter(({ rule }) => rule !== undefined && !broken.includes(rule)).length, "rule"),
    some(findings.filter(({ status }) => status === "confirmed").length, "confirmed finding"),
    uniqueItems(fatal.filter(({ layer }) => layer !== "rules").map(whyFatal)),
    isLargelyBad(findings, cells) ? "many bad values" : [],
    score < passMark ? `score under ${formatNumber(passMark)}` : [],
  ].flat();
}

/** Rounded down, so that only a collection without findings shows 100. */
export const displayWeightedScore = (score: number): string =>
  formatNumber(Math.floor(10 * score + 1e-9) / 10);
