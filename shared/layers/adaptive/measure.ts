import { countBy, sum } from "../../basics/lists.ts";
import type { Changes } from "../../changes/compare.ts";
import type { Measurement, RunMetrics, StoredColumn } from "../../history/run.ts";
import { numberForm, quantityForm } from "../../parse/number.ts";
import { timestampForm } from "../../parse/timestamp.ts";
import { isDated, isNumeric } from "../../parse/types.ts";
import type { ColumnProfile, Profile } from "../../profile/profile.ts";
import { codesWhere } from "../../table/column.ts";
import { formOfColumn, formOfFile } from "./forms.ts";

/** Rises when a change in reading makes the metrics of earlier runs no longer comparable. */
export const EDITION = 2;
const TYPE_SHARES = ["integer", "decimal", "date", "text"] as const;

/** A run keeps the values of a column that has no more than this. */
export const MAX_CATEGORIES = 50;
const LONGEST_CATEGORY = 200;
/** A column with more outlines than this is text, whatever a few of them look like. */
const MAX_OUTLINES = 5000;

/** Takes every metric, on or off, so that one switched on later has its past. Shares are in percent. */
export function measureTable(
  table: Profile,
  { loadSeconds, days, changes }: { loadSeconds: number; days: number; changes?: Changes },
): RunMetrics {
  const ofTable = [
    { metric: "rowCount", value: table.rows },
    { metric: "loadTime", value: loadSeconds },
    { metric: "days", value: days },
    ...(changes ? churnOf(changes) : []),
  ];
  const ofColumns =
    table.rows > 0 ? table.columns.flatMap((column) => measureColumn(column, table.rows)) : [];
  return {
    edition: EDITION,
    columns: table.columns.map(storedColumn),
    measurements: [...ofTable, ...ofColumns],
    form: formOfFile(table),
  };
}

function measureColumn(column: ColumnProfile, rows: number): Measurement[] {
  const { name, nulls, empties, distinct, statistics, type } = column;
  const filled = rows - nulls - empties;
  const measured = {
    nulls: (100 * nulls) / rows,
    empties: (100 * empties) / rows,
    ...(filled > 0 && { uniqueness: distinct - column.blanks.length, ...typeShares(column, filled) }),
    ...(statistics && isDated(type) && { latest: statistics.max }),
    ...(statistics &&
      isNumeric(type) && {
        min: statistics.min,
        mean: statistics.mean,
        median: statistics.median,
        max: statistics.max,
        spread: spreadOf(column, statistics.mean),
      }),
  };
  return Object.entries(measured).map(([metric, value]) => ({ metric, column: name, value }));
}

/** The shares of the rows that came and went, and of the paired ones that changed in each column. */
function churnOf({ rows, columns, key }: Changes): Measurement[] {
  const paired = rows.same + rows.changed;
  return [
    { metric: "churn.added", value: (100 * rows.added) / Math.max(1, rows.new) },
    { metric: "churn.removed", value: (100 * rows.removed) / Math.max(1, rows.old) },
    ...(key.length > 0 && paired > 0 ? columns : []).map(({ name, changed }) => ({
      metric: "churn.changed",
      column: name,
      value: (100 * changed) / paired,
    })),
  ];
}

/** The standard deviation, from which the mean's sampling noise follows. */
function spreadOf({ values, counts, valid }: ColumnProfile, mean: number): number {
  let squares = 0;
  for (let code = 1; code < values.length; code++)
    squares += counts[code] * ((values[code] - mean) ** 2 || 0);
  return Math.min(Number.MAX_VALUE, Math.sqrt(squares / valid));
}

function typeShares(
  { outlines, majorityType, decimal = ".", dateOrder = "mdy" }: ColumnProfile,
  filled: number,
): Record<string, number> {
  const kindOf = (outline: string) => {
    if (isDated(majorityType) && /^0+$/.test(outline)) return "date";
    const number = (isNumeric(majorityType) ? quantityForm : numberForm)(outline, decimal);
    if (number) return number.isWhole ? "integer" : "decimal";
    return timestampForm(outline, dateOrder) ? "date" : "text";
  };
  const isPlainText =
    outlines.texts.size > MAX_OUTLINES && !isNumeric(majorityType) && !isDated(majorityType);
  const rows = new Map(
    isPlainText
      ? []
      : countBy(
          codesWhere(outlines),
          (at) => kindOf(outlines.texts.at(at)),
          (at) => outlines.counts[at],
        ),
  );
  // Text is whatever else is filled in, which leaves out the blanks.
  rows.delete("text");
  rows.set("text", filled - sum(rows.values()));
  return Object.fromEntries(
    TYPE_SHARES.map((kind) => [`type.${kind}`, (100 * (rows.get(kind) ?? 0)) / filled]),
  );
}

function storedColumn(column: ColumnProfile): StoredColumn {
  const { name, type, role, distinct, texts, counts, blanks } = column;
  const isFewValued =
    distinct <= MAX_CATEGORIES && !["date", "year", "identifier", "measurement"].includes(role);
  const codes = isFewValued ? [...codesWhere(column, (code) => !blanks.includes(code))] : [];
  const canKeep = isFewValued && codes.every((code) => texts.lengthAt(code) <= LONGEST_CATEGORY);
  return {
    name,
    type: role === "empty" ? undefined : type,
    form: formOfColumn(column),
    categories: canKeep ? codes.map((code) => [texts.at(code), counts[code]]) : undefined,
  };
}
