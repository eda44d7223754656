import * as z from "zod";
import { countBy, groupBy, maxBy } from "../../basics/lists.ts";
import { capitalize, count, list, plural, quote, quoteAll, shorten } from "../../basics/wording.ts";
import type { Detection } from "../../findings/detection.ts";
import { storedCell } from "../../findings/evidence.ts";
import type { Memory } from "../../history/run.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { cellAt } from "../../table/column.ts";
import { requireColumn } from "../../table/lookup.ts";
import { contentOf } from "../content.ts";
import { LONGEST_LABEL, quoteCell, rowNumber, valuesIn } from "../explain.ts";
import { defineLayer } from "../layer.ts";
import { windowOf } from "../lookback/window.ts";
import { groupingSettings, KEY_AMONG_COLUMNS, keyStandsApart, SomeColumns } from "../settings.ts";
import { blame, type Inconsistency } from "./blame.ts";
import type { FunctionalDependency } from "./dependency.ts";
import { discoverDependencies } from "./discover.ts";
import { brokenOrders } from "./order.ts";
import { statedDependencies } from "./stated.ts";
import { brokenSums } from "./sums.ts";

const SHOWN_BREAKS = 8;
const SHOWN_GIVEN = 4;

const PatternEntry = z
  .strictObject({ columns: SomeColumns, ...groupingSettings })
  .refine(keyStandsApart, KEY_AMONG_COLUMNS);

export const patterns = defineLayer({
  name: "patterns",
  title: "Patterns",
  about:
    "Finds cells that don't fit the rest of their row, such as a city under the wrong postcode or a total that doesn't add up.",
  dimension: "consistency",
  settings: z.array(PatternEntry),

  async auto(context) {
    const dependencies = await discoverDependencies(context);
    const inconsistencies = [...blame(dependencies), ...brokenSums(context), ...brokenOrders(context)];
    const found =
      dependencies.length > 0
        ? `Found ${count(dependencies.length, "tie")}: ${describe(dependencies)}.`
        : "Found no ties between columns.";
    return {
      detections: detect(inconsistencies),
      columns: columnsOf(dependencies),
      message: `${found} Also tried sums, products and the order of dates.`,
    };
  },

  async manual(context, entries) {
    const dependencies: FunctionalDependency[] = [];
    const memories: Memory[] = [];
    for (const [at, entry] of entries.entries()) {
      const named = (name: string, setting: string) =>
        requireColumn(context.table.columns, name, `patterns[${at}].${setting}`);
      const columns = [...new Set(entry.columns.map((name) => named(name, "columns")))];
      const key = entry.key === undefined ? undefined : named(entry.key, "key");
      const stated = await statedDependencies(
        context,
        columns,
        key,
        windowOf(context, entry, `patterns[${at}]`),
      );
      dependencies.push(...stated.dependencies);
      memories.push(...stated.memories);
    }
    const message =
      dependencies.length > 0
        ? `Ties that hold: ${describe(dependencies)}.`
        : "No tie holds between the chosen columns.";
    return { detections: detect(blame(dependencies)), columns: columnsOf(dependencies), message, memories };
  },
});

const columnsOf = (dependencies: readonly FunctionalDependency[]) => [
  ...new Set(dependencies.flatMap(({ given, target }) => [...given, target])),
];

const describe = (dependencies: readonly FunctionalDependency[]) =>
  list(
    dependencies.map(
      ({ given, target }) => `${given.map(({ name }) => name).join(" + ") || "all rows"} → ${target.name}`,
    ),
  );

/** One finding for each column that has misfits. */
function detect(inconsistencies: readonly Inconsistency[]): Detection[] {
  return [...groupBy(inconsistencies, ({ column }) => column)].map(([column, inColumn]) => {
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
      importance: "medium",
      dimension: "consistency",
      flags: {
        rows: Int32Array.from(byRow.keys()).sort(),
        columns: [column],
        beside: givenIn(inColumn).slice(0, SHOWN_GIVEN),
        suggest: (row) => inconsistencyAt(row).suggestion,
      },
      seen: (row) => contentOf([column, ...inconsistencyAt(row).given])(row),
      explain(rows) {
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
          headline: `${valuesIn(rows, column)} ${plural(rows.length, "does", "do")} not fit ${others}`,
          example: `. ${exampleOf(maxBy(shown, ({ support, suggestion }) => (suggestion ? support : 0)) ?? shown[0])}`,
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

function exampleOf({ row, column, given, expected, suggestion, support, isInferred }: Inconsistency): string {
  const found = `${capitalize(rowNumber(row))} has ${quoteCell(column, row)}`;
  if (isInferred) return `${found}, where ${expected} is expected.`;
  const premises = given.map((premise) => nameAndValue(premise, row));
  const alike = premises.length > 0 ? ` with ${list(premises, "and", SHOWN_GIVEN)}` : "";
  const others = `${count(support, "other row")}${alike} ${plural(support, "has", "have")}`;
  return `${found}, but ${others} ${suggestion === undefined ? expected : quote(suggestion)}.`;
}

function breakOf(alike: readonly Inconsistency[]) {
  const [{ row, column, given, expected, support }] = alike;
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
    support,
    actual: actual && shorten(actual, LONGEST_LABEL),
    rows: alike.length,
  };
}
