import { countBy } from "../basics/lists.ts";
import { count, formatNumber, list, plural, quote, quoteAll } from "../basics/wording.ts";
import { cellAt } from "../table/column.ts";
import { type Changes, type Comparison, hasDifferences } from "./compare.ts";

const SHOWN_TRANSITIONS = 3;

/** One sentence on the rows, and one on the columns if they differ. */
export function describeChanges(changes: Changes): string {
  const { rows, columns, schema } = changes;
  if (!hasDifferences(changes)) {
    const rewritten = columns.filter((column) => column.rewritten > 0).map(({ name }) => name);
    const but =
      rewritten.length > 0
        ? `, though ${quoteAll(rewritten)} ${plural(rewritten.length, "is", "are")} written in another way`
        : "";
    return `Nothing changed in ${count(rows.new, "row")}${but}.`;
  }
  const differing = columns.filter(({ changed }) => changed > 0);
  const counts = (["added", "removed", "changed", "ambiguous"] as const).flatMap((how) =>
    rows[how] > 0 ? `${formatNumber(rows[how])} ${how}` : [],
  );
  const ofRows =
    counts.length === 1 && differing.length === 1
      ? `Only ${quote(differing[0].name)} differs, in ${count(rows.changed, "row")}.`
      : counts.length > 0
        ? `${counts.join(", ")}.`
        : "The rows are the same.";
  const ofColumns = [
    ...(schema.added.length > 0 ? [`${quoteAll(schema.added)} added`] : []),
    ...(schema.removed.length > 0 ? [`${quoteAll(schema.removed)} removed`] : []),
    ...schema.renamed.map(({ from, to }) => `${quote(from)} renamed to ${quote(to)}`),
  ];
  return ofColumns.length > 0 ? `${ofRows} Columns: ${list(ofColumns)}.` : ofRows;
}

export const describeKey = ({ key }: Changes): string =>
  key.length > 0 ? `Rows are paired by ${quoteAll(key)}.` : "No key was found, so whole rows are compared.";

/** For each column that changed, its commonest old and new values. */
export function transitionsOf({ columns, partners }: Comparison) {
  return columns
    .filter(({ changed }) => changed.length > 0)
    .map(({ pair: { old, now }, changed }) => {
      const size = now.counts.length;
      const commonest = countBy(changed, (row) => old.codes[partners[row]] * size + now.codes[row]).slice(
        0,
        SHOWN_TRANSITIONS,
      );
      const transitions = commonest.map(([both, rows]) => ({
        from: old.texts.at(Math.floor(both / size)),
        to: now.texts.at(both % size),
        rows,
      }));
      return { name: now.name, changed: changed.length, transitions };
    });
}

/** One changed cell, or one row without a partner. */
export interface Difference {
  change: "changed" | "added" | "removed" | "ambiguous";
  key: string;
  column?: string;
  old?: string | null;
  new?: string | null;
  oldRow?: number;
  newRow?: number;
}

export function* differencesOf({
  key,
  columns,
  changedRows,
  partners,
  added,
  removed,
  ambiguous,
}: Comparison): Generator<Difference> {
  const keyIn = (side: "old" | "now", row: number) =>
    key.map((pair) => cellAt(pair[side], row) ?? "").join("|");
  const next = columns.map(() => 0);
  for (const newRow of changedRows) {
    for (const [at, { pair, changed }] of columns.entries()) {
      if (changed[next[at]] !== newRow) continue;
      next[at]++;
      const oldRow = partners[newRow];
      yield {
        change: "changed",
        key: keyIn("now", newRow),
        column: pair.now.name,
        old: cellAt(pair.old, oldRow),
        new: cellAt(pair.now, newRow),
        oldRow,
        newRow,
      };
    }
  }
  for (const newRow of added) yield { change: "added", key: keyIn("now", newRow), newRow };
  for (const oldRow of removed) yield { change: "removed", key: keyIn("old", oldRow), oldRow };
  for (const oldRow of ambiguous.old) yield { change: "ambiguous", key: keyIn("old", oldRow), oldRow };
  for (const newRow of ambiguous.now) yield { change: "ambiguous", key: keyIn("now", newRow), newRow };
}
