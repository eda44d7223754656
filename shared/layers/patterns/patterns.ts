import * as z from "zod";
import { best, groupBy, tally } from "../../basics/lists.ts";
import { agree, capitalize, count, list, quote, quoteAll, shorten } from "../../basics/wording.ts";
import type { Detection } from "../../findings/detection.ts";
import type { Memory } from "../../history/run.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { cellAt } from "../../table/column.ts";
import { requireColumn } from "../../table/lookup.ts";
import { LONGEST_LABEL, quoteCell, rowNumber, valuesIn } from "../explain.ts";
import { defineLayer } from "../layer.ts";
import { windowOf } from "../lookback/window.ts";
import { contentOf } from "../marks.ts";
import { groupingSettings, KEY_AMONG_COLUMNS, keyStandsApart, SomeColumns } from "../settings.ts";
import { blame, type Misfit } from "./blame.ts";
import { discoverTies } from "./discover.ts";
import { brokenOrders } from "./order.ts";
import { statedTies } from "./stated.ts";
import { brokenSums } from "./sums.ts";
import type { Tie } from "./tie.ts";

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
    const ties = await discoverTies(context);
    const misfits = [...blame(ties), ...brokenSums(context), ...brokenOrders(context)];
    const found =
      ties.length > 0
        ? `Found ${count(ties.length, "tie")}: ${describe(ties)}.`
        : "Found no ties between columns.";
    return {
      detections: detect(misfits),
      columns: columnsOf(ties),
      message: `${found} Also tried sums, products and the order of dates.`,
    };
  },

  async manual(context, entries) {
    const ties: Tie[] = [];
    const memories: Memory[] = [];
    for (const [at, entry] of entries.entries()) {
      const named = (name: string, setting: string) =>
        requireColumn(context.table.columns, name, `patterns[${at}].${setting}`);
      const columns = [...new Set(entry.columns.map((name) => named(name, "columns")))];
      const key = entry.key === undefined ? undefined : named(entry.key, "key");
      const stated = await statedTies(context, columns, key, windowOf(context, entry, `patterns[${at}]`));
      ties.push(...stated.ties);
      memories.push(...stated.memories);
    }
    const message =
      ties.length > 0 ? `Ties that hold: ${describe(ties)}.` : "No tie holds between the chosen columns.";
    return { detections: detect(blame(ties)), columns: columnsOf(ties), message, memories };
  },
});

const columnsOf = (ties: readonly Tie[]) => [
  ...new Set(ties.flatMap(({ given, target }) => [...given, target])),
];

const describe = (ties: readonly Tie[]) =>
  list(
    ties.map(
      ({ given, target }) => `${given.map(({ name }) => name).join(" + ") || "all rows"} → ${target.name}`,
    ),
  );

/** One finding for each column that has misfits. */
function detect(misfits: readonly Misfit[]): Detection[] {
  return [...groupBy(misfits, ({ column }) => column)].map(([column, own]) => {
    const byRow = new Map(own.toReversed().map((misfit) => [misfit.row, misfit]));
    const misfitAt = (row: number) => byRow.get(row) ?? own[0];
    const givenIn = (some: Iterable<Misfit>) =>
      tally(
        [...some].flatMap(({ given }) => given),
        (each) => each,
      ).map(([each]) => each);
    return {
      layer: "patterns",
      kind: "pattern",
      columns: [column.name],
      importance: "medium",
      dimension: "consistency",
      flags: {
        rows: Int32Array.from(byRow.keys()).sort(),
        columns: [column],
        beside: givenIn(own).slice(0, SHOWN_GIVEN),
        suggest: (row) => misfitAt(row).suggestion,
      },
      seen: (row) => contentOf([column, ...misfitAt(row).given])(row),
      explain(rows) {
        const shown = Array.from(rows, misfitAt);
        const names = givenIn(shown).map(({ name }) => name);
        const others =
          names.length > 2 || names.length === 0
            ? `the rest of ${agree(rows.length, "its", "their")} row`
            : quoteAll(names);
        const alike = groupBy(shown, (misfit) => contentOf([column, ...misfit.given])(misfit.row));
        return {
          headline: `${valuesIn(rows, column)} ${agree(rows.length, "does", "do")} not fit ${others}`,
          example: `. ${tell(best(shown, ({ support, suggestion }) => (suggestion ? support : 0)) ?? shown[0])}`,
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

function tell({ row, column, given, expected, suggestion, support, isInferred }: Misfit): string {
  const found = `${capitalize(rowNumber(row))} has ${quoteCell(column, row)}`;
  if (isInferred) return `${found}, where ${expected} is expected.`;
  const premises = given.map((each) => nameAndValue(each, row));
  const alike = premises.length > 0 ? ` with ${list(premises, "and", SHOWN_GIVEN)}` : "";
  const others = `${count(support, "other row")}${alike} ${agree(support, "has", "have")}`;
  return `${found}, but ${others} ${suggestion === undefined ? expected : quote(suggestion)}.`;
}

function breakOf(alike: readonly Misfit[]) {
  const [{ row, column, given, expected, support }] = alike;
  const actual = cellAt(column, row);
  return {
    given: given
      .slice(0, SHOWN_GIVEN)
      .map((each) => nameAndValue(each, row))
      .join(", "),
    expected: shorten(expected, LONGEST_LABEL),
    support,
    actual: actual && shorten(actual, LONGEST_LABEL),
    rows: alike.length,
  };
}
