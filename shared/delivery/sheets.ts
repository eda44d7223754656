import { readFileName } from "../history/file-name.ts";
import { monthNamed } from "../parse/languages.ts";
import type { Reading } from "../read/settings.ts";

const WEEK_OR_QUARTER = /(?<![\p{L}\d])(?:Q[1-4]|(?:W|KW|week) ?\d\d?)(?![\p{L}\d])/giu;

/** What is left of a sheet's name without its date, month, quarter or week. Undefined if it names none. */
function withoutPeriod(sheet = ""): string | undefined {
  const { dataset, date } = readFileName(`${sheet}.xlsx`);
  if (date !== undefined) return dataset.toLowerCase();
  const rest = sheet
    .replace(WEEK_OR_QUARTER, "")
    .replace(/(?:\d\d?[-. ]*)?(\p{L}{3,})(?:[-. ']*\d\d(?!\d))?/gu, (whole, word) =>
      Number.isNaN(monthNamed(word)) ? whole : "",
    );
  return rest === sheet ? undefined : readFileName(`${rest}.xlsx`).dataset.toLowerCase();
}

/** The one among the sheets that are gone, latest first, that a sheet is under a new name. */
export function formerSheet<Earlier extends { read: Reading }>(
  { sheet, sheets = [], firstSheet = sheet }: Reading,
  earlier: readonly Earlier[],
): Earlier | undefined {
  const gone = earlier.filter(({ read }) => !sheets.includes(read.sheet ?? ""));
  const subject = withoutPeriod(sheet);
  const wasFirst = ({ read }: Earlier) => read.sheet === (read.firstSheet ?? read.sheet);
  return (
    gone.find(({ read }) => subject !== undefined && withoutPeriod(read.sheet) === subject) ??
    (sheet === firstSheet ? gone.find(wasFirst) : undefined)
  );
}
