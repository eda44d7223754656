import * as z from "zod";
import { count, formatNumber, list, quote } from "../../basics/wording.ts";
import { COLUMN_TYPES } from "../../parse/types.ts";
import { defineRule, NO_COLUMNS } from "../definition.ts";

export const fieldCount = defineRule({
  type: "fieldCount",
  title: "Has so many columns",
  synonyms: ["column count"],
  about: "The table has exactly that many columns.",
  dimension: "conformity",
  weight: 1,
  columns: NO_COLUMNS,
  params: z.strictObject({ value: z.int().min(1).describe("Columns") }),
  sentence: (_, { value }) => `the table must have ${count(value, "column")}`,
  aggregate: () => ({ kind: "rows" }),
  judge: (_, { value }, { view: { table } }) => ({
    passes: table.columns.length === value,
    found: `it has ${formatNumber(table.columns.length)}`,
  }),
});

export const expectedSchema = defineRule({
  type: "expectedSchema",
  title: "Has these columns",
  synonyms: ["schema"],
  about: "The table has those columns and types, in any order. Integer fits decimal.",
  dimension: "conformity",
  weight: 3,
  columns: NO_COLUMNS,
  params: z.strictObject({
    schema: z
      .record(z.string().meta({ format: "column" }), z.enum(COLUMN_TYPES))
      .describe("Columns and their types"),
    allowOthers: z.boolean().default(false).describe("Other columns are allowed"),
    allowMissing: z.boolean().optional().describe("Some of the columns may be absent"),
  }),
  needs: ({ schema }) => ({ columns: Object.keys(schema) }),
  sentence: (_, { schema, allowOthers, allowMissing }) =>
    `the table must have ${allowOthers ? "" : "just "}${allowMissing ? "some of " : ""}${list(Object.entries(schema).map(([name, type]) => `${quote(name)} (${type === "decimal" ? "number" : type})`))}`,
  aggregate: () => ({ kind: "rows" }),
  judge(_, { schema, allowOthers, allowMissing }, { view }) {
    const expected = new Set(Object.keys(schema).flatMap((name) => view.columnsUnder(name)));
    const isExcused = (name: string) =>
      (allowMissing && expected.size > 0) || view.columnsUnder(name).length > 0;
    const faults = Object.entries(schema).flatMap(([name, wanted]) => {
      const column = view.find(name);
      if (!column) return isExcused(name) ? [] : `${quote(name)} is missing`;
      const isFit = column.type === wanted || (column.type === "integer" && wanted === "decimal");
      return isFit || column.present === 0 ? [] : `${quote(column.name)} is ${column.type}`;
    });
    const others = allowOthers ? [] : view.table.columns.filter((column) => !expected.has(column));
    faults.push(...others.map(({ name }) => `${quote(name)} is not expected`));
    return { passes: faults.length === 0, found: list(faults) };
  },
});
