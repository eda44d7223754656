import { mixHash } from "../../basics/hash.ts";
import { countBy, groupBy } from "../../basics/lists.ts";
import { count, formatNumber, quoteAll } from "../../basics/wording.ts";
import type { Detection } from "../../findings/detection.ts";
import type { FindingKinds } from "../../findings/vocabulary.ts";
import { foldCase, tidy } from "../../parse/words.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { cellAt } from "../../table/column.ts";
import { quoteCell } from "../explain.ts";
import type { Duplicates } from "./exact.ts";

const SHOWN_GROUPS = 10;
const SHOWN_SIZES = 12;
const SHOWN_VALUES = 2;

export interface Matching {
  kind: FindingKinds["dupes"];
  columns: readonly ColumnProfile[];
  /** Whether those are all the columns, so that the finding is about whole rows. */
  isWholeRow?: boolean;
}

export function detectDuplicates(
  { rows: allRows, groups, scores }: Duplicates,
  { kind, columns, isWholeRow }: Matching,
): Detection[] {
  if (allRows.length === 0) return [];
  const groupOfRow = new Int32Array(columns[0].codes.length);
  for (const [at, row] of allRows.entries()) groupOfRow[row] = groups[at];
  const groupOf = (row: number) => groupOfRow[row];
  // Accepting a group covers those very members: one more copy makes it a new one.
  const contents = new Map<number, number>();
  for (const row of allRows) {
    const content = columns.reduce((hash, { codes, texts }) => mixHash(hash, texts.hashAt(codes[row])), 1);
    contents.set(groupOf(row), (contents.get(groupOf(row)) ?? 0) + (content >>> 0));
  }
  const names = columns.map(({ name }) => name);

  const explain: Detection["explain"] = (rows, cite) => {
    const sets = [...groupBy(rows, groupOf)];
    const [, first] = sets[0];
    const agreeing = (members: number[]) =>
      columns
        .filter(
          (column) => new Set(members.map((row) => foldCase(tidy(cellAt(column, row) ?? "")))).size === 1,
        )
        .map(({ name }) => name);
    const phrases = {
      exact: isWholeRow ? "are copies of each other" : `are the same in ${quoteAll(names)}`,
      fuzzy: "look like duplicates",
      key:
        names.length > 1
          ? `share their ${quoteAll(names)}, which together are otherwise unique`
          : `share a value of ${quoteAll(names)}, which is otherwise unique`,
    };
    const valuesOf = (row: number) =>
      columns
        .slice(0, SHOWN_VALUES)
        .map((column) => quoteCell(column, row))
        .join(", ");
    const values = isWholeRow ? "" : ` (${[...new Set(first.slice(0, 2).map(valuesOf))].join(" and ")})`;
    return {
      headline: `${count(rows.length, "row")} ${phrases[kind]}`,
      example: `${sets.length === 1 ? ":" : `, in ${formatNumber(sets.length)} groups, such as`} ${cite(...first)}${values}.`,
      evidence: {
        kind: "groups",
        total: sets.length,
        sizes: countBy(sets, ([, members]) => members.length)
          .slice(0, SHOWN_SIZES)
          .map(([size, total]) => ({ size, groups: total }))
          .sort((a, b) => a.size - b.size),
        groups: sets.slice(0, SHOWN_GROUPS).map(([group, members]) => ({
          group,
          size: members.length,
          score: scores?.[group] ?? 100,
          agreeing: isWholeRow ? [] : agreeing(members),
        })),
      },
    };
  };

  return [
    {
      layer: "dupes",
      kind,
      columns: isWholeRow ? [] : names,
      importance: "medium",
      dimension: "uniqueness",
      flags: { rows: allRows, columns: isWholeRow ? [] : columns, groupOf },
      seen: (row) => String(contents.get(groupOf(row))),
      explain,
    },
  ];
}
