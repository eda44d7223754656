import * as z from "zod";
import { difference, filter } from "../../basics/indices.ts";
import { uniqueItems } from "../../basics/lists.ts";
import { count, list, quote } from "../../basics/wording.ts";
import { evaluateValue } from "../../expression/evaluate.ts";
import { ColumnName } from "../../layers/settings.ts";
import { Expression } from "../../rules/params.ts";
import { defineStep } from "../definition.ts";
import { notationOf } from "../notation.ts";
import { pickRows, withoutUnread } from "../pick.ts";

// Steps that go by a whole row.

/** Names a row by what it holds, never by its number. */
export const RowKey = z.record(z.string(), z.string().nullable());
export type RowKey = z.infer<typeof RowKey>;

/** How DuckDB writes what is infinite or not a number. */
const NO_NUMBER = /^-?(?:inf|nan)$/;

const SAMPLED_VALUES = 1000;

const quoteValue = (text: string | null) => (text ? quote(text) : "a blank");

export const set = defineStep({
  type: "set",
  title: "Set from an expression",
  params: {
    column: ColumnName.describe("Column"),
    expression: Expression.describe("New value"),
    where: Expression.optional().describe("Only the rows where"),
  },
  sentence: ({ column, expression, where }) =>
    `Set ${quote(column)} to ${expression}${where ? ` where ${where}` : ""}`,
  async run(step, context) {
    const column = context.draft.column(step.column);
    const { view, notes } = await pickRows(context, step.where);
    const valueAt = await evaluateValue(step.expression, view.scope, view.rows);
    const read = withoutUnread(view.rows, view);
    const typed = await context.draft.typed(column);
    const undefinedRows = filter(
      read.rows,
      (row) => typed.majorityType !== "text" && NO_NUMBER.test(valueAt(row) ?? ""),
    );
    // The NULL that comes of an `N/A` is no wish to empty the cell.
    const rows = difference(
      difference(read.rows, undefinedRows),
      view.invalidRows().filter((row) => valueAt(row) === null),
    );
    const sample = Array.from(rows.subarray(0, SAMPLED_VALUES), (row) => valueAt(row) ?? "");
    const write = notationOf(typed, sample, context.draft.source.read.decimal);
    const textAt = (row: number) => {
      const value = valueAt(row);
      return value ? write(value, row) : null;
    };
    const note = `The expression gives no number for ${count(undefinedRows.length, "row")}, as a division by zero does. There ${quote(column.name)} stays as it is.`;
    return {
      rewrites: [{ column, rows, textAt }],
      notes: uniqueItems([...notes, ...read.notes, ...(undefinedRows.length > 0 ? [note] : [])]),
    };
  },
});

export const edit = defineStep({
  type: "edit",
  title: "Edit a cell",
  params: {
    key: RowKey.describe("The row's key"),
    column: ColumnName.describe("Column"),
    from: z.string().nullable().describe("Old value"),
    to: z.string().nullable().describe("New value"),
  },
  sentence({ key, column, from, to }) {
    const row = list(
      Object.entries(key).map(([name, text]) => `${name} is ${quoteValue(text)}`),
      "and",
      2,
    );
    return `Change ${quote(column)} from ${quoteValue(from)} to ${quoteValue(to)} where ${row}`;
  },
  run({ key, column: name, from, to }, { draft }) {
    const column = draft.column(name);
    const rows = draft.find(key).filter((row) => (column.at(row) || null) === (from || null));
    return rows.length === 1 ? { rewrites: [{ column, rows, textAt: () => to || null }] } : { unmatched: 1 };
  },
});

export const removeRows = defineStep({
  type: "removeRows",
  title: "Remove rows",
  params: { where: Expression.describe("The rows where") },
  sentence: ({ where }) => `Remove the rows where ${where}`,
  async run({ where }, context) {
    const { view, notes } = await pickRows(context, where);
    return { removed: view.rows, notes };
  },
});
