import * as z from "zod";
import { compareTexts, groupBy } from "../basics/lists.ts";
import { kindAndPlace, placeOfMarks, StoredFinding } from "../findings/finding.ts";
import { LAYER_NAMES } from "../findings/vocabulary.ts";

const VERDICTS = ["accepted", "confirmed", "resolved"] as const;
export const STATUSES = ["open", ...VERDICTS] as const;

const Said = z.object({
  id: z.string(),
  at: z.string(),
  status: z.enum(VERDICTS),
  note: z.string().optional(),
  /** Accepts that kind of finding in those columns, whatever it holds. */
  always: z.boolean().optional(),
});

/** What the user said of one finding in one run. */
export const Decision = Said.extend({
  run: z.string(),
  finding: z.string(),
  problem: z.string(),
  layer: z.enum(LAYER_NAMES),
  kind: z.string(),
  columns: z.array(z.string()),
  rule: z.string().optional(),
  ruleId: z.string().optional(),
  marks: z.array(z.string()),
});
export type Decision = z.infer<typeof Decision>;

/** A kind of finding that is always accepted in its columns. */
export const Exemption = Decision.pick({
  id: true,
  at: true,
  note: true,
  layer: true,
  kind: true,
  columns: true,
});

/** A run's finding, with the decision on it that came with the run's plan. */
export const RunFinding = StoredFinding.extend({ planned: Said.optional() });
export type RunFinding = z.infer<typeof RunFinding>;

/** What a decision records of the finding that it is on. */
export function decidedOn(
  { id, problem, layer, kind, columns, rule, ruleId, marks }: StoredFinding,
  run: string,
) {
  return { run, finding: id, problem, layer, kind, columns, rule, ruleId, marks };
}

/** A dataset's decisions, and what follows from them for any finding of any run. */
export class Review {
  /** The latest decision on each finding, oldest first. */
  readonly inForce: Decision[];
  readonly #ofFinding: Map<string, Decision>;
  readonly #ofMark = new Map<string, Map<string, Decision>>();
  readonly #exemptions: Map<string, Decision>;

  constructor(decisions: readonly Decision[] = []) {
    const inOrder = decisions.toSorted((a, b) => compareTexts(a.id, b.id));
    this.#ofFinding = new Map(inOrder.map((decision) => [decision.run + decision.finding, decision]));
    this.inForce = inOrder.filter(
      (decision) => this.#ofFinding.get(decision.run + decision.finding) === decision,
    );
    this.#exemptions = new Map(
      this.inForce.filter(({ always }) => always).map((decision) => [kindAndPlace(decision), decision]),
    );
    for (const [place, decided] of groupBy(this.inForce, placeOfMarks)) {
      this.#ofMark.set(
        place,
        new Map(decided.flatMap((decision) => decision.marks.map((mark) => [mark, decision] as const))),
      );
    }
  }

  get exemptions(): Decision[] {
    return [...this.#exemptions.values()];
  }

  acceptedMarks(place: string): Set<string> {
    const decided = [...(this.#ofMark.get(place) ?? [])];
    return new Set(decided.filter(([, { status }]) => status === "accepted").map(([mark]) => mark));
  }

  /** The decision that gives a finding its status. Without one it is open. Run keys sort by date. */
  decisionOn(finding: RunFinding, run: string): z.infer<typeof Said> | undefined {
    const direct =
      this.#ofFinding.get(run + finding.id) ?? finding.planned ?? this.#exemptions.get(kindAndPlace(finding));
    const byMark = this.#ofMark.get(placeOfMarks(finding));
    if (direct || !byMark) return direct;
    const carried = finding.marks.map((mark) => byMark.get(mark));
    if (carried.every((decision) => decision?.status === "accepted")) return carried[0];
    return carried.find((decision) => decision?.status === "confirmed" && decision.run < run);
  }
}
