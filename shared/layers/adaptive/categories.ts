import { hashOf } from "../../basics/hash.ts";
import { sum } from "../../basics/lists.ts";
import { count, plural, quote, quoteAll } from "../../basics/wording.ts";
import { type Detection, likely } from "../../findings/detection.ts";
import type { PastRun } from "../../history/past.ts";
import { closest, editDistance } from "../../parse/distance.ts";
import { foldCase, isPlaceholder, tidy } from "../../parse/words.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { codesWhere, rowsWith } from "../../table/column.ts";
import { valueBars } from "../explain.ts";
import type { Context } from "../layer.ts";
import { alarm, normalRuns } from "./alarm.ts";
import { MAX_CATEGORIES } from "./measure.ts";
import { type AdaptiveSettings, isWatched } from "./settings.ts";

const ROWS_PER_CATEGORY = 10;
/** Shorter values are all within two edits of each other, so no suggestion would be trustworthy. */
const SHORTEST_TO_MEND = 5;
/** A value this rare suggests that the column has more values than have been seen. */
const SELDOM = 2;
/** A value with this many rows in every run is not absent by chance. */
const IN_NUMBERS = 6;

export interface NewCategories {
  detection: Detection;
  texts: string[];
}

/** The values never seen before, in a column whose set of values had been stable. */
export function newCategories(
  { past }: Context,
  settings: AdaptiveSettings,
  column: ColumnProfile,
): NewCategories | undefined {
  if (!isWatched(settings, "categories", column.name)) return undefined;
  const known = stableValues(past.runs, column.name, settings);
  if (!known) return undefined;
  const codes = codesWhere(
    column,
    (code) => !known.has(column.texts.at(code)) && !column.blanks.includes(code),
  );
  if (codes.length === 0) return undefined;

  const reported = new Set(
    past.runs.flatMap(({ columns }) => columns.find(({ name }) => name === column.name)?.flagged ?? []),
  );
  const textAt = (row: number) => column.texts.at(column.codes[row]);
  const detection: Detection = {
    layer: "adaptive",
    kind: "categories",
    columns: [column.name],
    importance: "medium",
    flags: {
      rows: rowsWith(column, codes),
      columns: [column],
      suggest: (row) =>
        likely(textAt(row).length >= SHORTEST_TO_MEND ? closest(textAt(row), known) : undefined),
    },
    seen: textAt,
    explain(rows, cite) {
      const texts = [...new Set(Array.from(rows, textAt))];
      return {
        headline: `${count(rows.length, "row")} ${plural(rows.length, "has", "have")} a value in ${quote(column.name)} that ${texts.some((text) => reported.has(text)) ? "is none of the usual ones" : "was never seen before"}`,
        example: `: ${quoteAll(texts)}, first in ${cite(rows[0])}. ${texts.some((text) => reported.has(text)) ? "Those are" : "Earlier runs had only"} ${quoteAll([...known])}.`,
        evidence: valueBars(column, rows),
      };
    },
  };
  return {
    detection,
    texts: Array.from(codes.subarray(0, MAX_CATEGORIES), (code) => column.texts.at(code)),
  };
}

const looksWrong = (text: string, known: Iterable<string>) =>
  isPlaceholder(text) ||
  [...known].some(
    (other) =>
      other !== text &&
      (foldCase(tidy(other)) === foldCase(tidy(text)) ||
        (text.length >= SHORTEST_TO_MEND && !/\d/.test(text) && editDistance(text, other, 1) <= 1)),
  );

/** Values that every recent run had in numbers, and that this one has no row of. */
export function goneCategories(context: Context, settings: AdaptiveSettings): Detection[] {
  const { metrics, table } = context;
  return metrics.columns.flatMap(({ name, categories }) => {
    if (!categories?.length || !isWatched(settings, "categories", name)) return [];
    const recent = normalRuns(context, "categories", name).slice(-settings.lookback);
    const counts = recent.map(
      (run) => new Map(run.columns.find((column) => column.name === name)?.categories),
    );
    const isExpected = (text: string) =>
      counts.every(
        (rows, at) => (rows.get(text) ?? 0) * Math.min(1, table.rows / recent[at].rows) >= IN_NUMBERS,
      );
    const gone = [...(counts.at(-1)?.keys() ?? [])].filter(
      (text) => isExpected(text) && !categories.some(([other]) => other === text),
    );
    if (recent.length < settings.learning || gone.length === 0) return [];
    const explanation = {
      headline: `${count(gone.length, "value")} that ${quote(name)} always had ${plural(gone.length, "is", "are")} gone`,
      example: `: ${quoteAll(gone)}, with ${count(sum(gone.map((text) => counts.at(-1)?.get(text) ?? 0)), "row")} last time.`,
      evidence: { kind: "changes" as const, changes: gone.map((before) => ({ before })) },
    };
    return {
      ...alarm(context, "categories", name, explanation),
      importance: "medium" as const,
      subject: "gone",
      facts: { change: "removed" as const },
    };
  });
}

/**
 * The known values, if the set is stable: later runs added none, and none is rare enough to suggest that there
 * are more.
 */
function stableValues(
  runs: readonly PastRun[],
  name: string,
  { learning, lookback }: AdaptiveSettings,
): Set<string> | undefined {
  const history = runs
    .flatMap((run) => {
      const column = run.columns.find((stored) => stored.name === name);
      return column?.type ? { ...column, accepted: new Set(run.accepted.flatMap(({ marks }) => marks)) } : [];
    })
    .filter(({ categories, flagged }) => categories || !flagged);
  const recent = history.slice(-lookback);
  if (history.length < learning || recent.some(({ categories }) => !categories)) return undefined;

  const rows = new Map<string, number>();
  const runsWith = new Map<string, number>();
  let lastGrowth = 0;
  for (const [at, { categories = [], flagged = [], accepted }] of history.entries()) {
    for (const [text, count] of categories) {
      // A plausible new value is news once, and known from then on.
      const isAccepted =
        accepted.has(hashOf([text])) || (flagged.includes(text) && !looksWrong(text, rows.keys()));
      if (flagged.includes(text) && !isAccepted) continue;
      if (!rows.has(text) && !isAccepted) lastGrowth = at;
      rows.set(text, (rows.get(text) ?? 0) + count + (isAccepted ? ROWS_PER_CATEGORY : 0));
      runsWith.set(text, (runsWith.get(text) ?? 0) + 1);
    }
  }
  const quietRuns = history.length - 1 - lastGrowth;
  const isRegular = (text: string) => 2 * (runsWith.get(text) ?? 0) >= history.length;
  const isEstablished = ([text, count]: [string, number]) =>
    count >= ROWS_PER_CATEGORY || (count > SELDOM && isRegular(text));
  const isStable =
    quietRuns >= Math.min(learning - 1, recent.length / 2) &&
    rows.size <= MAX_CATEGORIES &&
    sum(rows.values()) >= ROWS_PER_CATEGORY * rows.size &&
    [...rows].every(isEstablished);
  return isStable ? new Set(rows.keys()) : undefined;
}
