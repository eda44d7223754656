import { type Detection, likely, type Suggestion } from "../findings/detection.ts";
import type { ColumnProfile, Profile } from "../profile/profile.ts";
import { oneGroup } from "../table/combine.ts";
import { strengthOf, vote } from "./patterns/dependency.ts";
import { isCareless } from "./values/near-misses.ts";

const MIN_AGREEMENT = 0.55;
const MIN_SUPPORT = 4;
/** The usual value of a group has this many times the rows of the next. */
const LEAD = 4;
const MAX_PREDICTORS = 30;

/**
 * For a cell that is known to be wrong: the value that the rows like its own agree on. Only in a table that is full of
 * typos is a wrong cell more likely a slip for that value than a rare one of its own.
 */
export function impliedValue(table: Profile, column: ColumnProfile, row: number): Suggestion | undefined {
  if (!isCareless(table)) return undefined;
  const predictors = table.cache.get(column, "predictors", () =>
    [
      oneGroup(table.rows),
      ...table.columns
        .filter((other) => other !== column && other.distinct <= table.rows / MIN_SUPPORT)
        .slice(0, MAX_PREDICTORS),
    ]
      .map((groups) => ({ groups: groups.codes, ...vote(groups, column) }))
      .map((votes) => ({ ...votes, ...strengthOf(votes, column) }))
      .filter(({ agreement }) => agreement >= MIN_AGREEMENT)
      .sort((a, b) => b.agreement - a.agreement)
      .slice(0, 3),
  );
  const values = predictors.flatMap(({ groups, usual, support, runnerUp }) => {
    const group = groups[row];
    return support[group] >= Math.max(MIN_SUPPORT, LEAD * runnerUp[group]) ? usual[group] : [];
  });
  const isAgreed = new Set(values).size === 1 && values[0] !== column.codes[row];
  return likely(isAgreed ? column.texts.at(values[0]) : undefined);
}

export function withImpliedValues(detection: Detection, table: Profile): Detection {
  const [column] = detection.flags.columns;
  return column
    ? { ...detection, flags: { ...detection.flags, suggest: (row) => impliedValue(table, column, row) } }
    : detection;
}
