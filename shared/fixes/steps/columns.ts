import * as z from "zod";
import { UserError } from "../../basics/errors.ts";
import { quote } from "../../basics/wording.ts";
import { ColumnName } from "../../layers/settings.ts";
import { defineStep } from "../definition.ts";

export const renameColumn = defineStep({
  type: "renameColumn",
  title: "Rename the column",
  params: { column: ColumnName.describe("Column"), to: z.string().trim().min(1).describe("New name") },
  sentence: ({ column, to }) => `Rename ${quote(column)} to ${quote(to)}`,
  run({ column: name, to }, { draft }) {
    const column = draft.column(name);
    if (draft.columns.some((other) => other !== column && other.name === to))
      throw new UserError(`Another column is called ${quote(to)}.`);
    column.name = to;
    return {};
  },
});

export const dropColumn = defineStep({
  type: "dropColumn",
  title: "Drop the column",
  params: { column: ColumnName.describe("Column") },
  sentence: ({ column }) => `Drop the column ${quote(column)}`,
  run({ column: name }, { draft }) {
    const column = draft.column(name);
    if (draft.columns.length === 1) throw new UserError("A table needs at least one column.");
    draft.columns = draft.columns.filter((other) => other !== column);
    return { notes: [`The column ${quote(column.name)} was left out.`] };
  },
});
