import { countBy, groupBy, maxBy } from "../../basics/lists.ts";
import { capitalize, count, list, plural, quote, quoteAll, shorten } from "../../basics/wording.ts";
import type { Cite } from "../../findings/cite.ts";
import { type Detection, likely } from "../../findings/detection.ts";
import { storedCell } from "../../findings/evidence.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { cellAt } from "../../table/column.ts";
import { contentOf } from "../content.ts";
import { LONGEST_LABEL, quoteCell, valuesIn } from "../explain.ts";
import type { Inconsistency } from "./blame.ts";

const SHOWN_BREAKS = 8;
const SHOWN_GIVEN = 4;

/** One finding for each column that has misfits, and each standing among them. */
export function detectMisfits(inconsistencies: readonly Inconsistency[]): Detection[] {
  const byColumn = [...groupBy(inconsistencies, ({ column }) => column).values()];
  const byStanding = byColumn.flatMap((misfits) => [
    ...groupBy(misfits, ({ standing }) => standing).values(),
  ]);
  // Faults first, since a cell belongs to the first finding that claims it.
  return byStanding
    .sort((a, b) => Number(a[0].standing !== undefined) - Number(b[0].standing !== undefined))
    .map((inColumn) => {
      const [{ column, standing }] = inColumn;
      const byRow = new Map(inColumn.toReversed().map((inconsistency) => [inconsistency.row, inconsistency]));
      const inconsistencyAt = (row: number) => byRow.get(row) ?? inColumn[0];
      const givenIn = (some: Iterable<Inconsistency>) =>
        countBy(
          [...some].flatMap(({ given }) => given),
          (premise) => premise,
        ).map(([premise]) => premise);
      return {
        layer: "patterns",
        kind: "pattern",
        columns: [column.name],
        subject: standing,
        importance: standing ? "low" : "medium",
        standing,
        dimension: "consistency",
        flags: {
          rows: Int32Array.from(byRow.keys()).sort(),
          columns: [column],
          beside: givenIn(inColumn).slice(0, SHOWN_GIVEN),
          suggest: (row) => likely(inconsistencyAt(row).suggestion),
        },
        seen: (row) => contentOf([column, ...inconsistencyAt(row).given])(row),
        explain(rows, cite) {
          const shown = Array.from(rows, inconsistencyAt);
          const names = givenIn(shown).map(({ name }) => name);
          const others =
            names.length > 2 || names.length === 0
              ? `the rest of ${plural(rows.length, "its", "their")} row`
              : quoteAll(names);
          const alike = groupBy(shown, (inconsistency) =>
            contentOf([column, ...inconsistency.given])(inconsistency.row),
          );
          return {
            headline:
              standing === "housekeeping"
                ? `${count(rows.length, "blank")} in ${quote(column.name)} can be filled from rows with the same ${names.length > 2 ? "values" : others}`
                : `${valuesIn(rows, column)} ${plural(rows.length, "does", "do")} not fit ${others}`,
            example: `. ${exampleOf(maxBy(shown, ({ support, suggestion }) => (suggestion ? support : 0)) ?? shown[0], cite)}`,
            evidence: {
              kind: "breaks",
              breaks: [...alike.values()]
                .sort((a, b) => b.length - a.length)
                .slice(0, SHOWN_BREAKS)
                .map(breakOf),
            },
          };
        },
      };
    });
}

const nameAndValue = (column: ColumnProfile, row: number) =>
  `${shorten(column.name, LONGEST_LABEL)} ${quoteCell(column, row)}`;

function exampleOf(
  { row, column, given, expected, suggestion, support, inference }: Inconsistency,
  cite: Cite,
): string {
  const found = `${capitalize(cite(row))} has ${quoteCell(column, row)}`;
  if (inference) return `${found}, where ${expected} is expected.`;
  const premises = given.map((premise) => nameAndValue(premise, row));
  const alike = premises.length > 0 ? ` with ${list(premises, "and", SHOWN_GIVEN)}` : "";
  const others = `${count(support, "other row")}${alike} ${plural(support, "has", "have")}`;
  return `${found}, but ${others} ${quote(suggestion ?? expected)}.`;
}

function breakOf(alike: readonly Inconsistency[]) {
  const [{ row, column, given, expected, inference, support }] = alike;
  const actual = cellAt(column, row);
  return {
    given: given
      .slice(0, SHOWN_GIVEN)
      .map((premise) => nameAndValue(premise, row))
      .join(", "),
    premises: given
      .slice(0, SHOWN_GIVEN)
      .map((premise) => ({ column: premise.name, value: storedCell(cellAt(premise, row)) })),
    expected: shorten(expected, LONGEST_LABEL),
    ...(inference && { inference }),
    support,
    actual: actual && shorten(actual, LONGEST_LABEL),
    rows: alike.length,
  };
}
