import { countBy, groupBy, memoize } from "../../basics/lists.ts";
import { editDistance } from "../../parse/distance.ts";
import { namesCode } from "../../profile/names.ts";
import type { ColumnProfile, Profile } from "../../profile/profile.ts";
import { sayTheSame } from "../../profile/structure.ts";
import { cellAt } from "../../table/column.ts";
import { isCareless } from "../values/near-misses.ts";
import type { Inconsistency } from "./blame.ts";
import type { FunctionalDependency } from "./dependency.ts";
import { unusualRows } from "./dependency.ts";

// Most ties in real tables are tendencies, and their exceptions are true: a town's name recurs in another state. So a
// broken tie is a fault only where the tie is a law, such as that of a code and its name, and nothing backs the row.

/** A law is broken in at most this share of the rows, and each break is contradicted by so many. */
const LAW = { broken: 0.01, support: 8 };
/** A column with fewer values than this, or less filled, has blanks that mean something. */
const FILLABLE = { values: 3, filled: 0.8, broken: 0.005 };
/** In a table with typos throughout, a value is suggested from this many agreeing rows. */
const MIN_TO_SUGGEST = 4;

/** Leaves out the breaks that have an innocent explanation, and makes notes of those that may have one. */
export function judgeBreaks(
  table: Profile,
  breaks: readonly Inconsistency[],
  all: readonly FunctionalDependency[],
): Inconsistency[] {
  const into = groupBy(all, ({ target }) => target);
  const isDirty = isCareless(table);
  const pairOf = ({ row, column, given }: Inconsistency) =>
    [column, ...given].map(({ name, codes }) => name + codes[row]).join();
  const alike = new Map(countBy(breaks, pairOf));
  const isExact = memoize(hasNoExceptions);
  const isLaw = memoize((dependency: FunctionalDependency) => isLawIn(table, dependency));

  return breaks.flatMap((found): Inconsistency[] => {
    const { row, column, dependency, suggestion, support } = found;
    if (!dependency) return [found];
    const text = cellAt(column, row)?.trim();
    if (!text)
      return isFillable(column, dependency) && (isDirty || isExact(dependency))
        ? [{ ...found, standing: "housekeeping" }]
        : [];
    if (isDirty) return [{ ...found, suggestion: support >= MIN_TO_SUGGEST ? suggestion : undefined }];

    const isBacked = into
      .get(column)
      ?.some(
        ({ groups, values, usual, support: agreeing }) =>
          agreeing[groups[row]] > 1 && usual[groups[row]] === values[row],
      );
    // A value that no other row has is a thing of its own, or else misspelt.
    const isUsedElsewhere = column.counts[column.codes[row]] > (alike.get(pairOf(found)) ?? 0);
    const isMisspelt = suggestion !== undefined && !isUsedElsewhere && isRespelling(text, suggestion);
    if (isMisspelt) return [found];
    if (isBacked || (dependency.predictor?.role === "measurement" && !namesCode(dependency.predictor.name)))
      return [];
    const breaksLaw = (tie: FunctionalDependency) =>
      tie.support[tie.groups[row]] >= LAW.support &&
      tie.textOf(tie.usual[tie.groups[row]]) === suggestion &&
      isLaw(tie);
    const isAlone = (alike.get(pairOf(found)) ?? 0) <= 1;
    const isFault =
      suggestion !== undefined && (into.get(column) ?? []).some(breaksLaw) && isAlone && isUsedElsewhere;
    return [isFault ? found : { ...found, suggestion: undefined, standing: "note" }];
  });
}

const isFillable = ({ distinct, present, codes, role }: ColumnProfile, { predictor }: FunctionalDependency) =>
  distinct >= FILLABLE.values &&
  present >= FILLABLE.filled * codes.length &&
  role !== "date" &&
  predictor?.role !== "date";

/** Blanks are filled only by a tie that hardly any row with a value breaks. */
const hasNoExceptions = (dependency: FunctionalDependency) =>
  unusualRows(dependency).length <= FILLABLE.broken * dependency.groups.length;

const isRespelling = (text: string, meant: string) =>
  meant.length >= 8 &&
  !/\d/.test(text + meant) &&
  editDistance(text.toLowerCase(), meant.toLowerCase(), 2) <= 2;

function isLawIn({ rows }: Profile, { predictor, target, violations }: FunctionalDependency): boolean {
  if (!predictor || violations.length > Math.max(2, LAW.broken * rows)) return false;
  if (target.role === "date" || target.role === "measurement" || predictor.role === "date") return false;
  return sayTheSame(predictor, target) || (predictor.kind === "postcode" && target.role !== "code");
}
