import { UserError } from "../basics/errors.ts";
import { difference, indices } from "../basics/indices.ts";
import { maxBy } from "../basics/lists.ts";
import type { Progress } from "../basics/progress.ts";
import type { DateOrder } from "../parse/timestamp.ts";
import { isBlank, isPlaceholder } from "../parse/words.ts";
import { type ColumnProfile, type Profile, profileTable, typeTable } from "../profile/profile.ts";
import type { SourceColumn } from "../read/table.ts";
import { Cache } from "../table/cache.ts";
import { cellAt, patched, selectRows, take } from "../table/column.ts";
import { rowsByGroup } from "../table/combine.ts";
import { DictionaryBuilder } from "../table/dictionary-builder.ts";
import { findColumn, noSuchColumn } from "../table/lookup.ts";

/** Up to so many changes are searched one by one, which is cheaper than indexing the column again. */
const MAX_SEARCHED = 4096;

/** A column while it is being fixed. Its rows keep the numbers that they have in the source. */
export class DraftColumn {
  name: string;
  /** That of the format in which a step has written its dates. */
  dateOrder?: DateOrder;
  #cells: SourceColumn;
  /** Changes wait here until the whole column is needed, so that a thousand edits cost no more than one. */
  readonly #waiting = new Map<number, string | null>();
  #rowsByText?: (text: string) => Int32Array;

  constructor(
    readonly source: ColumnProfile,
    private readonly cache: Cache,
  ) {
    this.name = source.name;
    this.#cells = source;
  }

  get cells(): SourceColumn {
    if (this.#waiting.size === 0) return this.#cells;
    const { hasStoredNumbers, position, declaredType } = this.source;
    this.#cells = {
      ...patched(this.#cells, this.#waiting),
      name: this.source.name,
      hasStoredNumbers,
      position,
      // What was stored as text stays text. Any other type may no longer fit.
      declaredType: declaredType === "text" ? declaredType : undefined,
    };
    this.#waiting.clear();
    this.#rowsByText = undefined;
    return this.#cells;
  }

  at(row: number): string | null {
    const waiting = this.#waiting.get(row);
    return waiting === undefined ? cellAt(this.#cells, row) : waiting;
  }

  /** False for a blank, and for a word that stands in for one. */
  hasValue(row: number): boolean {
    const text = this.at(row) ?? "";
    return !isBlank(text) && !isPlaceholder(text);
  }

  set(row: number, text: string | null): void {
    this.#waiting.set(row, text);
  }

  /** Removed rows are among them. */
  rowsHolding(text: string): Int32Array {
    if (!this.#rowsByText || this.#waiting.size > MAX_SEARCHED) {
      const { cells, source } = this;
      // The window replays all steps after every edit, and mostly leaves the key column as it came.
      this.#rowsByText =
        cells === source ? this.cache.get(source, "rows by text", () => indexOf(source)) : indexOf(cells);
    }
    const found = [...this.#rowsByText(text).filter((row) => !this.#waiting.has(row))];
    for (const [row, waiting] of this.#waiting) if (waiting === text) found.push(row);
    return Int32Array.from(found).sort();
  }
}

function indexOf(cells: SourceColumn): (text: string) => Int32Array {
  const { starts, rows } = rowsByGroup(cells);
  const dictionary = DictionaryBuilder.holding(cells.texts);
  return (text) => {
    const code = dictionary.internText(text);
    return code < cells.texts.size ? rows.subarray(starts[code], starts[code + 1]) : rows.subarray(0, 0);
  };
}

/** A table as the steps so far have left it. */
export class Draft {
  columns: DraftColumn[];
  /** The source's rows that are still there. */
  rows: Int32Array;
  readonly #isRemoved: Uint8Array;
  readonly #profiles = new WeakMap<SourceColumn, Promise<ColumnProfile>>();

  constructor(
    readonly source: Profile,
    readonly progress: Progress,
  ) {
    this.columns = source.columns.map((column) => new DraftColumn(column, source.cache));
    this.rows = indices(source.rows);
    this.#isRemoved = new Uint8Array(source.rows);
  }

  column(name: string): DraftColumn {
    const column = findColumn(this.columns, name);
    if (!column) throw new UserError(`There is ${noSuchColumn(this.columns, name)}`);
    return column;
  }

  has(row: number): boolean {
    return !this.#isRemoved[row];
  }

  remove(rows: Int32Array): void {
    for (const row of rows) this.#isRemoved[row] = 1;
    this.rows = difference(this.rows, rows);
  }

  /** The rows that hold all these texts. */
  find(key: Readonly<Record<string, string | null>>): Int32Array {
    const parts = Object.entries(key).map(([name, text]) => ({
      column: this.column(name),
      text: text || null,
    }));
    const rarest = maxBy(parts, ({ column, text }) => (text ? column.source.distinct : -1));
    const candidates = rarest?.text ? rarest.column.rowsHolding(rarest.text) : this.rows;
    return candidates.filter(
      (row) => this.has(row) && parts.every(({ column, text }) => (column.at(row) || null) === text),
    );
  }

  /** The column with the type that it has now. */
  async typed(column: DraftColumn): Promise<ColumnProfile> {
    const { cells, source, name } = column;
    if (cells === source) return name === source.name ? source : { ...source, name };
    const profile = this.#profiles.get(cells) ?? this.#profile(cells, column);
    this.#profiles.set(cells, profile);
    return { ...(await profile), name };
  }

  /** All the source's rows, removed ones too, as an expression sees them. */
  async whole(): Promise<Profile> {
    const columns: ColumnProfile[] = [];
    for (const column of this.columns) columns.push(await this.typed(column));
    const isUnchanged =
      columns.length === this.source.columns.length &&
      columns.every((column, at) => column === this.source.columns[at]);
    return isUnchanged ? this.source : { ...this.source, columns, cache: new Cache() };
  }

  /** Some columns in the rows that are left, as a table of their own. */
  async remaining(chosen: readonly DraftColumn[] = this.columns): Promise<Profile> {
    const { source, rows } = this;
    const columns: ColumnProfile[] = [];
    for (const column of chosen)
      columns.push(await (rows.length === source.rows ? this.typed(column) : this.#withoutRemoved(column)));
    const flaws = { shortRows: [], longRows: [], unclosedQuotes: [], badLines: [], leftOut: [] };
    return {
      ...source,
      rows: rows.length,
      lines: take(rows, source.lines),
      columns,
      flaws: rows.length === source.rows ? source.flaws : flaws,
      cache: source.cache.sharedWith(columns),
    };
  }

  #withoutRemoved(column: DraftColumn): Promise<ColumnProfile> {
    const { cells, name } = column;
    const { hasStoredNumbers, declaredType, position } = cells;
    return this.#profile(
      { ...selectRows(cells, this.rows), name, hasStoredNumbers, declaredType, position },
      column,
    );
  }

  /** It keeps the column's decimal mark and date order, and a type that the user chose. */
  async #profile(cells: SourceColumn, column: DraftColumn): Promise<ColumnProfile> {
    const { decimal, isTypeChosen, type } = column.source;
    const dateOrder = column.dateOrder ?? column.source.dateOrder;
    const { read } = this.source;
    const settings = {
      read: { decimal: decimal ?? read.decimal, dateOrder: dateOrder ?? read.dateOrder },
      columns: isTypeChosen ? { [cells.name]: { type } } : {},
    };
    const table = { ...this.source, rows: cells.codes.length, columns: [cells] };
    return profileTable(await typeTable(table, settings, { progress: this.progress })).columns[0];
  }
}
