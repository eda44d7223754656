import { UserError } from "../basics/errors.ts";
import { indices } from "../basics/indices.ts";
import { count } from "../basics/wording.ts";
import type { Operand } from "../expression/operand.ts";
import { type Grouping, groupingOf, take } from "../table/column.ts";
import { groupRows } from "../table/combine.ts";
import { valueKeys } from "./compare.ts";
import type { Subject } from "./definition.ts";
import type { Lookup } from "./predicate.ts";
import type { View } from "./view.ts";

/** Some rows of a table, in the columns that make a key. */
export interface Keyed {
  columns: readonly Operand[];
  rows: Int32Array;
}

export function requireSameWidth(names: readonly string[], columns: readonly Operand[]): void {
  if (names.length !== columns.length)
    throw new UserError(
      `It names ${count(columns.length, "column")} here, but ${names.length} in the reference.`,
    );
}

/** The columns of another table that stand for some of this one, each read as the type of its partner. */
export function counterpartsIn(other: View, names: readonly string[], columns: readonly Operand[]): Keyed {
  requireSameWidth(names, columns);
  return { columns: names.map((name, at) => other.read(name, columns[at].type)), rows: other.rows };
}

/** The keys of a rule's rows, and those of the table that it looks them up in. */
export async function keysInBoth({ columns, rows, other }: Subject, lookup: Lookup) {
  const { referenceColumns = columns.map(({ name }) => name) } = lookup;
  const reference = await other(lookup.reference, lookup.referenceFilter);
  const counterparts = counterpartsIn(reference, referenceColumns, columns);
  return { ...sharedKeys({ columns, rows }, counterparts), reference: counterparts };
}

/**
 * A hash join on dictionary codes: groups the rows of two tables by their keys, so that equal keys have one code in
 * both. Null is a value, and codes go by position in each side's `rows`.
 */
export function sharedKeys(ours: Keyed, theirs: Keyed): { ours: Grouping; theirs: Grouping } {
  const split = ours.rows.length;
  const stacked = ours.columns.map((column, at) => {
    const { keys, size } = valueKeys(column, theirs.columns[at]);
    const codes = new Int32Array(split + theirs.rows.length);
    codes.set(take(take(ours.rows, column.codes), keys[0]));
    codes.set(take(take(theirs.rows, theirs.columns[at].codes), keys[1]), split);
    return groupingOf(codes, size);
  });
  const { codes, counts } = groupRows(stacked, indices(split + theirs.rows.length));
  return {
    ours: groupingOf(codes.subarray(0, split), counts.length),
    theirs: groupingOf(codes.subarray(split), counts.length),
  };
}
