import { maxBy } from "../../basics/lists.ts";
import { commonWidth, type Frame, findHeader, frameAt, HEAD_ROWS } from "../frame/header.ts";
import type { GridRow } from "../frame/kinds.ts";
import { gather, type InputFile } from "../input.ts";
import { limitOf } from "../limits.ts";
import type { ReadSettings } from "../settings.ts";
import { type Dialect, Scanner } from "./scanner.ts";

/** Rarest in ordinary text first, which breaks a tie. */
const DELIMITERS = ["\t", ";", ",", "|"];
const HEAD_BYTES = 2 ** 18;

export interface Layout extends Dialect, Frame {
  /** The fields of a row without a header. */
  width: number;
  /** Rows end in delimiters that the header lacks. */
  hasTrailingDelimiter: boolean;
}

interface Head {
  bytes: Uint8Array;
  isWhole: boolean;
}

/** Works out from a file's first lines how it is delimited and where its table starts. Undefined if it is blank. */
export async function findLayout(file: InputFile, settings: ReadSettings): Promise<Layout | undefined> {
  const head = await headOf(file);
  const declared = /^"?sep=([^\r\n"\x80-\uFFFF])/i.exec(
    new TextDecoder().decode(head.bytes.subarray(0, 16)),
  )?.[1];
  const tryDelimiter = (delimiter?: string) =>
    layoutWith(head, delimiter, settings.headerRow, declared ? 2 : 1);
  const given = settings.delimiter ?? declared;
  if (given) return tryDelimiter(given)?.layout;
  const plausible = DELIMITERS.flatMap((delimiter) => tryDelimiter(delimiter) ?? []).filter(
    (candidate) => candidate.isPlausible,
  );
  return (maxBy(plausible, ({ merit }) => merit) ?? tryDelimiter())?.layout;
}

function headOf(file: InputFile): Promise<Head> {
  let lineEnds = 0;
  return gather(file.chunks(), (length, latest) => {
    for (let at = 0; at < latest.length && lineEnds < HEAD_ROWS; at++)
      if (latest[at] === 10 || latest[at] === 13) lineEnds++;
    return (length >= HEAD_BYTES && lineEnds >= HEAD_ROWS) || length > 2 * limitOf("cellSize");
  });
}

function layoutWith(
  head: Head,
  delimiter: string | undefined,
  headerRow: number | undefined,
  fromLine: number,
) {
  const spaced = firstRows(head, { delimiter, isSpaced: true }, fromLine);
  const spacedWidth = commonWidth(spaced);
  const full = spaced.filter(({ cells }) => cells.length === spacedWidth);
  const isSpaced = spacedWidth > 1 && full[0].hasSpace && !full.some(({ isTight }) => isTight);
  const rows = isSpaced ? spaced : firstRows(head, { delimiter, isSpaced }, fromLine);
  if (rows.length === 0 && head.isWhole) return undefined;

  const frame =
    headerRow === undefined && rows.length > 0 ? findHeader(rows) : frameAt(headerRow ?? fromLine);
  const table = rows.filter(({ line }) => line >= frame.firstLine);
  const named = table.at(0)?.cells.length ?? 0;
  const width = commonWidth(table);
  const trailing = table.filter(
    ({ cells }) => cells.length > named && !cells.slice(named).some((cell) => cell?.trim()),
  );
  const layout = {
    ...frame,
    firstLine: Math.max(fromLine, frame.firstLine),
    delimiter,
    isSpaced,
    width,
    hasTrailingDelimiter: trailing.length >= Math.max(1, (table.length - 1) / 2),
  };

  // Under a plain first line, “3,5” and “Doe, Jane” are the values of one column rather than a table under a title.
  const isUnderOneName =
    rows[0]?.cells.length === 1 && table[0]?.line === rows[0].line + 1 && !frame.isEvident;
  const isOneColumn = isUnderOneName && delimiter === "," && (isSpaced || frame.headerRow === 0);
  const isUsual = commonWidth(rows) > 1 || rows[0]?.cells.length > 1 || (frame.isEvident && width > 1);
  const agreeing = rows.filter(
    ({ cells }, at) => cells.length > 1 && cells.length === rows[at + 1]?.cells.length,
  );
  const headerBonus = frame.isEvident && named === width ? table.length / 2 : 0;
  const tieBreak = named === rows[0]?.cells.length ? 0.5 : 0;
  return {
    layout,
    isPlausible: named > 1 && isUsual && !isOneColumn,
    merit: agreeing.length + headerBonus + tieBreak,
  };
}

function firstRows(head: Head, dialect: Dialect, fromLine: number) {
  const scanner = new Scanner(dialect);
  scanner.feed(head.bytes);
  if (head.isWhole) scanner.end();
  const rows: (GridRow & { hasSpace: boolean; isTight: boolean })[] = [];
  while (rows.length < HEAD_ROWS && scanner.next()) {
    const { line, hasSpace, isTight } = scanner;
    if (line >= fromLine && !scanner.isBlank())
      rows.push({ line, hasSpace, isTight, cells: scanner.texts() });
    // Such a file is about to be refused, and need not be studied at length.
    if (scanner.fields > limitOf("columns") && rows.length > 2) break;
  }
  return rows;
}
