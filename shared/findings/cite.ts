import { formatNumber, list, plural } from "../basics/wording.ts";
import type { Profile } from "../profile/profile.ts";
import type { Reading } from "../read/settings.ts";
import type { Column } from "../table/column.ts";
import { sheetLines } from "./sheet-lines.ts";

/** Names rows, given from 0, as a person with the file open finds them: “line 7”, “lines 7 and 9”. */
export type Cite = (...rows: number[]) => string;

const WITHOUT_LINES: readonly Reading["format"][] = ["json", "parquet", "sqlite", "query"];

export const hasLines = ({ format }: Pick<Reading, "format">): boolean => !WITHOUT_LINES.includes(format);

const numbered = (noun: string, numbers: readonly number[]) =>
  `${plural(numbers.length, noun, `${noun}s`)} ${list(numbers.map((number) => formatNumber(number)))}`;

export const citeRows: Cite = (...rows) =>
  numbered(
    "row",
    rows.map((row) => row + 1),
  );

export const citeIn =
  (table: Profile<Column>): Cite =>
  (...rows) => {
    if (!hasLines(table.read)) return citeRows(...rows);
    const cited = numbered(
      "line",
      rows.map((row) => table.lines[row]),
    );
    const inSheet = table.cache.get(table.lines, "in a sheet", () => sheetLines(table));
    return rows.every((row) => inSheet[row] === table.lines[row])
      ? cited
      : `${cited} (${list(rows.map((row) => formatNumber(inSheet[row])))} in a spreadsheet)`;
  };
