import * as z from "zod";
import { indices } from "../../basics/indices.ts";
import { countBy, groupBy, maxBy, sum } from "../../basics/lists.ts";
import { capitalize, count, formatNumber, percent, plural, quote } from "../../basics/wording.ts";
import type { Detection } from "../../findings/detection.ts";
import { shapeOf } from "../../parse/shape.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { codesWhere, type DictionaryColumn, recode, rowsWith, take } from "../../table/column.ts";
import { requireColumn } from "../../table/lookup.ts";
import { bar, quoteCell, suchAs, valuesIn } from "../explain.ts";
import { type Context, defineLayer, type Findings } from "../layer.ts";
import { isRare, rarePercent } from "../rarity.ts";
import { ColumnName } from "../settings.ts";
import { isCareless } from "../values/near-misses.ts";

const SHOWN_SHAPES = 6;
/** With more rare shapes than this, a column is varied by nature, or mistyped in ways that `values` tells as one finding. */
const MAX_RARE_SHAPES = 3;
/** A column has a format only if this share of its values, rare ones aside, have one shape. */
const USUAL_SHARE = 0.9;
/** For the settings that are left out in manual mode. */
const DEFAULTS = { occurrences: 0.001, formatsPerColumn: 20, characterLength: 12 };
const MAIL_SHAPE = /^[^\s@,;]+@(?:[^\s@,;.]+\.)+x$/;

const ShapeSettings = z.strictObject({
  mode: z
    .enum(["auto", "manual"])
    .optional()
    .describe("Whether the row count or the settings below decide what is rare"),
  columns: z.array(ColumnName).min(1).optional().describe("Columns"),
  granular: z.boolean().default(false).describe("Count characters, and tell letters from digits"),
  occurrences: z
    .number()
    .min(0.001)
    .max(5)
    .optional()
    .meta({ default: DEFAULTS.occurrences, description: "Rare below this percentage" }),
  formatsPerColumn: z
    .int()
    .min(1)
    .optional()
    .meta({ default: DEFAULTS.formatsPerColumn, description: "Leave out columns with this many shapes" }),
  characterLength: z
    .int()
    .min(1)
    .optional()
    .meta({ default: DEFAULTS.characterLength, description: "Leave out shapes of this length" }),
});
type ShapeSettings = z.infer<typeof ShapeSettings>;

export const shapes = defineLayer({
  name: "shapes",
  title: "Shapes",
  about:
    "Finds values whose punctuation and layout is rare in their column, such as a phone number without its dashes.",
  dimension: "conformity",
  settings: ShapeSettings,
  auto: async (context) => findRareShapes(context, { granular: false }),
  manual: async (context, settings) => findRareShapes(context, settings),
});

function findRareShapes({ table }: Context, settings: ShapeSettings): Findings {
  const { occurrences, formatsPerColumn, characterLength, granular } = settings;
  const isManual = settings.mode
    ? settings.mode === "manual"
    : (occurrences ?? formatsPerColumn ?? characterLength) !== undefined;
  const threshold = isManual ? (occurrences ?? DEFAULTS.occurrences) : rarePercent(table.rows);
  const [maxShapes, longest] = isManual
    ? [formatsPerColumn ?? DEFAULTS.formatsPerColumn, characterLength ?? DEFAULTS.characterLength]
    : [Infinity, Infinity];
  const named = settings.columns?.map((name) => requireColumn(table.columns, name, "shapes.columns"));
  const columns = [...new Set(named ?? table.columns.filter(hasFormat))];

  let hidden = 0;
  const detections = columns.flatMap((column) => {
    const byShape = shapesOf(column, granular);
    const all = [...codesWhere(byShape)];
    const filled = table.rows - column.nulls;
    const usual = maxBy(all, (shape) => byShape.counts[shape]) ?? 0;
    const rare = all.filter((shape) => shape !== usual && isRare(byShape.counts[shape], filled, threshold));
    const odd = named || isManual ? rare : clearlyOdd(byShape, rare, usual, filled);
    const shown = odd.filter(
      (shape) => all.length < maxShapes && [...byShape.texts.at(shape)].length < longest,
    );
    hidden += odd.length - shown.length;
    if (shown.length === 0) return [];
    const codes = take(column.codes, take(column.outlines.ofCode, byShape.codes));
    // By itself a rare shape is no proof of a fault. Those that look like slips are reported by `values`.
    const standing = named || isManual || isCareless(table) ? undefined : ("note" as const);
    return detect(column, { ...byShape, codes }, shown, usual).map((detection) => ({
      ...detection,
      standing,
    }));
  });
  const limits = hidden > 0 ? ` The limits on shapes and length hide ${count(hidden, "rare shape")}.` : "";
  const which = named ? "" : " with a format";
  return {
    detections,
    columns,
    message:
      columns.length > 0
        ? `Shapes under ${formatNumber(threshold)}% in ${count(columns.length, "column")}${which}.${limits}`
        : "No column has a format to go by.",
  };
}

const hasFormat = ({ role, majorityType, kind }: ColumnProfile) =>
  majorityType === "text" && kind !== "url" && (role === "identifier" || role === "code");

/** The rare shapes that stand out against a firm format. Addresses of mail vary freely as long as they are addresses. */
function clearlyOdd(
  { texts, counts }: DictionaryColumn,
  rare: number[],
  usual: number,
  filled: number,
): number[] {
  const isMail = MAIL_SHAPE.test(texts.at(usual));
  const odd = isMail ? rare.filter((shape) => !MAIL_SHAPE.test(texts.at(shape))) : rare;
  const isFirm = isMail || counts[usual] >= USUAL_SHARE * (filled - sum(rare.map((shape) => counts[shape])));
  return isFirm && odd.length <= MAX_RARE_SHAPES ? odd : [];
}

/** The rows of each shape. Its `codes` go by outline, since most columns never need those of their rows. */
function shapesOf({ outlines }: ColumnProfile, granular: boolean): DictionaryColumn {
  const byOutline = { ...outlines, codes: indices(outlines.texts.size) };
  return recode(byOutline, (outline) => shapeOf(outline, granular));
}

function detect(
  column: ColumnProfile,
  byShape: DictionaryColumn,
  flagged: number[],
  usual: number,
): Detection[] {
  const { texts, counts, codes } = byShape;
  const commonest = countBy(
    codesWhere(byShape),
    (shape) => shape,
    (shape) => counts[shape],
  )
    .slice(0, SHOWN_SHAPES - 1)
    .map(([shape]) => shape);
  const rowsByShape = groupBy(rowsWith(byShape, flagged), (row) => codes[row]);
  const usualRow = codes.indexOf(usual);
  return flagged.map((shape) => ({
    layer: "shapes",
    kind: "shape",
    columns: [column.name],
    subject: texts.at(shape),
    facts: { shape: texts.at(shape) },
    importance: "low",
    dimension: "conformity",
    flags: { rows: Int32Array.from(rowsByShape.get(shape) ?? []), columns: [column] },
    seen: texts.at(shape),
    explain: (rows, cite) => ({
      headline: `${valuesIn(rows, column)} ${plural(rows.length, "has", "have")} the rare shape ${quote(texts.at(shape))}`,
      example:
        `${suchAs(rows)}${quoteCell(column, rows[0])} in ${cite(rows[0])}. ` +
        `${capitalize(percent(counts[usual] / (codes.length - column.nulls)))} look like ${quoteCell(column, usualRow)}.`,
      evidence: {
        kind: "bars",
        of: "shapes",
        bars: [...new Set([...commonest, shape])].map((shown) =>
          bar(texts.at(shown), counts[shown], shown === shape),
        ),
      },
    }),
  }));
}
