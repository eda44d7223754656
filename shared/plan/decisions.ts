import * as z from "zod";
import { hashOf } from "../basics/hash.ts";
import { canonicalJson } from "../basics/json.ts";
import { kindAndPlace, type StoredFinding, subjectOf } from "../findings/finding.ts";
import { dateKey } from "../history/keys.ts";
import type { RunSummary } from "../history/run.ts";
import { Decision, decidedOn, Exemption, Review, type RunFinding } from "../scoring/review.ts";

const When = z.union([z.iso.date(), z.iso.datetime()]);

/** A decision as a plan carries it. It knows no run and no finding's id, since those differ from host to host. */
export const PlanDecision = z
  .strictObject({
    ...Decision.pick({
      status: true,
      always: true,
      note: true,
      layer: true,
      kind: true,
      rule: true,
      ruleId: true,
    }).shape,
    columns: z.array(z.string()).default([]),
    at: When.describe("When it was made"),
    date: When.optional().describe("The date of the run that it was made on"),
    on: z.string().optional().describe("A hash of the file and the finding that it was made on"),
    marks: z
      .string()
      .optional()
      .describe("Hashes of the values that it covers in any file, with spaces between"),
  })
  .refine(
    ({ always, status }) => !always || status === "accepted",
    "can have “always” only if it is accepted",
  );
export type PlanDecision = z.infer<typeof PlanDecision>;

type Subject = Pick<RunSummary, "key" | "date" | "fingerprint">;

/** The same wherever the same cells are checked. A rule's marks stand for its run, and so are left out. */
const findingHash = (finding: StoredFinding, { fingerprint }: Pick<Subject, "fingerprint">): string =>
  hashOf([fingerprint, subjectOf(finding), ...(finding.layer === "rules" ? [] : finding.marks)]);

/** A file without a date of its own is dated by the clock, and may then be any date's. */
const mayBeSameDate = (a: string | undefined, b: string): boolean =>
  a === undefined || a === b || a.includes("T") || b.includes("T");

/** A plan's decisions as history would keep them, but made on no run. */
const asDecisions = (planned: readonly PlanDecision[] = []): Decision[] =>
  planned.map(({ date, on: _, marks, ...said }, at) => {
    const id = `${dateKey(said.at)}-plan-${String(at).padStart(6, "0")}`;
    return {
      ...said,
      id,
      run: date ? dateKey(date) : "",
      finding: id,
      problem: id,
      marks: marks?.split(" ") ?? [],
    };
  });

/** What history's decisions and a plan's say together. Where they differ, the later one holds. */
export const reviewWith = (kept: Review, planned?: readonly PlanDecision[]): Review =>
  planned ? new Review([...kept.inForce, ...asDecisions(planned)]) : kept;

/** Notes on each finding what the plan has decided, so that the run is scored alike without the plan. */
export function withPlanned(
  findings: StoredFinding[],
  run: Subject,
  kept: Review,
  planned: readonly PlanDecision[] = [],
): RunFinding[] {
  if (planned.length === 0) return findings;
  const [decisions, together] = [asDecisions(planned), reviewWith(kept, planned)];
  return findings.map((finding) => {
    const hash = findingHash(finding, run);
    const direct = planned.findLastIndex(({ on, date }) => on === hash && mayBeSameDate(date, run.date));
    const decided = direct >= 0 ? decisions[direct] : together.decisionOn(finding, run.key);
    if (!decided || decided === kept.decisionOn(finding, run.key)) return finding;
    const { id, at, status, note, always } = decided;
    return { ...finding, planned: { id, at, status, note, always } };
  });
}

/** The plan's exemptions that history does not have too. */
export function plannedExemptions(kept: Review, planned?: readonly PlanDecision[]) {
  const known = new Set(kept.exemptions.map(kindAndPlace));
  const own = new Review(asDecisions(planned)).exemptions.filter(
    (decision) => !known.has(kindAndPlace(decision)),
  );
  return own.length > 0 ? own.map((decision) => Exemption.parse(decision)) : undefined;
}

/** A kept decision as a plan carries it. `runs` are its dataset's, oldest first. */
export function forPlan(decision: Decision, runs: readonly RunSummary[]): PlanDecision {
  const { status, always, note, layer, kind, columns, rule, ruleId, at, marks } = decision;
  const run = runs.find(({ key }) => key === decision.run);
  const finding = run?.findings.find(({ id }) => id === decision.finding);
  // Of several runs of one file, the last is the one whose verdict stands.
  const isLast =
    run ===
    runs.findLast(
      ({ fingerprint, date }) => fingerprint === run?.fingerprint && mayBeSameDate(run.date, date),
    );
  return {
    ...{ status, always, note, layer, kind, columns, rule, ruleId, at },
    date: run?.date,
    on: run && finding && isLast ? findingHash(finding, run) : undefined,
    marks: layer === "rules" || marks.length === 0 ? undefined : marks.join(" "),
  };
}

/** A plan's decisions for a history that has these runs. One that covers only a finding that it lacks is left `waiting`. */
export function forHistory(planned: readonly PlanDecision[], runs: readonly RunSummary[]) {
  const [kept, waiting]: [Decision[], PlanDecision[]] = [[], []];
  const places = runs.flatMap((run) =>
    run.findings.map((finding) => ({ run, finding, hash: findingHash(finding, run) })),
  );
  for (const [at, decision] of asDecisions(planned).entries()) {
    const { on, date, marks, always } = planned[at];
    const place = places.findLast(({ run, hash }) => hash === on && mayBeSameDate(date, run.date));
    const id = `${decision.id}-${hashOf([canonicalJson(planned[at])])}`;
    if (place) kept.push({ ...decision, id, ...decidedOn(place.finding, place.run.key) });
    else if (marks || always) kept.push({ ...decision, id, finding: id });
    else waiting.push(planned[at]);
  }
  return { kept, waiting };
}
