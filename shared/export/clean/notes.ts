import { count, formatNumber, list, plural, quote, quoteAll } from "../../basics/wording.ts";
import { isDated } from "../../parse/types.ts";
import { displayValue, wayOfReading } from "../../profile/display.ts";
import type { ColumnProfile, Profile } from "../../profile/profile.ts";
import { isEmptyLine } from "../../read/table.ts";
import type { TrueColumn } from "./values.ts";

/** A date with a year of two digits, or with nothing between its parts, may be a code. */
const UNSURE_DATE = /^\s*(?:\d{8}|\d\d?[-./]\w+[-./]\d\d)(?!\d)/;

/** What a plain table has otherwise than its source showed it. `columns` are those of `table` as they are written. */
export function notesOnPlain(
  { read, skipped, flaws }: Profile,
  table: Profile,
  columns: readonly TrueColumn[],
): string[] {
  const isText = (at: number) => columns[at].type === "text";
  const retyped = table.columns.filter(
    ({ declaredType = "text" }, at) => declaredType !== "text" && isText(at),
  );
  const broken = new Set(flaws.badLines);
  const others = skipped
    .filter((skip) => !isEmptyLine(skip) && !broken.has(skip.line))
    .map(({ line }) => line);
  const leftOut = (lines: readonly number[]) =>
    `${plural(lines.length, "was left out: line", "were left out: lines")} ${list(lines.map(formatNumber))}.`;
  const notes = [
    ...table.columns.filter((_, at) => !isText(at)).flatMap(guessesIn),
    retyped.length > 0 &&
      `${quoteAll(retyped.map(({ name }) => name))} ${plural(retyped.length, "is", "are")} written as text, so that every value stays whole.`,
    table.columns.some(({ name, storedKinds }) => storedKinds && name.includes(".")) &&
      "Nested objects were written flat, under names with dots.",
    read.nulls !== undefined &&
      read.nulls.length > 0 &&
      `${quoteAll(read.nulls)} stood for no value, and was written as none.`,
    broken.size > 0 &&
      `${count(broken.size, "record that cannot be read", "records that cannot be read")} ${leftOut(flaws.badLines)}`,
    others.length > 0 &&
      `${count(others.length, "line that is", "lines that are")} no row, such as a title or a total, ${leftOut(others)}`,
  ];
  return notes.filter((note) => note !== false);
}

function guessesIn(column: ColumnProfile): string[] {
  const { name, type, texts, statistics, values } = column;
  const guesses = column.alternativeParse
    ? [`The values in ${quote(name)} can be read in two ways, and were read ${wayOfReading(column)}.`]
    : [];
  const earliest = isDated(type) && statistics ? values.indexOf(statistics.min) : -1;
  if (earliest < 0 || !UNSURE_DATE.test(texts.at(earliest))) return guesses;
  const [from, to] = [values[earliest], statistics?.max ?? 0].map((value) => displayValue(column, value));
  return [
    ...guesses,
    `${quote(name)} was read as dates, from ${from} for ${quote(texts.at(earliest))} to ${to}. To keep it as written, give it the type text.`,
  ];
}
