import { indices } from "../basics/indices.ts";
import { countBy, groupBy, uniqueItems } from "../basics/lists.ts";
import { type FinalFinding, type finalizerOf, reachOfShare } from "../findings/finalize.ts";
import type { Overlap } from "../findings/overlaps.ts";
import type { ColumnProfile } from "../profile/profile.ts";
import { detectRule } from "../rules/detect.ts";
import type { Evaluation } from "../rules/evaluate.ts";
import type { View } from "../rules/view.ts";
import type { RuleOutcome } from "../scoring/outcomes.ts";
import type { Failures } from "./failures.ts";
import type { PlannedRule } from "./job.ts";

export interface Judgement extends PlannedRule {
  names: string[];
  outcome: RuleOutcome;
  evaluation?: Evaluation;
}

interface Examples extends Failures {
  /** A table of the examples, as the rule sees it. */
  view: View<ColumnProfile>;
  /** Those of the whole table. */
  rows: number;
}

/** The finding of a rule that did not pass. It is made from the examples, and then given the whole table's numbers. */
export function findingOf(
  { id, rule, names, outcome, evaluation, compiled }: Judgement,
  { examples, view, rows: total }: Examples,
  finalize: ReturnType<typeof finalizerOf>,
  seen: string,
): FinalFinding {
  const flagged = uniqueItems(rule.columns.flatMap((name) => view.columnsUnder(name)));
  const beside = view.table.columns.filter(
    (column) => compiled?.needed.includes(column.name) && !flagged.includes(column),
  );
  const rows = indices(examples.length, (at) => examples[at].rules.includes(id));
  const placeOf = (at: number) => examples[at].row;
  const detection = detectRule(
    outcome,
    { names, flagged, beside },
    evaluation && { ...evaluation, rows },
    placeOf,
  );
  const failed = compiled?.verdict ? outcome.failed : 0;
  const [final] = finalize({ ...detection, seen, reach: detection.reach ?? reachOfShare(failed / total) });
  final.finding.rows = failed;
  for (const example of final.illustration.examples.rows) {
    example.row = placeOf(example.row - 1) + 1;
    example.line = example.row;
  }
  return final;
}

/** What `overlapsOf` gives, from the numbers of rows that break each set of rules. The findings are by their rule's id. */
export function overlapsOfSets(
  findings: ReadonlyMap<string, FinalFinding>,
  sets: Failures["sets"],
): Overlap[] {
  const flagging = [...findings].filter(([, { finding }]) => finding.rows > 0);
  return [...groupBy(flagging, ([, { finding }]) => finding.dimension)].flatMap(([dimension, members]) => {
    if (!dimension) return [];
    const columns = uniqueItems(members.flatMap(([, { flags }]) => flags.columns.map(({ name }) => name)));
    return [undefined, ...columns].flatMap((column) => {
      const onColumn = members.filter(
        ([, { flags }]) => flags.columns.length === 0 || flags.columns.some(({ name }) => name === column),
      );
      const idsOf = (rules: string[]) =>
        onColumn.flatMap(([id, { finding }]) => (rules.includes(id) ? finding.id : []));
      return countBy(
        sets,
        ({ rules }) => idsOf(rules).join(" "),
        ({ rows }) => rows,
      )
        .filter(([ids]) => ids !== "")
        .map(([ids, cells]) => ({ dimension, column, findings: ids.split(" "), cells }));
    });
  });
}
