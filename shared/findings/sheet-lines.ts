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
  const shown = new Int32Array(lines.length);
  for (let row = 0, above = 0; row < lines.length; row++) {
    const line = lines[row];
    if (line === first) above += first - headerRow - 1 - between;
    shown[row] = line - above;
    if (row + 1 < lines.length && lines[row + 1] > line + 1)
      for (const column of columns) above += breaksIn(cellAt(column, row));
  }
  return shown;
}
