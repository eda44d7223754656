import type { SqlJsStatic } from "sql.js";
import { UserError } from "../basics/errors.ts";
import { resized } from "../basics/indices.ts";
import type { Progress } from "../basics/progress.ts";
import { formatNumber, quote, shorten } from "../basics/wording.ts";
import type { ColumnType } from "../parse/types.ts";
import { isBlank } from "../parse/words.ts";
import { ColumnBuilder } from "../table/builder.ts";
import type { Column } from "../table/column.ts";
import type { BuildWorker } from "../table/remote-builder.ts";
import type { SpillStore } from "../table/spill.ts";
import { type Cells, labelOf, textOf } from "./frame/kinds.ts";
import type { InputFile } from "./input.ts";
import { enforce } from "./limits.ts";
import type { ParquetDecoder } from "./parquet/read.ts";
import type { Reading, ReadSettings, SkippedLine } from "./settings.ts";

export interface SourceColumn extends Column {
  /** The type that the format itself gives the column. */
  declaredType?: ColumnType;
  /** In JSON, the kinds of value that the column held. */
  storedKinds?: ReadonlySet<string>;
  /** Its numbers were written out by Assay from stored ones, so their decimal mark is a point. */
  hasStoredNumbers?: boolean;
  /** In a workbook, the cells whose formula has no stored result. */
  uncalculated?: number;
  /** Its name may be a value: a cell of the first record, or a key of JSON that is data. */
  isNameInDoubt?: boolean;
  /** Its place among the file's columns, from 0, counting the empty ones that are not read. */
  position?: number;
}

/** What was wrong with the file as a file. Rows count from 0, here and throughout the core. */
export interface Flaws {
  shortRows: number[];
  longRows: number[];
  unclosedQuotes: number[];
  badLines: number[];
  /** Lines above the table that could be records. */
  leftOut: number[];
  /** The row that seems to be the header of another table. */
  secondHeader?: number;
  /** A row that looks like a total and does not add up. */
  wrongTotal?: { row: number; column: string; stated: number; sum: number };
  /** The last record's first line, if no line break ends it. */
  openLine?: number;
  /** A line that could not be read, and has a long run of zero bytes. */
  zeroedLine?: number;
  /** The line that was taken for the header, though it holds values of its columns. */
  doubtfulHeader?: number;
  /** The line that was taken for a total by its arithmetic alone. */
  doubtfulTotal?: number;
  /** In a workbook, the cells that a wide gap parts from the table, and the address of one. */
  strayCells?: { count: number; first: string };
  /** The encoding was a guess, and this other one gives other letters. */
  otherEncoding?: string;
}

/** Some of a table's columns, and the key of another table that they hold. */
export interface ForeignKey {
  columns: string[];
  to: { table: string; columns: string[] };
}

export interface Table {
  rows: number;
  columns: SourceColumn[];
  /** For each row, where the user finds it: the line in an editor, the row in a spreadsheet. */
  lines: Int32Array;
  read: Reading;
  skipped: SkippedLine[];
  flaws: Flaws;
  /** Those that a database declares. */
  foreignKeys?: ForeignKey[];
}

export interface ReadOptions {
  settings: ReadSettings;
  progress: Progress;
  /** The host's way to load the Parquet decoder's WebAssembly. */
  parquetDecoder(): Promise<BufferSource>;
  /** Starts SQLite, where the host has it. */
  sqlite(): Promise<SqlJsStatic>;
  spill?: SpillStore;
  workers?: readonly (BuildWorker & ParquetDecoder)[];
}

export type TableReader = (file: InputFile, options: ReadOptions) => Promise<Table>;

/** In a delivery such a sheet is skipped, where any other that cannot be read is damaged. */
export class EmptySheet extends UserError {}

export const SKIP_REASONS = {
  empty: "empty line",
  above: "above the table",
  note: "note below the table",
  total: "row of totals",
  header: "repeated header",
  upperHeader: "upper row of the header",
  caption: "describes the columns",
  ruler: "ruled line",
  comment: "comment",
  chosen: "marked as no data",
  broken: "not a JSON record",
};
export type SkipReason = keyof typeof SKIP_REASONS;

export const isTotalLine = ({ reason }: SkippedLine): boolean => reason === SKIP_REASONS.total;

/** Names columns, besides the header itself. */
export const isHeaderLine = ({ reason }: SkippedLine): boolean =>
  reason === SKIP_REASONS.header || reason === SKIP_REASONS.upperHeader;

/** The first line of a row of units or questions under the header. */
export const isCaptionLine = ({ reason, label }: SkippedLine): boolean =>
  reason === SKIP_REASONS.caption && label !== undefined;

/** For a command that has no findings to say it in. */
export const doubtfulTotalNote = (
  name: string,
  { flaws: { doubtfulTotal } }: Pick<Table, "flaws">,
): string | undefined =>
  doubtfulTotal === undefined
    ? undefined
    : `Line ${formatNumber(doubtfulTotal)} of ${quote(name)} is the sum of the rows above, and was left out as a total. If it is a record, list it under read.dataLines in a plan.`;

export const isEmptyLine = ({ reason }: SkippedLine): boolean => reason === SKIP_REASONS.empty;

/** What a crash or a bad disk leaves in place of the data. */
export const ZEROED = "\0".repeat(512);

const MAX_SHOWN_SKIPS = 200;
const LONGEST_SHOWN = 200;

/** Lists the lines that are no rows. */
export class SkippedLines {
  readonly #lines: SkippedLine[];
  #shown = 0;

  constructor(earlier: readonly SkippedLine[] = []) {
    this.#lines = [...earlier];
  }

  add(line: number, why: SkipReason, lineCount = 1, cells?: Cells): void {
    enforce("skippedLines", this.#lines.length + lineCount);
    const reason = SKIP_REASONS[why];
    const shown = cells &&
      this.#shown++ < MAX_SHOWN_SKIPS && {
        text: shorten(textOf(cells), LONGEST_SHOWN),
        label: labelOf(cells),
      };
    for (let at = 0; at < lineCount; at++)
      this.#lines.push({ line: line + at, reason, ...(at === 0 && shown) });
  }

  inOrder(): SkippedLine[] {
    return this.#lines.toSorted((a, b) => a.line - b.line);
  }
}

const MIN_TO_EXTRAPOLATE = 10_000;
const MIN_DONE = 0.02;
const MARGIN = 1.03;

/** What every reader fills. Each line of the file becomes a row or is skipped with a reason. */
export class TableBuilder {
  readonly columns: ColumnBuilder[] = [];
  readonly skipped = new SkippedLines();
  readonly flaws: Flaws = { shortRows: [], longRows: [], unclosedQuotes: [], badLines: [], leftOut: [] };
  rows = 0;
  #lines = new Int32Array(64);
  #expected = 0;

  get lines(): Int32Array {
    return this.#lines.subarray(0, this.rows);
  }

  widen(width: number): void {
    enforce("columns", width);
    while (this.columns.length < width) this.columns.push(new ColumnBuilder());
  }

  addRow(line: number): number {
    if (this.rows === this.#lines.length) {
      enforce("cells", this.rows * this.columns.length);
      this.#lines = resized(this.#lines, this.rows * 2);
    }
    this.#lines[this.rows] = line;
    return this.rows++;
  }

  /** Makes room for the rest of the file, going by the share of it that the rows so far took. */
  expect(done = 0): void {
    for (const { textBytes } of this.columns) enforce("columnSize", textBytes);
    const isWorthIt = this.rows >= MIN_TO_EXTRAPOLATE && this.rows > this.#expected && done >= MIN_DONE;
    if (!isWorthIt) return;
    this.#expected = Math.ceil((MARGIN * this.rows) / done);
    for (const column of this.columns) column.expectedRows = this.#expected;
  }

  /** The columns are named as the file names them, which may be not at all. */
  build(read: Reading, names: Cells): Table {
    const { rows, lines, flaws } = this;
    enforce("cells", rows * this.columns.length);
    return {
      rows,
      lines,
      read,
      columns: this.columns.map((cells, at) => ({ ...cells.build(rows), name: names[at] ?? "" })),
      skipped: this.skipped.inOrder(),
      flaws,
    };
  }
}

/** Drops the columns at the edges that have neither name nor values, and gives the rest distinct names. */
export function nameColumns(all: readonly SourceColumn[]): SourceColumn[] {
  const isUsed = ({ name, texts }: SourceColumn) => !isBlank(name) || !texts.all().every(isBlank);
  const first = all.findIndex(isUsed);
  const columns = all.slice(first, all.findLastIndex(isUsed) + 1);
  const given = new Set(columns.map(({ name }) => name.trim()));
  const taken = new Set<string>();
  const nextNumber = new Map<string, number>();
  return columns.map((column, at) => {
    const trimmed = column.name.trim();
    const stem = trimmed || `column_${at + 1}`;
    let name = stem;
    while (taken.has(name) || (name !== trimmed && given.has(name))) {
      const number = nextNumber.get(stem) ?? 2;
      nextNumber.set(stem, number + 1);
      name = `${stem}_${number}`;
    }
    taken.add(name);
    return { ...column, name, position: column.position ?? first + at };
  });
}
