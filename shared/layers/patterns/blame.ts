import { countBy, groupBy, maxBy, sum } from "../../basics/lists.ts";
import type { Inference } from "../../findings/evidence.ts";
import type { Standing } from "../../findings/vocabulary.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { NULL } from "../../table/string-dictionary.ts";
import type { FunctionalDependency } from "./dependency.ts";

// Error localisation by a greedy hitting set: for each row, blame the fewest cells that explain all its
// violations.

/** A cell that does not fit the rest of its row. */
export interface Inconsistency {
  row: number;
  column: ColumnProfile;
  /** The columns whose values in this row contradict it. */
  given: readonly ColumnProfile[];
  /** What they lead one to expect, in words, and the value itself if there is one. */
  expected: string;
  suggestion?: string;
  /** How that is inferred, unless it is seen in other rows with the same values. */
  inference?: Inference;
  /** The rows that bear the expectation out. */
  support: number;
  standing?: Standing;
  /** What it breaks, if that is a dependency. */
  dependency?: FunctionalDependency;
}

/** How much suspicion a cell loses for each dependency that it satisfies, as the dependent and as the determinant. */
const VOUCHED = 1.5;
const PREDICTS_WELL = 0.6;
/** Slightly above 1, so that between equal suspects the dependent cell is blamed. */
const DEPENDENT = 1.1;

/** For each row that breaks dependencies, finds the fewest cells that would explain the breaks. */
export function blame(dependencies: readonly FunctionalDependency[]): Inconsistency[] {
  const violations = dependencies.flatMap((dependency) =>
    Array.from(dependency.violations, (row) => ({ dependency, row })),
  );
  const into = groupBy(dependencies, ({ target }) => target);
  const outOf = groupBy(dependencies, ({ predictor }) => predictor);
  const violationShare = new Map(
    countBy(
      dependencies,
      ({ target }) => target,
      (dependency) => dependency.violations.length / (1 + violations.length),
    ),
  );

  return [...groupBy(violations, ({ row }) => row)].flatMap(([row, inRow]) => {
    const isSatisfied = ({ groups, values, usual, support }: FunctionalDependency) =>
      support[groups[row]] > 1 && values[row] === usual[groups[row]];
    const countSatisfied = (some: FunctionalDependency[] = []) => some.filter(isSatisfied).length;
    const inconsistencies: Inconsistency[] = [];
    let broken = inRow.map(({ dependency }) => dependency);
    const suspicion = (column: ColumnProfile) => {
      const chargeOf = ({ target, predictor, values }: FunctionalDependency) =>
        target === column ? DEPENDENT : Number(predictor === column && values[row] !== NULL);
      const vouched = VOUCHED * countSatisfied(into.get(column));
      const predictsWell = PREDICTS_WELL * Math.min(2, countSatisfied(outOf.get(column)));
      // Between equals, the column that is wrong more often elsewhere.
      const tieBreak = (violationShare.get(column) ?? 0) / 100;
      return sum(broken.map(chargeOf)) - vouched - predictsWell + tieBreak;
    };

    while (broken.length > 0) {
      const suspects = broken.flatMap(({ target, predictor }) => (predictor ? [target, predictor] : target));
      const column = maxBy(suspects, suspicion) ?? suspects[0];
      if (suspicion(column) <= 0) break;
      inconsistencies.push(...inconsistencyOf(row, column, broken));
      broken = broken.filter(({ target, predictor }) => target !== column && predictor !== column);
    }
    return inconsistencies;
  });
}

function inconsistencyOf(
  row: number,
  column: ColumnProfile,
  broken: readonly FunctionalDependency[],
): Inconsistency[] {
  const supportOf = ({ support, groups }: FunctionalDependency) => support[groups[row]];
  const telling = maxBy(
    broken.filter(({ target }) => target === column),
    supportOf,
  );
  if (telling) {
    const suggestion = telling.textOf(telling.usual[telling.groups[row]]);
    return [
      {
        row,
        column,
        given: telling.given,
        expected: suggestion,
        suggestion,
        support: supportOf(telling),
        dependency: telling,
      },
    ];
  }
  // No dependency gives the right value. A name is not flagged then, since it may belong to a namesake.
  if (column.role === "name" || column.role === "prose") return [];
  const predicted = broken.filter(({ predictor }) => predictor === column);
  const given = predicted.map(({ target }) => target);
  return [
    {
      row,
      column,
      given,
      expected: "another value",
      inference: "unknown",
      support: supportOf(predicted[0]),
      dependency: predicted[0],
    },
  ];
}
