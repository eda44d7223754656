import { countBy } from "../basics/lists.ts";
import type { ColumnProfile } from "../profile/profile.ts";
import { NULL } from "../table/string-dictionary.ts";

const MIN_ROWS = 4;
const NEARLY_ALL = 0.9;
/** Among more rows than this, a value that explains any will show in the first of them. */
const SAMPLED_ROWS = 2000;

/**
 * Leaves out the rows that another column accounts for: those with a value that nearly only such rows have.
 * No shipping date is no gap where every pending order lacks one.
 */
export function unexplained(rows: Int32Array, others: readonly ColumnProfile[]): Int32Array {
  if (rows.length < MIN_ROWS) return rows;
  const sample = rows.subarray(0, SAMPLED_ROWS);
  const explaining = others.flatMap(({ codes, counts }) => {
    const couldExplain = (code: number) =>
      counts[code] >= MIN_ROWS && counts[code] * NEARLY_ALL <= rows.length;
    if (!sample.some((row) => couldExplain(codes[row]))) return [];
    const telling = countBy(rows, (row) => codes[row]).filter(
      ([code, count]) => code !== NULL && count >= MIN_ROWS && count >= NEARLY_ALL * counts[code],
    );
    return telling.length > 0 ? { codes, telling: new Set(telling.map(([code]) => code)) } : [];
  });
  return rows.filter((row) => !explaining.some(({ codes, telling }) => telling.has(codes[row])));
}
