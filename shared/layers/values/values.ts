import * as z from "zod";
import { groupBy, uniqueItems } from "../../basics/lists.ts";
import { count } from "../../basics/wording.ts";
import type { Detection } from "../../findings/detection.ts";
import type { ColumnProfile, Profile } from "../../profile/profile.ts";
import { requireColumn } from "../../table/lookup.ts";
import { type Context, defineLayer, type Findings } from "../layer.ts";
import { oncePerFact } from "../once.ts";
import { ColumnName } from "../settings.ts";
import { hasAcceptedShape } from "../shapes/accepted.ts";
import { aliases } from "./aliases.ts";
import { capitals } from "./capitals.ts";
import { codings } from "./codings.ts";
import { otherDateOrder, otherDecimalMark } from "./conventions.ts";
import { detect } from "./detect.ts";
import { format } from "./format.ts";
import { garbled } from "./garbled.ts";
import { invalid } from "./invalid.ts";
import { wrongKind } from "./kind.ts";
import { lookAlikes } from "./look-alikes.ts";
import { markup } from "./markup.ts";
import { missing, withSharedGaps } from "./missing.ts";
import { placeholder } from "./placeholder.ts";
import { withShiftedRows } from "./shifted.ts";
import { otherSigns } from "./signs.ts";
import {
  accidentalDates,
  cutOff,
  dragged,
  exponents,
  formulaErrors,
  numberedDates,
  overflows,
  swappedDates,
} from "./spreadsheet.ts";
import { variant } from "./variant.ts";
import { whitespace } from "./whitespace.ts";
import { unpaddedIds, unpaddedPostcodes } from "./zeros.ts";

/** The most specific first: a value is reported by the first that finds it. */
const DETECTORS = [
  garbled,
  markup,
  lookAlikes,
  formulaErrors,
  overflows,
  exponents,
  accidentalDates,
  numberedDates,
  dragged,
  unpaddedPostcodes,
  unpaddedIds,
  swappedDates,
  placeholder,
  whitespace,
  wrongKind,
  otherDateOrder,
  otherDecimalMark,
  codings,
  invalid,
  capitals,
  variant,
  aliases,
  cutOff,
  otherSigns,
  format,
  missing,
];

export const values = defineLayer({
  name: "values",
  title: "Values",
  about:
    "Finds what a person sees at a glance: words among numbers, misspellings, placeholders, gaps, stray spaces and garbled accents.",
  dimension: "conformity",
  settings: z.strictObject({ columns: z.array(ColumnName).min(1).optional().describe("Columns") }),
  auto: (context) => inspect(context),
  manual(context, { columns }) {
    const named = columns?.map((name) => requireColumn(context.table.columns, name, "values.columns"));
    return inspect(context, named && uniqueItems(named));
  },
});

/** Whole rows are judged only where no columns are chosen. */
async function inspect(
  { table, past, progress }: Context,
  chosen?: readonly ColumnProfile[],
): Promise<Findings> {
  const columns = chosen ?? table.columns;
  const detections: Detection[] = [];
  for (const [at, column] of columns.entries()) {
    await progress({ label: "Inspecting values", done: at / columns.length });
    const [taken, marks] = [[] as number[], new Uint8Array(column.counts.length)];
    const isTaken = (code: number) => marks[code] === 1;
    const isAccepted = hasAcceptedShape(past.review, column.name);
    for (const detector of DETECTORS) {
      const judgesShape = detector.kind === "invalid" || detector.kind === "format";
      const found = [...detector.find({ table, column, taken, isTaken })].filter(
        ([code]) => !isTaken(code) && !(judgesShape && isAccepted(column.texts.at(code))),
      );
      for (const [code] of found) {
        taken.push(code);
        marks[code] = 1;
      }
      for (const [standing, faults] of groupBy(found, ([, fault]) => fault.standing))
        detections.push(detect({ table, column }, detector, new Map(faults), standing));
    }
  }
  const all = chosen ? detections : withShiftedRows(detections, table);
  return {
    detections: oncePerFact(
      withSharedGaps(
        all.filter(({ flags }) => flags.rows.length > 0).map((found) => unlessOfSecondTable(found, table)),
        table,
      ),
    ),
    columns,
    message: `Every value of ${count(columns.length, "column")}.`,
  };
}

/** The titles and header of a second table are words in every column of numbers, and that table has its own finding. */
function unlessOfSecondTable(
  detection: Detection,
  { flaws: { secondHeader = Infinity } }: Profile,
): Detection {
  const { kind, flags } = detection;
  const isOfIt = kind === "invalid" && flags.rows[flags.rows.length >> 1] >= secondHeader;
  return isOfIt ? { ...detection, standing: "note" } : detection;
}
