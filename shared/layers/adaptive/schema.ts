import { count, plural, quote, quoteAll } from "../../basics/wording.ts";
import {
  type Detection,
  type DetectionOf,
  type Explanation,
  type Facts,
  NO_FLAGS,
} from "../../findings/detection.ts";
import { type IndexedMetrics, measurementIn } from "../../history/metrics.ts";
import { displayDate } from "../../history/naming.ts";
import type { StoredColumn } from "../../history/run.ts";
import { closest } from "../../parse/distance.ts";
import { type ColumnType, isNumeric } from "../../parse/types.ts";
import type { Context } from "../layer.ts";
import { type AdaptiveSettings, isWatched } from "./settings.ts";

/** In percent: a text column with this many whole numbers is text only for a leading zero or a long id. */
const DIGITS_SHARE = 90;
const LIKE_NULL_SHARES = 10;
const FEW_VALUES = 20;

/** How the columns differ from those of the run before. */
export function schemaChanges({ past, metrics, date }: Context, settings: AdaptiveSettings): Detection[] {
  const previous = past.runs.at(-1);
  if (!previous) return [];
  const since = `since ${displayDate(previous.date)}`;
  const before = new Map(previous.columns.map((column) => [column.name, column]));
  const now = new Set(metrics.columns.map(({ name }) => name));
  const watched = ({ name }: StoredColumn) => isWatched(settings, "schema", name);
  const gone = new Set(previous.columns.filter(({ name }) => !now.has(name)));
  const come = new Set(metrics.columns.filter(({ name }) => !before.has(name)));

  const change = (
    kind: Facts["change"],
    columns: string[],
    explanation: Explanation,
  ): DetectionOf<"adaptive"> => ({
    layer: "adaptive",
    kind: "schema",
    columns,
    subject: kind,
    facts: { change: kind },
    importance: kind === "added" ? "medium" : "high",
    reach: kind === "added" ? 1 : 5,
    flags: NO_FLAGS,
    seen: date,
    explain: () => explanation,
  });

  const renamed = [...come].flatMap((column) => {
    const old = formerSelf(column, metrics, [...gone], previous);
    if (!old) return [];
    gone.delete(old);
    come.delete(column);
    if (!watched(column)) return [];
    return change("renamed", [column.name], {
      headline: `The column ${quote(old.name)} seems to have been renamed to ${quote(column.name)}`,
      example: ` ${since}.`,
      evidence: { kind: "changes", changes: [{ before: old.name, after: column.name }] },
    });
  });

  const listed = (kind: "added" | "removed", columns: Set<StoredColumn>) => {
    const names = [...columns].filter(watched).map(({ name }) => name);
    if (names.length === 0) return [];
    return change(kind, names, {
      headline: `${count(names.length, "column")} ${plural(names.length, "was", "were")} ${kind}`,
      example: ` ${since}: ${quoteAll(names)}.`,
      evidence: {
        kind: "changes",
        changes: names.map((name) => (kind === "added" ? { after: name } : { before: name })),
      },
    });
  };

  const altered = metrics.columns.flatMap(({ name, type }) => {
    const was = before.get(name)?.type;
    const asType = isWatched(settings, "type", name);
    if (!was || !type || family(was, previous, name) === family(type, metrics, name)) return [];
    if (!asType && !isWatched(settings, "schema", name)) return [];
    const detection = change("altered", [name], {
      headline: `The column ${quote(name)} changed from ${was} to ${type}`,
      example: ` ${since}.`,
      evidence: { kind: "changes", changes: [{ before: `${name}: ${was}`, after: `${name}: ${type}` }] },
    });
    return asType ? { ...detection, kind: "type" as const } : detection;
  });

  return [listed("removed", gone), renamed, altered, listed("added", come)].flat();
}

function family(type: ColumnType, run: IndexedMetrics, column: string): string {
  const isDigits =
    type === "text" && (measurementIn(run, "type.integer", column)?.value ?? 0) >= DIGITS_SHARE;
  return isNumeric(type) || isDigits ? "number" : type;
}

/**
 * The removed column that this one was renamed from: its name is close, or it had the same position and similar
 * values.
 */
function formerSelf(
  column: StoredColumn,
  run: IndexedMetrics,
  gone: StoredColumn[],
  previous: IndexedMetrics,
): StoredColumn | undefined {
  const squeezed = (name: string) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const digits = (name: string) => name.replace(/\D/g, "");
  const hasLikeType = ({ type }: StoredColumn) => !type || !column.type || type === column.type;
  // “q1” and “q2” are close as names, yet different columns.
  const peers = gone.filter((peer) => hasLikeType(peer) && digits(peer.name) === digits(column.name));
  const alike = closest(
    squeezed(column.name),
    peers.map(({ name }) => squeezed(name)),
  );
  if (alike !== undefined) return peers.find(({ name }) => squeezed(name) === alike);

  const old = previous.columns[run.columns.indexOf(column)];
  if (!gone.includes(old) || old.type !== column.type) return undefined;
  const nulls = (from: IndexedMetrics, { name }: StoredColumn) =>
    measurementIn(from, "nulls", name)?.value ?? 0;
  const hasLikeGaps = Math.abs(nulls(run, column) - nulls(previous, old)) <= LIKE_NULL_SHARES;
  return hasLikeGaps && holdsLikeValues(column, old) ? old : undefined;
}

/** A few recurring values should overlap. Many values, or ones that never recur, need not. */
function holdsLikeValues({ categories }: StoredColumn, { categories: former }: StoredColumn): boolean {
  if (!categories || !former) return !categories && !former;
  const known = new Set(former.map(([text]) => text));
  const isOpenEnded = known.size > FEW_VALUES || categories.every(([, rows]) => rows === 1);
  return isOpenEnded || categories.some(([text]) => known.has(text));
}
