import { formatNumber } from "../../basics/wording.ts";
import { Markup, markup } from "../markup.ts";
import { bandsOf } from "./bands.ts";

/** An id or a date, which a line break at its hyphen would make hard to read. */
const CODE = /^(?=.*-)\S{1,20}$/;

/** A number, which would be misread if it were broken. */
const FIGURE = /^-?[\d.,]{1,24}$/;

/** On paper a column is wide enough for its longest word, and for its text to take about this many lines. */
const LINES_IN_CELL = 3;
/** The characters that a column may claim. A longer word, such as a web address, breaks anywhere. */
const WIDEST_COLUMN = { toStayWhole: 16, inBands: 32 };
/** A text as short as “no value” stays on one line. */
const SHORT_TEXT = 8;
const GAP_CHARACTERS = 2;

export type Cell = Markup | string | number | null | undefined;

export interface Row {
  cells: readonly Cell[];
  /** What to print, if some of the cells are cut short for the screen. */
  inFull?: readonly Cell[];
  /** The whole row, or the positions of its flagged cells. */
  isFlagged?: boolean | readonly boolean[];
  /** Whether it is of one group with the row above. */
  isJoined?: boolean;
}

/** Columns of numbers are set right. The `keys` first columns name a row, and each printed band repeats them. */
export function table(head: readonly string[], rows: readonly Row[], keys = 1): Markup {
  const printed = rows.map((row) => ({ ...row, cells: row.inFull ?? row.cells }));
  const layOut = (widest: number) => {
    const columns = head.map((name, at) => columnOf(name, at, printed, widest));
    const widths = columns.map(({ width }) => width + GAP_CHARACTERS);
    return { columns, bands: bandsOf(widths, keys) };
  };
  const tight = layOut(WIDEST_COLUMN.toStayWhole);
  const { columns, bands } = tight.bands.length === 1 ? tight : layOut(WIDEST_COLUMN.inBands);
  const isCutShort = rows.some(({ cells, inFull }) =>
    inFull?.some((cell, at) => textOf(cell) !== textOf(cells[at])),
  );
  if (bands.length === 1 && !isCutShort)
    return markup`<section class="table" tabindex="0">${gridOf(columns, rows)}</section>`;
  const grids = bands.map((band, at) =>
    gridOf(
      band.map((position) => columns[position]),
      // A row to which none of a band's columns applies would be only its name.
      printed.filter(
        ({ cells }) => at === 0 || band.slice(keys).some((column) => cells[column] !== undefined),
      ),
      at > 0 && `More columns of the same rows, part ${at + 1} of ${bands.length}`,
    ),
  );
  return markup`<section class="table" tabindex="0"><div class="screen">${gridOf(columns, rows)}</div><div class="paper">${grids}</div></section>`;
}

interface Column {
  name: string;
  at: number;
  isNumeric: boolean;
  /** The fewest characters that it needs on paper. */
  width: number;
}

function columnOf(name: string, at: number, rows: readonly Row[], widest: number): Column {
  const cells = rows.map((row) => row.cells[at]);
  const isNumeric =
    cells.some((cell) => typeof cell === "number") && cells.every((cell) => typeof cell !== "string");
  const widthOf = (text: string) => {
    if (text.length <= SHORT_TEXT || FIGURE.test(text)) return text.length;
    return Math.min(widest, Math.max(longestWordOf(text), Math.ceil(text.length / LINES_IN_CELL)));
  };
  return { name, at, isNumeric, width: Math.max(...[name, ...cells.map(textOf)].map(widthOf)) };
}

function gridOf(columns: readonly Column[], rows: readonly Row[], caption?: string | false): Markup {
  const headOf = ({ name, isNumeric, width }: Column) =>
    markup`<th scope="col" class="${classesOf(isNumeric && "number", longestWordOf(name) > width && "long")}" style="--least: ${width}">${name}</th>`;
  const cellOf = ({ cells, isFlagged }: Row, { at, isNumeric, width }: Column) => {
    const cell = cells[at];
    const classes = classesOf(
      isNumeric && "number",
      typeof cell === "string" && CODE.test(cell) && "code",
      longestWordOf(textOf(cell)) > width && "long",
      (typeof isFlagged === "object" ? isFlagged[at] : isFlagged) && "flagged",
    );
    return markup`<td class="${classes}">${typeof cell === "number" ? formatNumber(cell) : cell}</td>`;
  };
  const rowOf = (row: Row) =>
    markup`<tr${row.isJoined && markup` class="joined"`}>${columns.map((column) => cellOf(row, column))}</tr>\n`;
  return markup`<table>${caption && markup`<caption>${caption}</caption>`}
<thead><tr>${columns.map(headOf)}</tr></thead>
<tbody>${rows.map(rowOf)}</tbody>
</table>`;
}

const classesOf = (...names: (string | false | undefined)[]) => names.filter(Boolean).join(" ");
const longestWordOf = (text: string) =>
  text.split(/[ \n]/).reduce((most, { length }) => Math.max(most, length), 0);

/** A cell's text, to measure it by: an escaped character counts as one. */
function textOf(cell: Cell): string {
  if (cell instanceof Markup) return cell.text.replace(/<[^>]*>/g, "").replace(/&#\d+;/g, "_");
  return typeof cell === "number" ? formatNumber(cell) : (cell ?? "");
}
