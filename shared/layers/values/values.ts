import * as z from "zod";
import { filter } from "../../basics/indices.ts";
import { groupBy, maxBy } from "../../basics/lists.ts";
import { count, plural, quote, quoteAll } from "../../basics/wording.ts";
import type { Detection } from "../../findings/detection.ts";
import type { ColumnProfile, Profile } from "../../profile/profile.ts";
import { rowsWith } from "../../table/column.ts";
import { requireColumn } from "../../table/lookup.ts";
import { contentOf } from "../content.ts";
import { bar, quoteCell, rowNumber, suchAs, valueBars, valuesIn } from "../explain.ts";
import { type Context, defineLayer, type Findings } from "../layer.ts";
import { ColumnName } from "../settings.ts";
import type { FaultKind, Faults } from "./fault.ts";
import { format } from "./format.ts";
import { garbled } from "./garbled.ts";
import { invalid } from "./invalid.ts";
import { missing } from "./missing.ts";
import { placeholder } from "./placeholder.ts";
import { variant } from "./variant.ts";
import { whitespace } from "./whitespace.ts";

/** The most specific first: a value is reported by the first kind that finds it. */
const KINDS = [garbled, placeholder, whitespace, invalid, variant, format, missing];

/** Two columns may have a gap or two in the same rows by chance. */
const MIN_SHARING = { columns: 3, orRows: 3 };
const SHOWN_COLUMNS = 8;

export const values = defineLayer({
  name: "values",
  title: "Values",
  about:
    "Finds what a person sees at a glance: words among numbers, misspellings, placeholders, gaps, stray spaces and garbled accents.",
  dimension: "conformity",
  settings: z.strictObject({ columns: z.array(ColumnName).min(1).optional().describe("Columns") }),
  auto: (context) => inspect(context, context.table.columns),
  manual(context, { columns }) {
    const named = columns?.map((name) => requireColumn(context.table.columns, name, "values.columns"));
    return inspect(context, [...new Set(named ?? context.table.columns)]);
  },
});

async function inspect({ table, progress }: Context, columns: readonly ColumnProfile[]): Promise<Findings> {
  const detections: Detection[] = [];
  for (const [at, column] of columns.entries()) {
    await progress({ label: "Inspecting values", done: at / columns.length });
    const taken = new Set<number>();
    for (const kind of KINDS) {
      const found = kind.find({ table, column, isTaken: (code) => taken.has(code) });
      const faults = new Map([...found].filter(([code]) => !taken.has(code)));
      for (const code of faults.keys()) taken.add(code);
      if (faults.size > 0) detections.push(detect(table, column, kind, faults));
    }
  }
  return {
    detections: withSharedGaps(detections.filter(({ flags }) => flags.rows.length > 0)),
    columns,
    message: `Every value of ${count(columns.length, "column")}.`,
  };
}

function detect(
  table: Profile,
  column: ColumnProfile,
  { kind, phrase }: FaultKind,
  faults: Faults,
): Detection {
  const suggest = (row: number) => faults.get(column.codes[row]);
  // A row that lacks fields has its own finding.
  const explained = new Set(kind === "missing" ? table.flaws.shortRows : []);
  const flagged = filter(rowsWith(column, faults.keys()), (row) => !explained.has(row));
  return {
    layer: "values",
    kind,
    columns: [column.name],
    importance: kind === "invalid" ? "medium" : "low",
    dimension: "conformity",
    isVague: kind === "format",
    flags: { rows: flagged, columns: [column], suggest },
    // A missing value has no text to tie an acceptance to, so the whole row is used.
    seen: contentOf(kind === "missing" ? table.columns : [column]),
    explain(rows) {
      // The best example has a suggestion, and then the commonest value.
      const meritOf = (row: number) =>
        (suggest(row) === undefined ? 0 : table.rows) + column.counts[column.codes[row]];
      const row = maxBy(rows, meritOf) ?? rows[0];
      const meant = suggest(row);
      const found = quoteCell(column, row) + (meant === undefined ? "" : ` for ${quote(meant)}`);
      const example = kind === "missing" ? `the one in ${rowNumber(row)}` : `${found} in ${rowNumber(row)}`;
      return {
        headline: `${valuesIn(rows, column)} ${plural(rows.length, ...phrase(column))}`,
        example: `${suchAs(rows)}${example}.`,
        evidence: valueBars(column, rows),
      };
    },
  };
}

/** Several columns with gaps in the very same rows have one cause, and get one finding. */
function withSharedGaps(detections: readonly Detection[]): Detection[] {
  const sharing = groupBy(detections, (detection) =>
    detection.kind === "missing" ? detection.flags.rows.join() : detection,
  );
  return [...sharing.values()].flatMap((group): Detection[] => {
    const isShared =
      group.length >= MIN_SHARING.columns ||
      (group.length > 1 && group[0].flags.rows.length >= MIN_SHARING.orRows);
    if (!isShared) return group;
    const names = group.flatMap(({ columns }) => columns);
    const explain: Detection["explain"] = (rows) => ({
      headline: `${count(rows.length, "row lacks", "rows lack")} ${quoteAll(names)}, which are otherwise filled`,
      example: `${suchAs(rows)}${rowNumber(rows[0])}.`,
      evidence: {
        kind: "bars",
        of: "rows",
        bars: names.slice(0, SHOWN_COLUMNS).map((name) => bar(name, rows.length, true)),
      },
    });
    return [
      {
        ...group[0],
        columns: names,
        flags: { rows: group[0].flags.rows, columns: group.flatMap(({ flags }) => flags.columns) },
        explain,
      },
    ];
  });
}
