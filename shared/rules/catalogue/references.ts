import * as z from "zod";
import { UserError } from "../../basics/errors.ts";
import { count, list, plural, quoteAll } from "../../basics/wording.ts";
import { identifier, relation, sql } from "../../engine/sql.ts";
import { take } from "../../table/column.ts";
import { valueKeys } from "../compare.ts";
import { allUnlessNamed, defineRule, type Subject, some } from "../definition.ts";
import { Reference, ReferenceColumn, ReferenceFilter } from "../params.ts";

const Lookup = z
  .strictObject({
    reference: Reference.optional(),
    referenceColumns: z
      .array(ReferenceColumn)
      .min(1)
      .optional()
      .describe("Its columns, if their names differ"),
    referenceFilter: ReferenceFilter,
  })
  .refine(({ reference, referenceColumns }) => reference ?? referenceColumns, {
    path: ["reference"],
    message: "is missing; give it, or referenceColumns of this same table",
  });

const displayTarget = ({ reference, referenceColumns = [] }: z.infer<typeof Lookup>) =>
  quoteAll(reference === undefined ? referenceColumns : [reference]);

const onReference = { dimension: "consistency", params: Lookup, looksElsewhere: true } as const;

/** The two tables, each with its `row` and with keys that are equal where the values are. */
async function bothSides({ columns, rows, other }: Subject, params: z.infer<typeof Lookup>) {
  const { referenceColumns = columns.map(({ name }) => name) } = params;
  if (referenceColumns.length !== columns.length)
    throw new UserError(
      `It names ${count(columns.length, "column")} here, but ${referenceColumns.length} in the reference.`,
    );
  const reference = await other(params.reference, params.referenceFilter);
  const [ours, theirs]: Record<string, Int32Array>[] = [{ row: rows }, { row: reference.rows }];
  const keys = columns.map((column, at) => {
    const counterpart = reference.read(referenceColumns[at], column.type);
    const [ourKeys, their] = valueKeys(column, counterpart).keys;
    ours[`c${at}`] = take(take(rows, column.codes), ourKeys);
    theirs[`c${at}`] = take(take(reference.rows, counterpart.codes), their);
    return identifier(`c${at}`);
  });
  return { ours: relation(ours), theirs: relation(theirs), keys, referenceRows: reference.rows.length };
}

const lookingUp = (type: string, mustExist: boolean, synonyms: string[]) =>
  defineRule({
    ...onReference,
    type,
    title: mustExist ? "Exists in another table" : "Is not in another table",
    synonyms,
    about: `${mustExist ? "A" : "No"} row of the reference has these values. Without \`reference\`, \`referenceColumns\` are this table's own.`,
    weight: 2,
    columns: some("typed"),
    sentence: (columns, params) =>
      `${list(columns)} must ${mustExist ? "" : "not "}be in ${displayTarget(params)}`,
    async rows(subject, params) {
      const { ours, theirs, keys } = await bothSides(subject, params);
      const { row } = await subject.scope.engine.numbers<"row">(
        sql`SELECT row FROM ${ours} ${mustExist ? sql`ANTI` : sql`SEMI`} JOIN ${theirs} USING (${keys})`,
      );
      const fails = new Uint8Array(subject.view.table.rows);
      for (const failing of row) fails[failing] = 1;
      return { passes: (checked) => !fails[checked] };
    },
  });

export const existsIn = lookingUp("existsIn", true, ["foreign key", "lookup"]);
export const notExistsIn = lookingUp("notExistsIn", false, ["block list", "lookup"]);

export const isReplicaOf = defineRule({
  ...onReference,
  type: "isReplicaOf",
  title: "Is a copy of another table",
  synonyms: ["data diff", "reconcile"],
  about: "Both hold the same rows, as often, in any order. It flags the rows that have no partner.",
  weight: 3,
  columns: allUnlessNamed("any"),
  seesNulls: true,
  sentence: (_, params) => `the table must hold the same rows as ${displayTarget(params)}`,
  async table(subject, params) {
    const { ours, theirs, keys, referenceRows } = await bothSides(subject, params);
    const copy = sql`row_number() OVER (PARTITION BY ${keys} ORDER BY row) AS copy`;
    const { row } = await subject.scope.engine.numbers<"row">(sql`
      SELECT row FROM (SELECT *, ${copy} FROM ${ours})
      ANTI JOIN (SELECT *, ${copy} FROM ${theirs}) USING (${keys}, copy)
      ORDER BY row`);
    const lacking = referenceRows - (subject.rows.length - row.length);
    const faults = [
      row.length > 0 ? `${count(row.length, "row")} ${plural(row.length, "is", "are")} only here` : [],
      lacking > 0 ? `${count(lacking, "row")} ${plural(lacking, "is", "are")} only there` : [],
    ].flat();
    return { passes: faults.length === 0, found: list(faults), rows: Int32Array.from(row) };
  },
});
