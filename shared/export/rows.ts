import { csvForPeople } from "../basics/csv.ts";
import { sum } from "../basics/lists.ts";
import { cellAt } from "../table/column.ts";
import { hasFlaggedRows, outstandingFlags, type WithRows, withRows } from "./cells.ts";
import type { Exported, ExportedDelivery } from "./exporter.ts";

export interface FlaggedRow {
  cells: (string | number | null)[];
  /** By position in `cells`. */
  isFlagged: boolean[];
}

const LEAD = ["Row", "Line", "Problems", "Suggestions"];

/** Each flagged row once, in the file's order, with all that is wrong with it. */
export function flaggedRows(exported: WithRows): { head: string[]; rows: Generator<FlaggedRow> } {
  const { table } = exported.cells;
  const columns = exported.hidesValues ? [] : table.columns;
  const outstanding = outstandingFlags(exported);

  // For each row, a chain of the findings that flag it. Links count from 1.
  const firstLink = new Int32Array(table.rows);
  const size = sum(outstanding.map(({ flags }) => flags.rows.length)) + 1;
  const [findingOf, nextLink] = [new Int32Array(size), new Int32Array(size)];
  for (let at = outstanding.length - 1, link = 1; at >= 0; at--) {
    for (const row of outstanding[at].flags.rows) {
      [findingOf[link], nextLink[link]] = [at, firstLink[row]];
      firstLink[row] = link++;
    }
  }

  function* rows(): Generator<FlaggedRow> {
    for (let row = 0; row < table.rows; row++) {
      if (firstLink[row] === 0) continue;
      const onRow: typeof outstanding = [];
      for (let link = firstLink[row]; link > 0; link = nextLink[link])
        onRow.push(outstanding[findingOf[link]]);
      const problems = onRow.map(
        ({ finding, number, flags }) =>
          `${finding.headline} (#${number}${flags.groupOf ? `, group ${flags.groupOf(row)}` : ""})`,
      );
      const suggestions = onRow.flatMap(({ flags }) => {
        const suggestion = exported.hidesValues ? undefined : flags.suggest?.(row)?.value;
        return suggestion === undefined ? [] : `${flags.columns[0]?.name}: ${suggestion}`;
      });
      const flagged = new Set(
        onRow.flatMap(({ flags }) => (flags.columns.length > 0 ? flags.columns : columns)),
      );
      yield {
        cells: [
          row + 1,
          table.lines[row],
          problems.join("\n"),
          suggestions.join("\n") || null,
          ...columns.map((column) => cellAt(column, row)),
        ],
        isFlagged: [...LEAD.map(() => false), ...columns.map((column) => flagged.has(column))],
      };
    }
  }
  return { head: [...LEAD, ...columns.map(({ name }) => name)], rows: rows() };
}

export function flaggedRowsCsv(exported: Exported): Blob {
  const { head, rows } = flaggedRows(withRows(exported));
  function* records() {
    yield head;
    for (const row of rows) yield row.cells;
  }
  return csvForPeople(records());
}

/** The rows of all tables below one another. Columns of the same name share a place. */
export function deliveryRowsCsv({ tables }: ExportedDelivery): Blob {
  const flagged = tables
    .filter(({ report }) => hasFlaggedRows(report))
    .map((table) => {
      const { head, rows } = flaggedRows(withRows(table));
      return { name: table.name, columns: head.slice(LEAD.length), rows };
    });
  const allColumns = [...new Set(flagged.flatMap(({ columns }) => columns))];
  function* records() {
    yield ["Table", ...LEAD, ...allColumns];
    for (const { name, columns, rows } of flagged) {
      const places = allColumns.map((column) => columns.indexOf(column));
      for (const { cells } of rows)
        yield [
          name,
          ...cells.slice(0, LEAD.length),
          ...places.map((at) => (at < 0 ? null : cells[LEAD.length + at])),
        ];
    }
  }
  return csvForPeople(records());
}
