import * as z from "zod";
import { count, list, plural, quoteAll } from "../../basics/wording.ts";
import { tableEvidence } from "../../findings/evidence.ts";
import { cellsOfRow } from "../../table/column.ts";
import { allUnlessNamed, defineRule, some } from "../definition.ts";
import { keysInBoth, sharedKeys } from "../keys.ts";
import { onOtherTable, Reference, ReferenceColumns, ReferenceFilter } from "../params.ts";
import { notIf } from "../predicate.ts";

const SHOWN_ROWS = 20;

const Lookup = z
  .strictObject({
    reference: Reference.optional(),
    referenceColumns: ReferenceColumns.optional().describe("Its columns, if their names differ"),
    referenceFilter: ReferenceFilter,
  })
  .refine(({ reference, referenceColumns }) => reference ?? referenceColumns, {
    path: ["reference"],
    message: "is missing; give it, or referenceColumns of this same table",
  });

const displayTarget = ({ reference, referenceColumns = [] }: Lookup) =>
  quoteAll(reference === undefined ? referenceColumns : [reference]);

type Lookup = z.infer<typeof Lookup>;

const onReference = {
  dimension: "consistency",
  params: Lookup,
  needs: ({ reference, referenceFilter }: Lookup) => onOtherTable(reference, [referenceFilter]),
} as const;

const lookingUp = (type: string, mustExist: boolean, synonyms: string[]) =>
  defineRule({
    ...onReference,
    type,
    title: mustExist ? "Exists in another table" : "Is not in another table",
    synonyms,
    about: `${mustExist ? "A" : "No"} row of the reference has these values. Without \`reference\`, \`referenceColumns\` are this table's own.`,
    weight: 2,
    // A word among numbers passes by being found, but not by being absent.
    columns: some(mustExist ? "any" : "typed"),
    sentence: (columns, params) =>
      `${list(columns)} must ${mustExist ? "" : "not "}be in ${displayTarget(params)}`,
    predicate: (lookup) => notIf(!mustExist, { kind: "existsIn", lookup }),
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
    const { ours, theirs, reference } = await keysInBoth(subject, params);
    // Each row of the reference is the partner of at most one row here.
    const unpaired = theirs.counts.slice();
    const onlyHere = subject.rows.filter((_, at) => unpaired[ours.codes[at]]-- <= 0);
    const lacking = theirs.codes.length - (subject.rows.length - onlyHere.length);
    const faults = [
      onlyHere.length > 0
        ? `${count(onlyHere.length, "row")} ${plural(onlyHere.length, "is", "are")} only here`
        : [],
      lacking > 0 ? `${count(lacking, "row")} ${plural(lacking, "is", "are")} only there` : [],
    ].flat();
    if (faults.length === 0) return { passes: true, found: "", rows: onlyHere };

    const onlyThere = reference.rows.filter((_, at) => unpaired[theirs.codes[at]]-- > 0);
    const differing = subject.columns.filter((column, at) => {
      const both = sharedKeys(
        { columns: [column], rows: onlyHere },
        { columns: [reference.columns[at]], rows: onlyThere },
      );
      return both.ours.counts.some((rows, code) => rows !== both.theirs.counts[code]);
    });
    const isTelling =
      onlyHere.length === onlyThere.length &&
      differing.length > 0 &&
      differing.length < subject.columns.length;
    const where = isTelling ? `; they differ in ${quoteAll(differing.map(({ name }) => name))}` : "";
    const shown = Array.from(onlyThere.subarray(0, SHOWN_ROWS), (row) => cellsOfRow(reference, row));
    const evidence =
      lacking > 0
        ? tableEvidence(
            reference.columns.map(({ name }) => name),
            shown,
            lacking,
          )
        : undefined;
    return { passes: false, found: list(faults) + where, rows: onlyHere, evidence };
  },
});
