import { HEAD_ROWS } from "../frame/frame.ts";
import type { GridRow } from "../frame/kinds.ts";
import { gather, type InputFile } from "../input.ts";
import { limitOf } from "../limits.ts";
import { type Dialect, Scanner } from "./scanner.ts";

const HEAD_BYTES = 2 ** 18;
const [LF, CR] = [0x0a, 0x0d];

/** The start of a text file, from which its layout is worked out. */
export interface Head {
  bytes: Uint8Array;
  isWhole: boolean;
  /** The line that the user gave for the header, or 0. The head reaches past it. */
  headerRow: number;
}

export interface HeadRow
  extends GridRow,
    Pick<Scanner, "hasSpace" | "isTight" | "quotedFields" | "strayQuotes"> {
  opensQuoted: boolean;
}

export async function headOf(file: InputFile, headerRow = 0): Promise<Head> {
  const wanted = 2 * (HEAD_ROWS + headerRow);
  let lineEnds = 0;
  const head = await gather(file.chunks(), (length, latest) => {
    for (let at = 0; at < latest.length && lineEnds < wanted; at++)
      if (latest[at] === LF || latest[at] === CR) lineEnds++;
    return (length >= HEAD_BYTES && lineEnds >= wanted) || length > 2 * limitOf("cellSize");
  });
  return { ...head, headerRow };
}

/** The first rows that are neither blank nor comments. */
export function firstRows(head: Head, dialect: Dialect, fromLine: number): HeadRow[] {
  const scanner = new Scanner(dialect);
  scanner.feed(head.bytes);
  if (head.isWhole) scanner.end();
  const rows: HeadRow[] = [];
  const firstLine = Math.max(fromLine, head.headerRow - HEAD_ROWS / 2);
  while (rows.length < HEAD_ROWS && scanner.next()) {
    const { line, hasSpace, isTight, quotedFields, strayQuotes, isComment } = scanner;
    if (line >= firstLine && !isComment && !scanner.isBlank())
      rows.push({
        line,
        hasSpace,
        isTight,
        quotedFields,
        strayQuotes,
        opensQuoted: scanner.isQuoted(0),
        cells: scanner.texts(),
      });
    // Such a file is about to be refused, and need not be studied at length.
    if (scanner.fields > limitOf("columns") && rows.length > 2) break;
  }
  return rows;
}
