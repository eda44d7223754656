import { groupBy, maxBy } from "../../basics/lists.ts";
import { plural } from "../../basics/wording.ts";
import type { Detection } from "../../findings/detection.ts";
import type { EvidenceOf } from "../../findings/evidence.ts";
import { isNumeric } from "../../parse/types.ts";
import { displayValue, isLabel } from "../../profile/display.ts";
import type { Distribution } from "../../profile/distribution.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { histogramOf } from "../../profile/summary.ts";
import { contentOf } from "../content.ts";
import { suchAs, valuesIn } from "../explain.ts";

const SHOWN_BOXES = 8;
const SHOWN_POINTS = 40;

export type Box = Omit<EvidenceOf<"spread">["boxes"][number], "flagged">;

export function boxFrom(all: Distribution, low: number, high: number): Box {
  const [q1, median, q3] = [0.25, 0.5, 0.75].map((share) => all.quantile(share));
  return { label: "", q1, median, q3, low, high };
}

export interface Outliers extends Partial<Pick<Detection, "importance" | "standing" | "subject">> {
  column: ColumnProfile;
  rows: Int32Array;
  /** The key and the date that decide what a row is compared with. */
  key?: ColumnProfile;
  date?: ColumnProfile;
  boxOf(row: number): Box;
  /** The verb phrase of the headline, singular and plural. */
  phrase: readonly [string, string];
}

export function numericDetection(outliers: Outliers): Detection {
  const { column, rows: allRows, key, date, boxOf, phrase, importance = "low", standing, subject } = outliers;
  const valueAt = (row: number) => column.values[column.codes[row]];
  const excessAt = (row: number) => Math.max(boxOf(row).low - valueAt(row), valueAt(row) - boxOf(row).high);
  const display = (value: number) => displayValue(column, value);
  const beside = [key, date].filter((other) => other !== undefined);
  return {
    layer: "outliers",
    kind: "numeric",
    columns: [column.name],
    subject: [...beside.map(({ name }) => name), subject, standing].filter(Boolean).join(),
    importance,
    standing,
    dimension: "accuracy",
    flags: { rows: allRows, columns: [column], beside },
    seen: contentOf(key ? [column, key] : [column]),
    explain(rows, cite) {
      const worst = maxBy(rows, excessAt) ?? rows[0];
      const { low, high, label } = boxOf(worst);
      const range = low === high ? `is ${display(low)}` : `lies from ${display(low)} to ${display(high)}`;
      return {
        headline: `${valuesIn(rows, column)} ${plural(rows.length, ...phrase)}`,
        example: `${suchAs(rows)}${display(valueAt(worst))} in ${cite(worst)}. ${label ? `For ${label}, what` : "What"} is expected ${range}.`,
        evidence: spreadOf(column, rows, boxOf),
      };
    },
  };
}

function spreadOf(
  column: ColumnProfile,
  rows: Int32Array,
  boxOf: (row: number) => Box,
): EvidenceOf<"spread"> {
  const byLabel = [...groupBy(rows, (row) => boxOf(row).label).values()].sort((a, b) => b.length - a.length);
  const boxes = byLabel.slice(0, SHOWN_BOXES).map((boxRows) => {
    const values = [...new Set(boxRows.map((row) => column.values[column.codes[row]]))].sort((a, b) => a - b);
    const step = Math.ceil(values.length / SHOWN_POINTS);
    return {
      ...boxOf(boxRows[0]),
      flagged: values.filter((_, at) => at % step === 0 || at === values.length - 1),
    };
  });
  const { min = 0, max = 0 } = column.statistics ?? {};
  // The histogram shows the bulk, which one absurd value would squeeze into a single bar.
  const from = Math.max(min, Math.min(...boxes.map(({ low }) => low)));
  const to = Math.min(max, Math.max(...boxes.map(({ high }) => high)));
  const scale = isNumeric(column.majorityType)
    ? "number"
    : column.majorityType === "time"
      ? "time"
      : "moment";
  return {
    kind: "spread",
    isUngrouped: isLabel(column) || undefined,
    scale,
    boxes,
    histogram: from < to ? histogramOf(column, from, to) : histogramOf(column, min, max),
  };
}
