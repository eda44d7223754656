import { countBy } from "../basics/lists.ts";
import { count, plural, quote, quoteAll } from "../basics/wording.ts";
import type { Detection } from "../findings/detection.ts";
import { tableEvidence } from "../findings/evidence.ts";
import { asKey } from "../profile/display.ts";
import type { ColumnProfile } from "../profile/profile.ts";
import type { Grouping } from "../table/column.ts";
import { cellAt, codesWhere, rowsWith } from "../table/column.ts";
import { combine, firstRows } from "../table/combine.ts";

const SHOWN_KEYS = 20;

/** Ways in which a key is commonly spoilt, each with what would undo it. */
const REMEDIES: [normal: (text: string) => string, remedy: string][] = [
  [(text) => text.trim(), "Trimming spaces"],
  [(text) => text.trim().replace(/^0+(?=.)/, ""), "Restoring leading zeros"],
];

type Key = readonly ColumnProfile[];

/** A row's key as one text, or undefined if a part of it is missing. */
function keyAt(columns: Key, row: number, normal = (text: string) => text): string | undefined {
  const parts = columns.map((column) => asKey(column, cellAt(column, row) ?? ""));
  return parts.every((part) => part.trim()) ? parts.map(normal).join("\0") : undefined;
}

/** Each different key once, so that a key is spelt out once however many rows have it. */
function distinctKeys(columns: Key) {
  const groups = columns.map((column): Grouping => column).reduce(combine);
  return { groups, codes: codesWhere(groups, (code) => groups.counts[code] > 0), first: firstRows(groups) };
}

function keysIn(columns: Key, normal?: (text: string) => string) {
  const { codes, first } = distinctKeys(columns);
  return new Set(Array.from(codes, (code) => keyAt(columns, first[code], normal)));
}

/** The rows that have a key, and those of them without a parent. Keys compare as text. */
export function findOrphans(child: Key, parent: Key): { checked: number; orphans: Int32Array } {
  const known = keysIn(parent);
  const { groups, codes, first } = distinctKeys(child);
  const unknown: number[] = [];
  let checked = 0;
  for (const code of codes) {
    const key = keyAt(child, first[code]);
    if (key === undefined) continue;
    checked += groups.counts[code];
    if (!known.has(key)) unknown.push(code);
  }
  return { checked, orphans: rowsWith(groups, unknown) };
}

export function detectOrphans(
  child: Key,
  parent: { table: string; columns: Key },
  orphans: Int32Array,
  isStated: boolean,
): Detection {
  const names = child.map(({ name }) => name);
  const shownKey = (row: number) => child.map((column) => cellAt(column, row)).join(" | ");
  return {
    layer: "relationships",
    kind: "orphans",
    columns: names,
    subject: parent.table,
    importance: isStated ? "high" : "medium",
    dimension: "consistency",
    isFatal: isStated || undefined,
    flags: { rows: orphans, columns: child },
    seen: shownKey,
    explain(rows) {
      const missing = countBy(rows, shownKey);
      const remedy = REMEDIES.find(([normal]) => {
        const known = keysIn(parent.columns, normal);
        return rows.every((row) => known.has(keyAt(child, row, normal)));
      })?.[1];
      return {
        headline: `${count(rows.length, "row")} ${plural(rows.length, "has", "have")} a ${quoteAll(names)} that is not in ${quote(parent.table)}`,
        example: `, such as ${quote(missing[0][0])}.${remedy ? ` ${remedy} would mend this.` : ""}`,
        evidence: tableEvidence(
          ["Missing", "Rows"],
          missing.slice(0, SHOWN_KEYS).map(([key, times]) => [key, String(times)]),
          missing.length,
        ),
      };
    },
  };
}
