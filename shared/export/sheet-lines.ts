import type { Profile } from "../profile/profile.ts";

const breaksIn = (text: string | null) => text?.match(/\r\n|[\r\n]/g)?.length ?? 0;

/** The line of each row as a spreadsheet shows it, where a cell of several lines takes only one. */
export function sheetLines({ lines, columns, read }: Profile): ArrayLike<number> {
  if (read.format !== "csv") return lines;
  const broken = columns
    .map(({ codes, counts, texts }) => ({
      codes,
      breaks: Int32Array.from(counts, (_, code) => breaksIn(texts.at(code))),
    }))
    .filter(({ breaks }) => breaks.some(Boolean));
  let above = 0;
  return Int32Array.from(lines, (line, row) => {
    const shown = line - above;
    for (const { codes, breaks } of broken) above += breaks[codes[row]];
    return shown;
  });
}
