import { countBy } from "../../basics/lists.ts";
import { numberForm } from "../../parse/number.ts";
import { LONGEST_VALUE } from "../../parse/reader.ts";
import { outlineOf } from "../../parse/shape.ts";
import { timeReader, timestampForm } from "../../parse/timestamp.ts";
import { isBlank, isPlaceholder } from "../../parse/words.ts";

/** A line of a text file or a row of a sheet, before it is known to be a title, the header or data. */
export interface GridRow {
  line: number;
  cells: Cells;
}

export type Cells = readonly (string | null)[];

export type CellKind = "blank" | "placeholder" | "word" | "number" | "moment";

const TYPED_SHARE = 0.6;

/** A rough look at a cell, enough to tell a name from a value. */
export function kindOf(cell: string | null | undefined): CellKind {
  if (!cell || isBlank(cell)) return "blank";
  if (isPlaceholder(cell)) return "placeholder";
  if (cell.length > LONGEST_VALUE || !/\d/.test(cell)) return "word";
  const outline = outlineOf(cell);
  if (numberForm(outline, ".") ?? numberForm(outline, ",")) return "number";
  const readers = [
    timestampForm(outline, "mdy")?.read,
    timestampForm(outline, "dmy")?.read,
    timeReader(outline),
  ];
  return readers.some((read) => read && !Number.isNaN(read(cell))) ? "moment" : "word";
}

/** For each column, the kind that most of its values have. */
export function columnKinds(rows: readonly GridRow[]): CellKind[] {
  const width = Math.max(0, ...rows.map(({ cells }) => cells.length));
  return Array.from({ length: width }, (_, at) => {
    const kinds = rows.map(({ cells }) => kindOf(cells[at])).filter(isValue);
    const [kind, count] = countBy(kinds, (cellKind) => cellKind).at(0) ?? ["blank", 0];
    return count >= TYPED_SHARE * kinds.length ? kind : "word";
  });
}

const isValue = (kind: CellKind): boolean => kind !== "blank" && kind !== "placeholder";

export const isTyped = (kind: CellKind): boolean => kind === "number" || kind === "moment";

export const filled = (cells: Cells): string[] => cells.flatMap((cell) => cell?.trim() || []);

export const filledCells = ({ cells }: GridRow): number => filled(cells).length;

export const textOf = (cells: Cells): string => filled(cells).join(" | ");

/** What a line is known by from one delivery to the next: its words, since its figures change. */
export const labelOf = (cells: Cells): string =>
  textOf(cells.filter((cell) => kindOf(cell) !== "number")) || textOf(cells);

/** A line drawn with dashes or the like, under a header or above a total, or the fence of a copied block. */
export const isRuler = ({ cells }: GridRow): boolean =>
  textOf(cells) === "```" ||
  (filled(cells).some((cell) => cell.length > 3) &&
    filled(cells).every((cell) => /^[-=_+| ]{2,}$/.test(cell)));

/** Among a row's cells in the number and date columns: how many are like those below, and how many are not. */
export function matchOf({ cells }: GridRow, kinds: readonly CellKind[]): { like: number; unlike: number } {
  let [like, unlike] = [0, 0];
  kinds.forEach((expected, at) => {
    if (!isTyped(expected)) return;
    const kind = kindOf(cells[at]);
    if (kind === expected) like++;
    else if (isValue(kind)) unlike++;
  });
  return { like, unlike };
}
