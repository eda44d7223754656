import { maxBy } from "../../basics/lists.ts";
import { plural } from "../../basics/wording.ts";
import type { Detection } from "../../findings/detection.ts";
import type { Standing } from "../../findings/vocabulary.ts";
import { KINDS } from "../../profile/kinds.ts";
import { usualOutline } from "../../profile/outlines.ts";
import { rowsWith } from "../../table/column.ts";
import { contentOf } from "../content.ts";
import { quoteApart, quoteCell, quoteText, suchAs, valueBars, valuesIn } from "../explain.ts";
import { impliedValue } from "../implied.ts";
import type { Detector, Faults, TableColumn } from "./fault.ts";

/** One finding for the faults of one standing that a detector found in a column. */
export function detect(
  { table, column }: TableColumn,
  detector: Detector,
  faults: Faults,
  standing?: Standing,
): Detection {
  const { kind, subject, importance, phrase, remark, showsUsual, narrow } = detector;
  const isGap = kind === "missing" || kind === "placeholder";
  const suggest = (row: number) =>
    faults.get(column.codes[row])?.suggestion ?? (isGap ? undefined : impliedValue(table, column, row));
  const flagged = rowsWith(column, faults.keys());
  return {
    layer: "values",
    kind,
    subject: [subject, standing === "note" && standing].filter(Boolean).join() || undefined,
    columns: [column.name],
    importance: standing ? "low" : importance,
    standing,
    dimension: "conformity",
    isVague: kind === "format" && standing === "note",
    flags: { rows: narrow?.(flagged, { table, column }) ?? flagged, columns: [column], suggest },
    // A missing value has no text to tie an acceptance to, so the whole row is used.
    seen: contentOf(kind === "missing" ? table.columns : [column]),
    explain(rows, cite) {
      // The best example has a suggestion, and then the commonest value.
      const meritOf = (row: number) => (suggest(row) ? table.rows : 0) + column.counts[column.codes[row]];
      const row = maxBy(rows, meritOf) ?? rows[0];
      const meant = suggest(row)?.value;
      const [shown = column.texts.at(column.codes[row]), instead = meant] =
        faults.get(column.codes[row])?.excerpt ?? [];
      const found = instead === undefined ? quoteText(shown) : quoteApart(shown, instead).join(" for ");
      const example = kind === "missing" ? `the one in ${cite(row)}` : `${found} in ${cite(row)}`;
      const usual = showsUsual && meant === undefined && usualValue({ table, column }, faults);
      return {
        headline: `${valuesIn(rows, column)} ${plural(rows.length, ...phrase(column))}`,
        example: [`${suchAs(rows)}${example}.`, usual && `The rest look like ${usual}.`, remark]
          .filter(Boolean)
          .join(" "),
        evidence: valueBars(column, rows),
      };
    },
  };
}

function usualValue({ column }: TableColumn, faults: Faults): string | undefined {
  const { outlines, codes, kind, texts } = column;
  const outline = usualOutline(outlines);
  const isUsual = (code: number) =>
    kind === "url" || kind === "email"
      ? KINDS[kind].looksLike(texts.at(code))
      : outlines.ofCode[code] === outline;
  const row = codes.findIndex((code) => isUsual(code) && !faults.has(code));
  return row < 0 ? undefined : quoteCell(column, row);
}
