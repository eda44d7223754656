import { mayDetermine, strengthOf, vote } from "../patterns/dependency.ts";
import type { TableColumn } from "./fault.ts";

/** A partner column has one value for this share of the rows of each of the column's. */
const MIN_AGREEMENT = 0.95;

/** For each column that goes with this one, as its code or its region does: the usual value there of each code here. */
export const partnersOf = ({ table, column }: TableColumn) =>
  table.cache.get(column, "partners", () =>
    table.columns
      .filter(
        (other) =>
          other !== column &&
          other.distinct >= Math.max(3, column.distinct / 2) &&
          other.distinct <= 2 * column.distinct &&
          mayDetermine(column, other),
      )
      .flatMap((other) => {
        const votes = vote(column, other);
        const { trials, agreement } = strengthOf(votes, other);
        return trials >= table.rows / 4 && agreement >= MIN_AGREEMENT ? { other, usual: votes.usual } : [];
      }),
  );

/** A value that has a code of its own in another column is a thing of its own, however like another it is spelt. */
export function hasOwnPartner(
  where: TableColumn,
  { code, meantCode }: { code: number; meantCode: number },
): boolean {
  const partners = partnersOf(where);
  return partners.length > 0 && partners.every(({ usual }) => usual[code] !== usual[meantCode]);
}
