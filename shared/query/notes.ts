import { groupBy, uniqueItems } from "../basics/lists.ts";
import { count, formatNumber, list, quote } from "../basics/wording.ts";
import { hasOffsets } from "../expression/parsed-column.ts";
import { areOneCurrency } from "../parse/languages.ts";
import { isNumeric } from "../parse/types.ts";
import { wayOfReading } from "../profile/display.ts";
import type { ColumnProfile, Profile } from "../profile/profile.ts";
import { rowsByUnit } from "../profile/units.ts";
import { namesInQuery } from "./text.ts";

/** Says where SQL sees something else than the file shows, in the columns that a query may read. */
export function readingNote(source: string, tables: Iterable<Profile>): string | undefined {
  const words = namesInQuery(source);
  const readsAll = /(?:select|distinct|from|,|\.)\s*\*|^\s*from\b/i.test(source);
  const read = uniqueItems(tables);
  const used = read
    .flatMap(({ columns }) => columns)
    .filter(({ name }) => readsAll || words.has(name.toLowerCase()));
  const nameOf = ({ name }: ColumnProfile) => quote(name);
  const notes: Record<string, string[]> = {
    "Values that are not of their column's type count as NULL": used
      .filter(({ invalid }) => invalid > 0)
      .map(({ name, invalid }) => `${count(invalid, "value")} in ${quote(name)}`),
    "Columns with values of several types are text": used
      .filter(({ type, majorityType }) => type !== majorityType)
      .map(nameOf),
    "Values that can be read in two ways were read so": used
      .filter(({ type, alternativeParse }) => type !== "text" && alternativeParse)
      .map((column) => `${nameOf(column)} ${wayOfReading(column)}`),
    "Amounts in several currencies count as plain numbers": used.filter(hasSeveralCurrencies).map(nameOf),
    "Times with an offset are in UTC": used.filter(hasOffsets).map(nameOf),
    "Text and numbers compare as numbers, so 007 equals 7": [
      ...groupBy(used, ({ name }) => name.toLowerCase()).values(),
    ]
      .filter(
        (alike) => alike.some(({ type }) => isNumeric(type)) && alike.some(({ type }) => type === "text"),
      )
      .map(([column]) => nameOf(column)),
    "A line that sums the rows above was left out as a total": read.flatMap(({ flaws: { doubtfulTotal } }) =>
      doubtfulTotal === undefined ? [] : `line ${formatNumber(doubtfulTotal)}`,
    ),
  };
  const sentences = Object.entries(notes).flatMap(([what, where]) =>
    where.length > 0 ? `${what}: ${list(where)}.` : [],
  );
  return sentences.join(" ") || undefined;
}

function hasSeveralCurrencies(column: ColumnProfile): boolean {
  const units = isNumeric(column.type) ? rowsByUnit(column).map(([unit]) => unit) : [];
  const [usual, ...others] = units.filter((unit) => unit !== "" && unit !== "%");
  return others.some((unit) => !areOneCurrency(unit, usual));
}
