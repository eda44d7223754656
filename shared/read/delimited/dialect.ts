import { maxBy, sum } from "../../basics/lists.ts";
import { type Frame, frameOf } from "../frame/frame.ts";
import { commonWidth } from "../frame/header.ts";
import { type Cells, filled, type GridRow } from "../frame/kinds.ts";
import type { ReadSettings } from "../settings.ts";
import { firstRows, type Head, type HeadRow } from "./head.ts";
import type { Dialect } from "./scanner.ts";

/** Rarest in ordinary text first, which breaks a tie. */
const DELIMITERS = ["\t", ";", ",", "|"];
/** These count only where every line has as many of them. */
const RARE_DELIMITERS = ["\x01", "\x1F", "~", "^", "#", ":", " "];

const BACKSLASH = 0x5c;

export interface Layout extends Dialect, Frame {
  width: number;
  /** A row with fewer fields is short. */
  minFields: number;
  /** Rows end in delimiters that the header lacks. */
  hasTrailingDelimiter: boolean;
  isStrict: boolean;
}

/** Works out from a file's first lines how it is delimited and where its table starts. Undefined if it is blank. */
export function findLayout(head: Head, settings: ReadSettings): Layout | undefined {
  const declared = /^"?sep=([^\r\n"\x80-\uFFFF])/i.exec(
    new TextDecoder().decode(head.bytes.subarray(0, 16)),
  )?.[1];
  const tryAll = (delimiters: (string | undefined)[]) =>
    delimiters.flatMap((delimiter) => layoutWith(head, delimiter, settings, declared ? 2 : 1) ?? []);
  const given = settings.delimiter ?? declared;
  if (given) return tryAll([given]).at(0)?.layout;
  const occurring = (delimiters: string[]) =>
    delimiters.filter((mark) => head.bytes.includes(mark.charCodeAt(0)));
  const plausible = tryAll(occurring(DELIMITERS)).filter(({ isPlausible }) => isPlausible);
  const best =
    maxBy(plausible, ({ merit }) => merit) ??
    tryAll(occurring(RARE_DELIMITERS)).find(({ isRegular }) => isRegular) ??
    tryAll([undefined]).at(0);
  return best?.layout;
}

/** The usual quoting, unless another leaves fewer rows flawed. */
function quotingOf(head: Head, delimiter: string | undefined, settings: ReadSettings, fromLine: number) {
  const { quote, escape: mark, comment } = settings;
  const scanned = (quoting: Partial<Dialect>) => {
    const dialect = { delimiter, comment, quote, escape: mark, ...quoting };
    const spaced = firstRows(head, { ...dialect, isSpaced: true }, fromLine);
    const width = commonWidth(spaced);
    const full = spaced.filter(({ cells }) => cells.length === width);
    const isSpaced = width > 1 && full[0].hasSpace && !full.some(({ isTight }) => isTight);
    const rows = isSpaced ? spaced : firstRows(head, { ...dialect, isSpaced }, fromLine);
    const usualWidth = commonWidth(rows);
    const strays = sum(rows.map(({ strayQuotes }) => strayQuotes));
    const flaws = strays + rows.filter(({ cells }) => cells.length !== usualWidth).length;
    return { dialect: { ...dialect, isSpaced }, rows, strays, flaws };
  };
  const usual = scanned({});
  if (usual.flaws > 0 && mark === undefined && head.bytes.includes(BACKSLASH)) {
    const backslashed = scanned({ escape: "\\" });
    if (backslashed.flaws < usual.flaws) return backslashed;
  }
  const opensWithApostrophe = ({ cells, quotedFields }: HeadRow) =>
    quotedFields === 0 && cells.some((cell) => cell?.startsWith("'"));
  if (quote !== undefined || usual.rows.filter(opensWithApostrophe).length <= usual.rows.length / 2)
    return usual;
  return (
    [scanned({ quote: "'" }), scanned({ quote: "'", escape: "\\" })].find(({ strays }) => strays === 0) ??
    usual
  );
}

function layoutWith(head: Head, delimiter: string | undefined, settings: ReadSettings, fromLine: number) {
  const { dialect, rows } = quotingOf(head, delimiter, settings, fromLine);
  if (rows.length === 0 && head.isWhole) return undefined;

  const frame = frameOf(rows, settings);
  const table = rows.filter(({ line }) => line >= frame.firstLine);
  const records = table.filter(({ line }) => line !== frame.headerRow);
  const named = frame.names.length || (table.at(0)?.cells.length ?? 0);
  const width = commonWidth(table);
  const trailing = records.filter(
    ({ cells }) => cells.length > named && filled(cells.slice(named)).length === 0,
  );
  const hasTrailingDelimiter = !settings.strict && trailing.length >= Math.max(1, records.length / 2);
  const names = hasTrailingDelimiter || settings.strict ? frame.names : completed(frame.names, records);
  const layout: Layout = {
    ...dialect,
    ...frame,
    names,
    firstLine: Math.max(fromLine, frame.firstLine),
    width: names.length || width,
    minFields: settings.strict ? names.length || width : minFieldsOf(names, records),
    hasTrailingDelimiter,
    isStrict: settings.strict ?? false,
  };

  // Under a plain first line, “3,5” and “Doe, Jane” are the values of one column rather than a table under a title.
  const isUnderOneName =
    rows[0]?.cells.length === 1 && table[0]?.line === rows[0].line + 1 && !frame.isEvident;
  const isOneColumn = isUnderOneName && delimiter === "," && (dialect.isSpaced || frame.headerRow === 0);
  const isUsual = commonWidth(rows) > 1 || rows[0]?.cells.length > 1 || (frame.isEvident && width > 1);
  const agreeing = rows.filter(
    ({ cells }, at) => cells.length > 1 && cells.length === rows[at + 1]?.cells.length,
  );
  const headerBonus = frame.isEvident && named === width ? table.length / 2 : 0;
  const tieBreak = named === rows[0]?.cells.length ? 0.5 : 0;
  // Names and times hold spaces and colons too, so those must divide a header from numbers or dates.
  const isCommonInValues = /[ :#]/.test(delimiter ?? "");
  const isEven =
    rows.length > 1 && agreeing.length >= 0.9 * (rows.length - 1) && rows[0].cells.length === width;
  return {
    layout,
    isPlausible: named > 1 && isUsual && !isOneColumn,
    isRegular: isEven && (!isCommonInValues || (frame.isEvident && width > 2)),
    merit: agreeing.length + headerBonus + tieBreak,
  };
}

/** The header with a blank for each column that every record has and it lacks. */
function completed(names: Cells, records: readonly HeadRow[]): Cells {
  const missing = commonWidth(records) - names.length;
  const isAlways =
    records.length > 2 && records.every(({ cells }) => cells.length === names.length + missing);
  if (names.length === 0 || missing <= 0 || !isAlways) return names;
  const blanks = new Array<null>(missing).fill(null);
  return missing === 1 && opensWithRowNames(records) ? [null, ...names] : [...names, ...blanks];
}

/** R writes a name for each row and none for that column. The names differ, and are quoted or count the rows. */
function opensWithRowNames(records: readonly HeadRow[]): boolean {
  const isDistinct = new Set(records.map(({ cells }) => cells[0])).size === records.length;
  return (
    isDistinct && records.every(({ cells, opensQuoted }, at) => opensQuoted || cells[0] === String(at + 1))
  );
}

/** A row may leave out last columns that have no name, or that no row fills. */
function minFieldsOf(names: Cells, records: readonly GridRow[]): number {
  if (names.length === 0) return commonWidth(records);
  const named = names.findLastIndex((name) => name?.trim()) + 1;
  const isLastOmitted = records.length > 2 && records.every(({ cells }) => cells.length === named - 1);
  return isLastOmitted && named > 2 ? named - 1 : named;
}
