import { idOf } from "../basics/id.ts";
import { count, list, plural, quote } from "../basics/wording.ts";
import type { Cite } from "../findings/cite.ts";
import { citeRows } from "../findings/cite.ts";
import { type DetectionOf, NO_FLAGS } from "../findings/detection.ts";
import { bar, quoteCell } from "../layers/explain.ts";
import type { ColumnProfile } from "../profile/profile.ts";
import type { RuleOutcome } from "../scoring/outcomes.ts";
import type { Evaluation } from "./evaluate.ts";

/** A rule on the whole table, or one in error, has no share of rows to go by. */
const WHOLE_TABLE_REACH = 3;
const QUOTED_CELLS = 3;

export type RuleDetection = Omit<DetectionOf<"rules">, "seen">;

export interface RuleColumns {
  /** The names that the finding lists. */
  names: readonly string[];
  flagged: readonly ColumnProfile[];
  /** Those that the rule read besides, as for its expression. */
  beside: readonly ColumnProfile[];
}

/** The finding of a rule that failed, or without an evaluation, of one that could not run. */
export function detectRule(
  outcome: RuleOutcome,
  columns: RuleColumns,
  evaluation?: Evaluation,
  /** Where the columns hold only examples: the place of one in the whole table. */
  placeOf?: (row: number) => number,
): RuleDetection {
  const { name, type, importance, dimension, sentence } = outcome;
  const about = {
    layer: "rules",
    kind: type,
    subject: idOf(outcome),
    facts: { rule: name, ruleId: outcome.id },
    columns: columns.names,
    importance,
  } as const;
  if (!evaluation) {
    const explanation = {
      headline: `The rule ${quote(name)} could not run`,
      example: `. ${outcome.message}`,
    };
    return { ...about, reach: WHOLE_TABLE_REACH, flags: NO_FLAGS, explain: () => explanation };
  }

  const { rows, found, checked, failed } = evaluation;
  const demand = sentence.slice(0, -1);
  const telling = [...columns.flagged, ...columns.beside].slice(0, QUOTED_CELLS);
  function exampleIn(row: number, cite: Cite) {
    const place = placeOf ? citeRows(placeOf(row)) : cite(row);
    return telling.length > 0
      ? `${place} has ${list(telling.map((column) => quoteCell(column, row)))}`
      : `see ${place}`;
  }
  const passedAndFailed = [bar("Passed", checked - failed, false), bar("Failed", failed, true)];
  return {
    ...about,
    dimension,
    reach: found === undefined ? undefined : WHOLE_TABLE_REACH,
    isFatal: (outcome.origin === "authored" && outcome.severity === "fail") || undefined,
    flags: { rows, columns: columns.flagged, beside: columns.beside, groupOf: numbered(evaluation) },
    explain: (_, cite) =>
      found === undefined
        ? {
            headline: `${count(failed, "row")} ${plural(failed, "breaks", "break")} the rule ${quote(name)}`,
            example: `. ${demand}, but ${exampleIn(rows[0], cite)}.`,
            evidence: { kind: "bars", of: "rows", bars: passedAndFailed },
          }
        : {
            headline: `The table breaks the rule ${quote(name)}`,
            example: `. ${demand}, but ${found}.`,
            evidence: evaluation.evidence,
          },
  };
}

/** Groups count from 1, in the order of their first rows. */
function numbered({ rows, groupOf }: Evaluation): ((row: number) => number) | undefined {
  if (!groupOf) return undefined;
  const numbers = new Map([...new Set(Array.from(rows, groupOf))].map((group, at) => [group, at + 1]));
  return (row) => numbers.get(groupOf(row)) ?? 0;
}
