import type { Profile } from "../profile/profile.ts";
import type { Column } from "../table/column.ts";
import { cellAt } from "../table/column.ts";

const breaksIn = (text: string | null) => text?.match(/\r\n|[\r\n]/g)?.length ?? 0;

/** The line of each row as a spreadsheet shows it, where a cell of several lines takes only one. */
export function sheetLines({ lines, columns, read, skipped }: Profile<Column>): ArrayLike<number> {
  if (read.format !== "csv") return lines;
  // Names are tidied, so the header's own breaks show only as lines that nothing else accounts for.
  const { headerRow = 0 } = read;
  const first = headerRow > 0 ? (lines.find((line) => line > headerRow) ?? 0) : 0;
  const between = skipped.filter(({ line }) => line > headerRow && line < first).length;
  let above = 0;
  return Int32Array.from(lines, (line, row) => {
    if (line === first) above += first - headerRow - 1 - between;
    const shown = line - above;
    if (lines[row + 1] > line + 1) for (const column of columns) above += breaksIn(cellAt(column, row));
    return shown;
  });
}
