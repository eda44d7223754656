import { type CsvRecord, csvChunks } from "../basics/csv.ts";
import { sum } from "../basics/lists.ts";
import { count, formatNumber, quote } from "../basics/wording.ts";
import type { Comparison } from "../changes/compare.ts";
import {
  type Difference,
  describeChanges,
  describeKey,
  differencesOf,
  transitionsOf,
} from "../changes/describe.ts";
import type { Profile } from "../profile/profile.ts";
import { cellsOfRow } from "../table/column.ts";
import { byExtension } from "./extension.ts";
import { pageOf } from "./html/page.ts";
import { table } from "./html/table.ts";
import { markup } from "./markup.ts";

const SHOWN_ROWS = 500;
const CELLS_HEAD = ["change", "key", "column", "old", "new", "oldLine", "newLine"];

type Names = Record<"old" | "now", string>;

function recordOf(
  { old, now }: Comparison,
  { change, key, column, oldRow, newRow, ...values }: Difference,
): CsvRecord {
  return [
    change,
    key || null,
    column,
    values.old,
    values.new,
    oldRow === undefined ? null : old.lines[oldRow],
    newRow === undefined ? null : now.lines[newRow],
  ];
}

function* recordsOf(comparison: Comparison, isWanted: (difference: Difference) => boolean = () => true) {
  for (const difference of differencesOf(comparison))
    if (isWanted(difference)) yield recordOf(comparison, difference);
}

/** Every difference as CSV for programs: the values are exactly as they were written. */
export function* changedCellsCsv(comparison: Comparison): Generator<string> {
  yield* csvChunks([CELLS_HEAD]);
  yield* csvChunks(recordsOf(comparison));
}

const isOfCell = ({ change }: Difference) => change === "changed" || change === "ambiguous";
const CHANGED_HEAD = ["Change", "Key", "Column", "Old", "New", "Old line", "New line"];
const headOf = ({ columns }: Profile) => ["Line", ...columns.map(({ name }) => name)];
const rowOf = (side: Profile, row: number) => ({ cells: [side.lines[row], ...cellsOfRow(side, row)] });

function htmlOf(comparison: Comparison, names: Names): Blob {
  const { changes, old, now, added, removed } = comparison;
  const cells: CsvRecord[] = [];
  for (const record of recordsOf(comparison, isOfCell)) if (cells.push(record) === SHOWN_ROWS) break;
  const changedCells = sum(changes.columns.map(({ changed }) => changed)) + changes.rows.ambiguous;
  const section = (title: string, head: string[], rows: { cells: CsvRecord }[], total: number) =>
    total > 0 &&
    markup`<h2>${title}</h2>${table(head, rows)}${total > rows.length && markup`<p class="muted">The first ${count(rows.length, "line")} of ${formatNumber(total)}. The .xlsx report has them all.</p>`}`;
  const rowsOf = (title: string, side: Profile, rows: Int32Array) =>
    section(
      title,
      headOf(side),
      Array.from(rows.subarray(0, SHOWN_ROWS), (row) => rowOf(side, row)),
      rows.length,
    );
  const columns = transitionsOf(comparison).map(({ name, changed, transitions }) => ({
    cells: [
      name,
      changed,
      transitions
        .map(
          ({ from, to, rows }) =>
            `${quote(from)} → ${quote(to)}${rows > 1 ? `, in ${count(rows, "row")}` : ""}`,
        )
        .join("\n"),
    ],
  }));
  const body = markup`<h1>${describeChanges(changes)}</h1>
<p class="muted">From ${names.old} (${count(old.rows, "row")}) to ${names.now} (${count(now.rows, "row")}). ${describeKey(changes)}</p>
${section("Columns", ["Column", "Changed", "Commonest"], columns, columns.length)}
${section(
  "Cells",
  CHANGED_HEAD,
  cells.map((record) => ({ cells: record })),
  changedCells,
)}
${rowsOf("Added", now, added)}
${rowsOf("Removed", old, removed)}
`;
  return pageOf(`Changes in ${names.now}`, body);
}

async function workbookOf(comparison: Comparison, names: Names): Promise<Blob> {
  const { Workbook } = await import("./excel/workbook.ts");
  const { changes, old, now, added, removed } = comparison;
  function* asRows<Item>(items: Iterable<Item>, toRow: (item: Item) => { cells: CsvRecord }) {
    for (const item of items) yield toRow(item);
  }
  const book = new Workbook();
  const sheet = (name: string, head: string[], rows: Iterable<{ cells: CsvRecord }>) =>
    book.add({ name, head, widths: head.map(() => 18), rows });
  const summary = [
    [describeChanges(changes)],
    [describeKey(changes)],
    ["Old file", names.old, old.rows],
    ["New file", names.now, now.rows],
    [],
    ["Column", "Changed", "Rewritten"],
    ...changes.columns.map(({ name, changed, rewritten }) => [name, changed, rewritten]),
  ];
  return book.finish([
    ...book.add({ name: "Summary", widths: [40, 30, 12], rows: summary.map((cells) => ({ cells })) }),
    ...sheet(
      "Changed",
      CHANGED_HEAD,
      asRows(recordsOf(comparison, isOfCell), (cells) => ({ cells })),
    ),
    ...sheet(
      "Added",
      headOf(now),
      asRows(added, (row) => rowOf(now, row)),
    ),
    ...sheet(
      "Removed",
      headOf(old),
      asRows(removed, (row) => rowOf(old, row)),
    ),
  ]);
}

const WRITERS = {
  html: async (comparison, names) => htmlOf(comparison, names),
  xlsx: workbookOf,
  json: async ({ changes }) => new Blob([`${JSON.stringify(changes, null, 2)}\n`]),
} satisfies Record<string, typeof workbookOf>;

export const changesWriterFor = (fileName: string) =>
  byExtension<typeof workbookOf>(WRITERS, fileName, "report");
