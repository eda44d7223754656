import type { Engine } from "../engine/engine.ts";
import type { Excerpt } from "../findings/evidence.ts";
import { excerptOf } from "../findings/excerpt.ts";
import { rowsLabelled } from "../read/frame/classify.ts";
import { labelOf } from "../read/frame/kinds.ts";
import { cellsOfRow } from "../table/column.ts";
import { copyOf } from "./copy.ts";
import { type Facet, facetOf, type GridRow, pageOf, type Range } from "./page.ts";
import { type FlaggedTable, rowsOf, type View } from "./view.ts";

type Counted = { id: string; rows: number };

/** Answers what a window asks about a table. It remembers the last view, so scrolling costs only a page. */
export class Rows {
  #last?: { view: string; rows: Promise<Int32Array> };

  constructor(
    readonly flaggedTable: FlaggedTable,
    private readonly engine: Engine,
  ) {}

  async count(view: View): Promise<number> {
    return (await this.inView(view)).length;
  }

  async page(view: View, range: Range, findings: readonly string[]): Promise<GridRow[]> {
    return pageOf(this.flaggedTable, await this.inView(view), range, findings);
  }

  async copy(view: View, range: Range): Promise<string> {
    return copyOf(this.flaggedTable, await this.inView(view), range);
  }

  /** What the reading knows a row by, which is given by its number from 1, and how many rows it knows by that. */
  label(row: number): { label: string; rows: number } {
    const { table } = this.flaggedTable;
    const label = labelOf(cellsOfRow(table, row - 1));
    return { label, rows: label === "" ? 0 : new Set(rowsLabelled(table, label)).size };
  }

  facet(view: View, column: number, search: string): Facet {
    return facetOf(this.flaggedTable, view, column, search);
  }

  /** Whether the file, checked as the plan is now, still gives a kept finding. */
  has({ id, rows }: Counted): boolean {
    return rows === 0 || this.flaggedTable.flags.get(id)?.rows.length === rows;
  }

  excerpt(finding: Counted, start: number, end: number): Excerpt | undefined {
    const flags = this.flaggedTable.flags.get(finding.id);
    return flags && this.has(finding) ? excerptOf(this.flaggedTable.table, flags, start, end) : undefined;
  }

  /** The rows of a view, in its order. */
  inView(view: View): Promise<Int32Array> {
    const text = JSON.stringify(view);
    if (this.#last?.view === text) return this.#last.rows;
    const rows = rowsOf(this.flaggedTable, view, this.engine);
    this.#last = { view: text, rows };
    // What failed is tried again.
    rows.catch(() => {
      this.#last = undefined;
    });
    return rows;
  }
}
