import { hashOf } from "../../basics/hash.ts";
import { sum } from "../../basics/lists.ts";
import { count, plural, quote, quoteAll } from "../../basics/wording.ts";
import { type Detection, likely } from "../../findings/detection.ts";
import type { PastRun } from "../../history/past.ts";
import { closest } from "../../parse/distance.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { codesWhere, rowsWith } from "../../table/column.ts";
import { rowNumber, valueBars } from "../explain.ts";
import type { Context } from "../layer.ts";
import { MAX_CATEGORIES } from "./measure.ts";
import { type AdaptiveSettings, isWatched } from "./settings.ts";

const ROWS_PER_CATEGORY = 10;
/** Shorter values are all within two edits of each other, so no suggestion would be trustworthy. */
const SHORTEST_TO_MEND = 5;
/** A value this rare suggests that the column has more values than have been seen. */
const SELDOM = 2;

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
    explain(rows) {
      const texts = [...new Set(Array.from(rows, textAt))];
      return {
        headline: `${count(rows.length, "row")} ${plural(rows.length, "has", "have")} a value in ${quote(column.name)} that was never seen before`,
        example: `: ${quoteAll(texts)}, first in ${rowNumber(rows[0])}. Earlier runs had only ${quoteAll([...known])}.`,
        evidence: valueBars(column, rows),
      };
    },
  };
  return {
    detection,
    texts: Array.from(codes.subarray(0, MAX_CATEGORIES), (code) => column.texts.at(code)),
  };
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
      const isAccepted = accepted.has(hashOf([text]));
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
