import { best, groupBy, sum, tally } from "../../basics/lists.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { NULL } from "../../table/texts.ts";
import type { Tie } from "./tie.ts";

/** A cell that does not fit the rest of its row. */
export interface Misfit {
  row: number;
  column: ColumnProfile;
  /** The cells that speak against it. */
  given: readonly ColumnProfile[];
  /** What they lead one to expect, in words, and the value itself if there is one. */
  expected: string;
  suggestion?: string;
  /** Whether that is inferred, as from a sum or an order, rather than seen in other rows with the same values. */
  isInferred?: boolean;
  /** The rows that bear the expectation out. */
  support: number;
}

/** A value that is the usual one for another cell of its row is seldom wrong; one that merely predicts well may be. */
const VOUCHED = 1.5;
const PREDICTS_WELL = 0.6;
/** Other things being equal, the dependent cell is the wrong one. */
const DEPENDENT = 1.1;

/** For each row that breaks ties, finds the fewest cells that would explain the breaks. */
export function blame(ties: readonly Tie[]): Misfit[] {
  const breaks = ties.flatMap((tie) => Array.from(tie.breaks, (row) => ({ tie, row })));
  const into = groupBy(ties, ({ target }) => target);
  const outOf = groupBy(ties, ({ predictor }) => predictor);
  const breakShare = new Map(
    tally(
      ties,
      ({ target }) => target,
      (tie) => tie.breaks.length / (1 + breaks.length),
    ),
  );

  return [...groupBy(breaks, ({ row }) => row)].flatMap(([row, own]) => {
    const isKept = ({ groups, values, usual, support }: Tie) =>
      support[groups[row]] > 1 && values[row] === usual[groups[row]];
    const kept = (some: Tie[] = []) => some.filter(isKept).length;
    const misfits: Misfit[] = [];
    let broken = own.map(({ tie }) => tie);
    const suspicion = (column: ColumnProfile) => {
      const chargeOf = ({ target, predictor, values }: Tie) =>
        target === column ? DEPENDENT : Number(predictor === column && values[row] !== NULL);
      const vouched = VOUCHED * kept(into.get(column));
      const predictsWell = PREDICTS_WELL * Math.min(2, kept(outOf.get(column)));
      // Between equals, the column that is wrong more often elsewhere.
      const tieBreak = (breakShare.get(column) ?? 0) / 100;
      return sum(broken.map(chargeOf)) - vouched - predictsWell + tieBreak;
    };

    while (broken.length > 0) {
      const suspects = broken.flatMap(({ target, predictor }) => (predictor ? [target, predictor] : target));
      const column = best(suspects, suspicion) ?? suspects[0];
      if (suspicion(column) <= 0) break;
      misfits.push(...misfitOf(row, column, broken));
      broken = broken.filter(({ target, predictor }) => target !== column && predictor !== column);
    }
    return misfits;
  });
}

function misfitOf(row: number, column: ColumnProfile, broken: readonly Tie[]): Misfit[] {
  const supportOf = ({ support, groups }: Tie) => support[groups[row]];
  const telling = best(
    broken.filter(({ target }) => target === column),
    supportOf,
  );
  if (telling) {
    const suggestion = telling.textOf(telling.usual[telling.groups[row]]);
    return [
      { row, column, given: telling.given, expected: suggestion, suggestion, support: supportOf(telling) },
    ];
  }
  // Nothing says what it should be. A name that fits nothing else in its row may simply be a namesake's.
  if (column.role === "name" || column.role === "prose") return [];
  const own = broken.filter(({ predictor }) => predictor === column);
  const given = own.map(({ target }) => target);
  return [{ row, column, given, expected: "another value", isInferred: true, support: supportOf(own[0]) }];
}
