import Big from "big.js";
import * as z from "zod";
import { UserError } from "../../basics/errors.ts";
import { count, formatNumber, list, percent, quote } from "../../basics/wording.ts";
import type { Comparison } from "../../changes/compare.ts";
import { CHANGED, type ColumnPair } from "../../changes/pair.ts";
import { NO_PARTNER } from "../../changes/rows.ts";
import { defineRule, NO_COLUMNS, type RowVerdicts, type Subject, some } from "../definition.ts";

// Rules on what changed since the file before.

export const NO_FILE_BEFORE =
  "The rows of the file before are not at hand. Keep the latest file, or name the previous one.";

/** Undefined on a dataset's first run, which has nothing to break. */
function comparisonOf({ past }: Subject): Comparison | undefined {
  if (past.comparison || (past.isKept && past.runs.length === 0)) return past.comparison;
  throw new UserError(NO_FILE_BEFORE);
}

function eachPairedRow(
  subject: Subject,
  passes: (pair: ColumnPair, oldRow: number, row: number) => boolean,
): RowVerdicts {
  const comparison = comparisonOf(subject);
  if (!comparison) return { passes: () => undefined };
  if (comparison.key.length === 0) throw new UserError("No key pairs the rows of the two files. State one.");
  const pairs = subject.names.map((name) => {
    const column = subject.view.column(name);
    const pair = [...comparison.key, ...comparison.columns.map((compared) => compared.pair)].find(
      ({ now }) => now.name === column.name,
    );
    if (!pair) throw new UserError(`The file before has no column ${quote(name)}.`);
    return pair;
  });
  const { partners } = comparison;
  return {
    passes: (row) =>
      partners[row] === NO_PARTNER ? undefined : pairs.every((pair) => passes(pair, partners[row], row)),
  };
}

const onChanges = { dimension: "consistency", weight: 3, needs: () => ({ runs: 1 }) } as const;

export const neverChanges = defineRule({
  ...onChanges,
  type: "neverChanges",
  title: "Never changes",
  synonyms: ["immutable", "fixed"],
  about: "A row has the value that the row with its key had in the file before.",
  columns: some("any"),
  params: z.strictObject({}),
  seesNulls: true,
  sentence: (columns) => `${list(columns)} must stay as in the file before`,
  rows: (subject) => eachPairedRow(subject, (pair, oldRow, row) => pair.compare(oldRow, row) !== CHANGED),
});

export const neverDecreases = defineRule({
  ...onChanges,
  type: "neverDecreases",
  title: "Never decreases",
  synonyms: ["monotonic", "meter reading"],
  about: "A number or date is at least what the row with its key had in the file before.",
  columns: some("typed"),
  params: z.strictObject({}),
  sentence: (columns) => `${list(columns)} must not be less than in the file before`,
  rows: (subject) =>
    eachPairedRow(subject, ({ old, now }, oldRow, row) => {
      if ([old, now].some(({ majorityType, present }) => majorityType === "text" && present > 0))
        throw new UserError(`${quote(now.name)} must hold numbers or dates in both files.`);
      return !(now.values[now.codes[row]] < old.values[old.codes[oldRow]]);
    }),
});

export const maxRemoved = defineRule({
  ...onChanges,
  type: "maxRemoved",
  title: "Loses few rows",
  synonyms: ["deleted rows"],
  about: "At most this percentage of the rows of the file before are gone.",
  dimension: "volume",
  columns: NO_COLUMNS,
  params: z.strictObject({ percent: z.number().min(0).max(100).describe("Percent of the earlier rows") }),
  sentence: (_, params) =>
    `at most ${formatNumber(params.percent)}% of the rows of the file before may be gone`,
  table(subject, params) {
    const { removed = 0, old = 0 } = comparisonOf(subject)?.changes.rows ?? {};
    return {
      passes: Big(params.percent)
        .times(old)
        .gte(100 * removed),
      found: `${count(removed, "row is", "rows are")} gone, which is ${percent(removed / (old || 1))}`,
    };
  },
});
