import { UserError } from "../basics/errors.ts";
import { difference, indices } from "../basics/indices.ts";
import { maxBy } from "../basics/lists.ts";
import type { Progress } from "../basics/progress.ts";
import { type ColumnProfile, type Profile, profileTable, typeTable } from "../profile/profile.ts";
import type { SourceColumn } from "../read/table.ts";
import { Cache } from "../table/cache.ts";
import { cellAt, codesWhere, patched, selectRows, take } from "../table/column.ts";
import { rowsByGroup } from "../table/combine.ts";
import { findColumn, noSuchColumn } from "../table/lookup.ts";
import { NULL } from "../table/string-dictionary.ts";

/** A column while it is being fixed. Its rows keep the numbers that they have in the source. */
export class DraftColumn {
  name: string;
  #cells: SourceColumn;
  /** Changes wait here until the whole column is needed, so that a thousand edits cost no more than one. */
  readonly #waiting = new Map<number, string | null>();
  #rowsByText?: (text: string | null) => Int32Array;

  constructor(readonly source: ColumnProfile) {
    this.name = source.name;
    this.#cells = source;
  }

  get cells(): SourceColumn {
    if (this.#waiting.size === 0) return this.#cells;
    const { hasStoredNumbers, position } = this.source;
    this.#cells = {
      ...patched(this.#cells, this.#waiting),
      name: this.source.name,
      hasStoredNumbers,
      position,
    };
    this.#waiting.clear();
    this.#rowsByText = undefined;
    return this.#cells;
  }

  at(row: number): string | null {
    const waiting = this.#waiting.get(row);
    return waiting === undefined ? cellAt(this.#cells, row) : waiting;
  }

  set(row: number, text: string | null): void {
    this.#waiting.set(row, text);
  }

  /** Removed rows are among them. */
  rowsHolding(text: string | null): Int32Array {
    const { cells } = this;
    if (!this.#rowsByText) {
      const { starts, rows } = rowsByGroup(cells);
      const codes = new Map(Array.from(codesWhere(cells), (code) => [cells.texts.at(code), code]));
      this.#rowsByText = (wanted) => {
        const code = wanted === null ? NULL : codes.get(wanted);
        return code === undefined ? rows.subarray(0, 0) : rows.subarray(starts[code], starts[code + 1]);
      };
    }
    return this.#rowsByText(text);
  }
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
    this.columns = source.columns.map((column) => new DraftColumn(column));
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
    const first = maxBy(parts, ({ column }) => column.source.distinct);
    const candidates = first ? first.column.rowsHolding(first.text) : this.rows;
    return candidates.filter(
      (row) => this.has(row) && parts.every(({ column, text }) => (column.at(row) || null) === text),
    );
  }

  /** The column with the type that it has now. */
  async typed(column: DraftColumn): Promise<ColumnProfile> {
    const { cells, source, name } = column;
    if (cells === source) return name === source.name ? source : { ...source, name };
    const profile = this.#profiles.get(cells) ?? this.#profile(cells, source);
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
    for (const column of chosen) {
      const { hasStoredNumbers, declaredType, position } = column.cells;
      const cells = () => ({
        ...selectRows(column.cells, rows),
        name: column.name,
        hasStoredNumbers,
        declaredType,
        position,
      });
      columns.push(
        await (rows.length === source.rows ? this.typed(column) : this.#profile(cells(), column.source)),
      );
    }
    const flaws = { shortRows: [], longRows: [], unclosedQuotes: [], badLines: [], leftOut: [] };
    return {
      ...source,
      rows: rows.length,
      lines: take(rows, source.lines),
      columns,
      flaws: rows.length === source.rows ? source.flaws : flaws,
      cache: new Cache(),
    };
  }

  /** It keeps the source's decimal mark and date order, and a type that the user chose. */
  async #profile(
    cells: SourceColumn,
    { decimal, dateOrder, isTypeChosen, type }: ColumnProfile,
  ): Promise<ColumnProfile> {
    const { read } = this.source;
    const settings = {
      read: { decimal: decimal ?? read.decimal, dateOrder: dateOrder ?? read.dateOrder },
      columns: isTypeChosen ? { [cells.name]: { type } } : {},
    };
    const table = { ...this.source, rows: cells.codes.length, columns: [cells] };
    return profileTable(await typeTable(table, settings, { progress: this.progress })).columns[0];
  }
}
