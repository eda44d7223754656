import * as z from "zod";
import { count, list } from "../../basics/wording.ts";
import type { Memory } from "../../history/run.ts";
import { requireColumn } from "../../table/lookup.ts";
import { defineLayer } from "../layer.ts";
import { windowOf } from "../lookback/window.ts";
import { oncePerFact } from "../once.ts";
import { groupingSettings, KEY_AMONG_COLUMNS, keyStandsApart, SomeColumns } from "../settings.ts";
import { blame } from "./blame.ts";
import { brokenBounds } from "./bounds.ts";
import type { FunctionalDependency } from "./dependency.ts";
import { wrongCodeParts, wrongDateParts } from "./derived.ts";
import { detectMisfits } from "./detect.ts";
import { discoverDependencies } from "./discover.ts";
import { wrongDistricts } from "./districts.ts";
import { gapsInSeries } from "./gaps.ts";
import { judgeBreaks } from "./innocence.ts";
import { brokenOrders } from "./order.ts";
import { statedDependencies } from "./stated.ts";
import { brokenSums } from "./sums.ts";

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
    const inconsistencies = [
      ...[brokenSums, brokenOrders, brokenBounds, wrongDateParts, wrongCodeParts, wrongDistricts].flatMap(
        (detector) => detector(context),
      ),
      ...judgeBreaks(context.table, blame(dependencies), dependencies),
    ];
    const found =
      dependencies.length > 0
        ? `Found ${count(dependencies.length, "tie")}: ${describe(dependencies)}.`
        : "Found no ties between columns.";
    return {
      detections: [...oncePerFact(detectMisfits(inconsistencies)), ...gapsInSeries(context)],
      columns: columnsOf(dependencies),
      message: `${found} Also tried sums, products, orders and derived columns.`,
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
    return {
      detections: detectMisfits(blame(dependencies)),
      columns: columnsOf(dependencies),
      message,
      memories,
    };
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
