import { count, formatNumber, plural } from "../../basics/wording.ts";
import { sql } from "../../engine/sql.ts";
import type { Detection } from "../../findings/detection.ts";
import { contentOf } from "../content.ts";
import { quoteCell, suchAs, valueBars, valuesIn } from "../explain.ts";
import type { Context } from "../layer.ts";
import { isRare, rarePercent } from "../rarity.ts";
import { type ComparedColumn, MIN_COMPARED } from "./fences.ts";

/** With a lookback, the values that did not occur in it. Without one, the values that are rare in their group. */
export async function unusualCategories(
  { engine, table }: Context,
  { column, key, window, comparison }: ComparedColumn,
): Promise<Detection[]> {
  const threshold = rarePercent(table.rows);
  const found = await engine.numbers<"row" | "weight" | "total">(sql`
    WITH yardsticks AS (${comparison.baseline}),
      totals AS (SELECT cohort, sum(weight) AS total, max(weight) AS most FROM yardsticks GROUP BY cohort)
    SELECT row, coalesce(weight, 0) AS weight, total
    FROM ${comparison.subjects} JOIN totals USING (cohort) LEFT JOIN yardsticks USING (cohort, value)
    WHERE total >= ${MIN_COMPARED} AND coalesce(weight, 0) < least(most, total * ${threshold / 100} + 1)
    ORDER BY row`);
  const looksBack = window && window.lookback > 0;
  const isUnusual = (at: number) =>
    looksBack ? found.weight[at] === 0 : isRare(found.weight[at], found.total[at], threshold);
  const flagged = Int32Array.from(found.row.filter((_, at) => isUnusual(at)));
  if (flagged.length === 0) return [];

  const beside = [key, window?.date].filter((other) => other !== undefined);
  const phrase = (rows: number) =>
    looksBack
      ? `did not occur in the ${count(window.lookback, window.interval)} before`
      : `${plural(rows, "is", "are")} rarer than ${formatNumber(threshold)}%`;
  return [
    {
      layer: "outliers",
      kind: "categorical",
      columns: [column.name],
      subject: beside.map(({ name }) => name).join(),
      importance: "low",
      dimension: "accuracy",
      flags: { rows: flagged, columns: [column], beside },
      seen: contentOf(key ? [column, key] : [column]),
      explain: (rows, cite) => ({
        headline: `${valuesIn(rows, column)} ${phrase(rows.length)}`,
        example: `${suchAs(rows)}${quoteCell(column, rows[0])} in ${cite(rows[0])}.`,
        evidence: valueBars(column, rows),
      }),
    },
  ];
}
