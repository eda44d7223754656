import { nextHighByte } from "../../basics/bytes.ts";
import { countBy } from "../../basics/lists.ts";
import { list, quote, quoteAll } from "../../basics/wording.ts";
import type { Detection } from "../../findings/detection.ts";
import { displayDate } from "../../history/naming.ts";
import { withoutClock } from "../../parse/timestamp.ts";
import { isDated, isNumeric } from "../../parse/types.ts";
import { wayOfReading } from "../../profile/display.ts";
import type { ColumnProfile, Profile } from "../../profile/profile.ts";
import { rowsByUnit } from "../../profile/units.ts";
import { codesWhere } from "../../table/column.ts";
import type { Context } from "../layer.ts";
import { alarm, normalRuns } from "./alarm.ts";
import { type AdaptiveSettings, isWatched } from "./settings.ts";

// How a file and its columns are written. An aspect that a file leaves open is not stored, and so never differs.

type Form = Record<string, string>;

const USUAL_SHARE = 0.9;
const MIN_CODES = 20;
const MAX_OUTLINES = 2000;
const ZERO = 0x30;

const certain = (aspects: Partial<Form>): Form | undefined => {
  const known = Object.entries(aspects).flatMap(([aspect, value]) => (value ? [[aspect, value]] : []));
  return known.length > 0 ? Object.fromEntries(known) : undefined;
};

export function formOfFile({ read, columns }: Profile): Form | undefined {
  const isAscii = columns.every(({ texts: { bytes } }) => nextHighByte(bytes, 0) === bytes.length);
  return certain({
    delimiter: columns.length > 1 ? read.delimiter?.replace("\t", "tab") : undefined,
    encoding: isAscii && !read.encoding?.startsWith("utf-16") ? undefined : read.encoding,
  });
}

export function formOfColumn(column: ColumnProfile): Form | undefined {
  const { type, role, decimal, dateOrder, alternativeParse, present, kind } = column;
  const isCode =
    type === "text" && (role === "code" || role === "identifier") && !kind && present >= MIN_CODES;
  const isSettled = type !== "text" && !alternativeParse;
  return certain({
    "decimal mark": isSettled && type === "decimal" && !column.hasStoredNumbers ? decimal : undefined,
    unit: isNumeric(type) ? usualUnit(column) : undefined,
    "date order": isSettled && dateOrder ? wayOfReading(column) : undefined,
    "date spelling": isDated(type)
      ? usual(column, (outline) =>
          withoutClock(outline)
            .replace(/(?<!0)00?(?!0)/g, "00")
            .replace(/[Xx]+/g, "x"),
        )
      : undefined,
    padding: paddingOf(column),
    shape: isCode
      ? usual(column, (outline) => outline.replace(/[Xx]+/g, "x").replace(/0+/g, "0"))
      : undefined,
  });
}

/** Whole numbers of one length without a leading zero may be written either way. */
function paddingOf(column: ColumnProfile): string | undefined {
  const { type, present, texts, statistics } = column;
  if (present < MIN_CODES) return undefined;
  if (type === "integer")
    return `${statistics?.min}`.length < `${statistics?.max}`.length ? "none" : undefined;
  const startsWithZero = (code: number) => texts.bytes[texts.offsets[code]] === ZERO;
  const isDigits = type === "text" && /^#+$/.test(usual(column, (outline) => outline) ?? "");
  return isDigits && codesWhere(column, startsWithZero).length > 0 ? "leading zeros" : undefined;
}

function usualUnit(column: ColumnProfile): string | undefined {
  const [[unit, rows = 0] = []] = rowsByUnit(column);
  return rows >= USUAL_SHARE * column.present ? unit : undefined;
}

function usual(
  { outlines, present }: ColumnProfile,
  formOf: (outline: string) => string,
): string | undefined {
  if (outlines.texts.size > MAX_OUTLINES) return undefined;
  const [[form, rows = 0] = []] = countBy(
    codesWhere(outlines),
    (at) => formOf(outlines.texts.at(at).trim()),
    (at) => outlines.counts[at],
  );
  return rows >= USUAL_SHARE * present ? form?.replaceAll("0", "#") : undefined;
}

export function changedForms(context: Context, settings: AdaptiveSettings): Detection[] {
  const { metrics } = context;
  const subjects = [{ name: undefined, form: metrics.form }, ...metrics.columns];
  return subjects.flatMap(({ name, form = {} }) => {
    if (Object.keys(form).length === 0 || !isWatched(settings, "format", name)) return [];
    const before = normalRuns(context, "format", name).at(-1);
    const earlier =
      (name === undefined ? before?.form : before?.columns.find((column) => column.name === name)?.form) ??
      {};
    const aspects = Object.keys(form).filter(
      (aspect) => aspect in earlier && earlier[aspect] !== form[aspect],
    );
    if (!before || aspects.length === 0) return [];
    const changes = aspects.map(
      (aspect) => `its ${aspect} went from ${quote(earlier[aspect])} to ${quote(form[aspect])}`,
    );
    return alarm(context, "format", name, {
      headline: `${name === undefined ? "The file" : quote(name)} is written in another way than before`,
      example: `: since ${displayDate(before.date)}, ${list(changes)}.`,
      evidence: {
        kind: "changes",
        changes: aspects.map((aspect) => ({
          before: `${aspect}: ${earlier[aspect]}`,
          after: `${aspect}: ${form[aspect]}`,
        })),
      },
    });
  });
}

export function changedOrder(context: Context, settings: AdaptiveSettings): Detection[] {
  const before = context.past.runs.at(-1);
  if (!before || !isWatched(settings, "order")) return [];
  const [was, is] = [before.columns, context.metrics.columns].map(
    (columns) => new Set(columns.map(({ name }) => name)),
  );
  const [old, now] = [[...was].filter((name) => is.has(name)), [...is].filter((name) => was.has(name))];
  const moved = now.filter((name, at) => name !== old[at]);
  // JSON has no order of columns to speak of.
  if (moved.length === 0 || context.table.read.format.startsWith("json")) return [];
  const explanation = {
    headline: "Columns have changed places",
    example: ` since ${displayDate(before.date)}: ${quoteAll(moved)}.`,
    evidence: {
      kind: "changes" as const,
      changes: moved.slice(0, 12).map((name) => ({ before: old[now.indexOf(name)], after: name })),
    },
  };
  return [{ ...alarm(context, "order", undefined, explanation), importance: "medium", reach: 2 }];
}
