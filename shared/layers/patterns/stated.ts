import { filter } from "../../basics/indices.ts";
import { countBy } from "../../basics/lists.ts";
import { sql } from "../../engine/sql.ts";
import type { Memory } from "../../history/run.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import type { Grouping } from "../../table/column.ts";
import { combine, oneGroup } from "../../table/combine.ts";
import type { Context } from "../layer.ts";
import { compare } from "../lookback/compare.ts";
import type { TimeWindow } from "../lookback/window.ts";
import {
  type FunctionalDependency,
  strengthOf,
  thresholdsFor,
  unusualRows,
  type Votes,
  vote,
} from "./dependency.ts";

/** The user has said that these columns belong together, so the dependency may be looser than auto would trust. */
const MIN_AGREEMENT = 0.75;
const MIN_GAIN = 0.5;

/** The dependencies among an entry's columns. With a single column, the key is what predicts it. */
export async function statedDependencies(
  context: Context,
  columns: readonly ColumnProfile[],
  key: ColumnProfile | undefined,
  window: TimeWindow | undefined,
) {
  const dependencies: FunctionalDependency[] = [];
  const memories: Memory[] = [];
  const { support: minSupport, violationShare } = thresholdsFor(context.table.rows);
  for (const target of columns) {
    for (const predictor of columns.length > 1 ? columns.filter((other) => other !== target) : [undefined]) {
      const given = [key, predictor].filter((column) => column !== undefined);
      const learnt = window ? await fromLookback(context, given, target, window) : fromTable(given, target);
      const { groups, votes, textOf } = learnt;
      memories.push(...learnt.memories);
      const { agreement, gain } = strengthOf(votes, target);
      if (!(agreement >= MIN_AGREEMENT) || (predictor && gain < MIN_GAIN)) continue;

      const { size, usual, support, runnerUp } = votes;
      const allowed = (group: number) => Math.max(1, violationShare * size[group]);
      // Against a lookback a whole day may be wrong, so there the lookback alone must have a clear majority.
      const looksBack = window !== undefined && window.lookback > 0;
      const isFirm = (group: number) =>
        support[group] >= minSupport &&
        support[group] > size[group] / 2 &&
        (!looksBack || runnerUp[group] <= allowed(group));
      const differing = filter(unusualRows({ groups, values: target.codes, usual }), (row) =>
        isFirm(groups[row]),
      );
      const violations = looksBack ? differing : rareAmong(differing, groups, target.codes, allowed);
      dependencies.push({
        given,
        predictor,
        target,
        groups,
        values: target.codes,
        usual,
        support,
        textOf,
        violations,
      });
    }
  }
  return { dependencies, memories };
}

/** The violations whose value has at most the allowed rows in its group. */
function rareAmong(
  violations: Int32Array,
  groups: Int32Array,
  values: Int32Array,
  allowed: (group: number) => number,
) {
  const pairOf = (row: number) => `${groups[row]} ${values[row]}`;
  const rowsOf = new Map(countBy(violations, pairOf));
  return violations.filter((row) => (rowsOf.get(pairOf(row)) ?? 0) <= allowed(groups[row]));
}

function fromTable(given: readonly ColumnProfile[], target: ColumnProfile) {
  const groups = given.reduce<Grouping>((all, column) => combine(all, column), oneGroup(target.codes.length));
  return {
    groups: groups.codes,
    votes: vote(groups, target),
    textOf: (code: number) => target.texts.at(code),
    memories: [],
  };
}

async function fromLookback(
  context: Context,
  given: readonly ColumnProfile[],
  target: ColumnProfile,
  window: TimeWindow,
) {
  const { cohorts, baseline, textOf, memories } = await compare(
    context,
    { layer: "patterns", column: target, keys: given, isNumeric: false },
    window,
  );
  const found = await context.engine.numbers<"cohort" | keyof Votes>(sql`
    SELECT cohort, sum(weight) AS size, first(value ORDER BY weight DESC, value) AS usual, max(weight) AS support,
      coalesce(max(weight, 2)[2], 0) AS "runnerUp"
    FROM (${baseline}) GROUP BY cohort`);
  const byCohort = (figures: Float64Array) => {
    const spread = new Int32Array(cohorts.counts.length);
    for (const [at, cohort] of found.cohort.entries()) spread[cohort] = figures[at];
    return spread;
  };
  const votes = {
    size: byCohort(found.size),
    usual: byCohort(found.usual),
    support: byCohort(found.support),
    runnerUp: byCohort(found.runnerUp),
  };
  return { groups: cohorts.codes, votes, textOf, memories };
}
