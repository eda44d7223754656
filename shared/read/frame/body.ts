import { memoize } from "../../basics/lists.ts";
import { outlineOf } from "../../parse/shape.ts";
import { type CellKind, columnKinds, filledCells, type GridRow, isTyped, kindOf } from "./kinds.ts";

const TYPED_ROWS = 15;
const LONGEST_STYLE = 60;

/** How a text is written, whatever its length: `Xx Xx` for a name, `X-0` for an id, `@` for an e-mail address. */
function styleOf(text: string): string {
  const outline = outlineOf(text.trim().slice(0, LONGEST_STYLE));
  return /^\S+@\S+$/.test(outline) ? "@" : outline.replace(/(.)\1+/g, "$1");
}

/** A sample of a table's records, against which a doubtful line is held. */
export class Body {
  readonly kinds: CellKind[];
  /** The most cells that a record fills. */
  readonly breadth: number;

  constructor(readonly rows: readonly GridRow[]) {
    const typed = rows.slice(0, TYPED_ROWS);
    this.kinds = columnKinds(typed);
    this.breadth = Math.max(0, ...typed.map(filledCells));
  }

  readonly valuesOf = memoize((column: number): string[] =>
    this.rows.flatMap(({ cells }) => cells[column]?.trim() || []),
  );

  /** The share of a column's values that are written in the style of this text. */
  shareLike(column: number, text: string): number {
    const [values, style] = [this.valuesOf(column), styleOf(text)];
    return values.filter((value) => styleOf(value) === style).length / Math.max(1, values.length);
  }

  /** Whether a cell is plainly a value of its column: of its type, in the format of its codes, or one that recurs. */
  fits(column: number, cell: string | null | undefined): boolean {
    const [kind, text] = [kindOf(cell), cell?.trim() ?? ""];
    if (kind === "blank" || kind === "placeholder") return false;
    if (isTyped(this.kinds[column])) return kind === this.kinds[column];
    const isCode = text.length > 2 && /[0@]/.test(styleOf(text)) && this.shareLike(column, text) > 0.5;
    return isCode || this.valuesOf(column).includes(text);
  }

  fittingCells({ cells }: GridRow): number {
    return cells.filter((cell, column) => this.fits(column, cell)).length;
  }
}
