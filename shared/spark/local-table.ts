import { silent } from "../basics/progress.ts";
import { type Profile, profileTable, typeTable } from "../profile/profile.ts";
import { TableBuilder } from "../read/table.ts";
import type { SparkTable } from "./table.ts";

/** A local table with a Spark table's columns and a few rows, or none, for the code that both runs share. */
export async function localTable(
  { columns, read }: SparkTable,
  rows: readonly (string | null)[][] = [],
  isEmpty = (at: number) => columns[at].isEmpty,
): Promise<Profile> {
  const builder = new TableBuilder();
  builder.widen(columns.length);
  for (const cells of rows) {
    const row = builder.addRow(0);
    for (const [at, text] of cells.entries()) builder.columns[at].setText(row, text);
  }
  const built = builder.build(
    read,
    columns.map(({ name }) => name),
  );
  const declared = built.columns.map((column, at) => ({ ...column, declaredType: columns[at].type }));
  const table = profileTable(await typeTable({ ...built, columns: declared }, {}, { progress: silent }));
  return {
    ...table,
    columns: table.columns.map((column, at) => {
      const { type, isTypeChosen } = columns[at];
      return { ...column, type, majorityType: type, isTypeChosen, present: isEmpty(at) ? 0 : 1 };
    }),
  };
}
