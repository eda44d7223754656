import { agree, count, figure } from "../../basics/wording.ts";
import { sql } from "../../engine/sql.ts";
import type { Detection } from "../../findings/detection.ts";
import { quoteCell, rowNumber, suchAs, valueBars, valuesIn } from "../explain.ts";
import type { Context } from "../layer.ts";
import { contentOf } from "../marks.ts";
import { isRare, rarePercent } from "../rarity.ts";
import { type Judged, LEAST_COMPARED } from "./fences.ts";

/** With a lookback, the texts that it lacks; without one, those that are rare among their own. */
export async function unusualCategories(
  { engine, table }: Context,
  { column, key, window, comparison }: Judged,
): Promise<Detection[]> {
  const threshold = rarePercent(table.rows);
  const found = await engine.numbers<"row" | "weight" | "total">(sql`
    WITH yardsticks AS (${comparison.yardsticks}),
      totals AS (SELECT cohort, sum(weight) AS total, max(weight) AS most FROM yardsticks GROUP BY cohort)
    SELECT row, coalesce(weight, 0) AS weight, total
    FROM ${comparison.judged} JOIN totals USING (cohort) LEFT JOIN yardsticks USING (cohort, value)
    WHERE total >= ${LEAST_COMPARED} AND coalesce(weight, 0) < least(most, total * ${threshold / 100} + 1)
    ORDER BY row`);
  const looksBack = window && window.lookback > 0;
  const isUnusual = (at: number) =>
    looksBack ? found.weight[at] === 0 : isRare(found.weight[at], found.total[at], threshold);
  const flagged = Int32Array.from(found.row.filter((_, at) => isUnusual(at)));
  if (flagged.length === 0) return [];

  const beside = [key, window?.date].filter((other) => other !== undefined);
  const claim = (rows: number) =>
    looksBack
      ? `did not occur in the ${count(window.lookback, window.interval)} before`
      : `${agree(rows, "is", "are")} rarer than ${figure(threshold)}%`;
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
      explain: (rows) => ({
        headline: `${valuesIn(rows, column)} ${claim(rows.length)}`,
        example: `${suchAs(rows)}${quoteCell(column, rows[0])} in ${rowNumber(rows[0])}.`,
        evidence: valueBars(column, rows),
      }),
    },
  ];
}
