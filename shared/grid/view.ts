import { indices } from "../basics/indices.ts";
import type { Engine } from "../engine/engine.ts";
import { relation, sql } from "../engine/sql.ts";
import type { Flags } from "../findings/detection.ts";
import type { PlainColumn, PlainTable } from "../profile/typing.ts";
import { groupingOf } from "../table/column.ts";
import { rowsByGroup } from "../table/combine.ts";
import { NULL } from "../table/string-dictionary.ts";

export type CellState = "valid" | "invalid" | "missing";

/** Columns are named by position. Ranges of dates and times are in milliseconds. */
export type Filter =
  | { kind: "values"; column: number; values: (string | null)[] }
  | { kind: "range"; column: number; min?: number; max?: number }
  | { kind: "state"; column: number; state: CellState }
  | { kind: "flagged"; findings: string[] };

/** One plain value drives the grid's pages, its count, its facets and its export. */
export interface View {
  filters: Filter[];
  search?: string;
  sort?: { column: number; isDescending: boolean };
}

/** The view with this filter in place of any of its kind on its column; or, if it is not wanted, with neither. */
export function withFilter(view: View, filter: Filter, isWanted = true): View {
  const slotOf = (slotted: Filter) =>
    slotted.kind === "flagged" ? slotted.kind : slotted.kind + slotted.column;
  const others = view.filters.filter((other) => slotOf(other) !== slotOf(filter));
  return { ...view, filters: isWanted ? [...others, filter] : others };
}

export const filterOn = <Kind extends Filter["kind"]>({ filters }: View, kind: Kind, column: number) =>
  filters.find(
    (filter): filter is Extract<Filter, { kind: Kind }> =>
      filter.kind === kind && "column" in filter && filter.column === column,
  );

export interface FlaggedTable {
  table: PlainTable;
  flags: ReadonlyMap<string, Flags>;
}

export function stateOf({ type, values, texts }: PlainColumn, code: number): CellState {
  if (code === NULL || texts.at(code).trim() === "") return "missing";
  return type !== "text" && Number.isNaN(values[code]) ? "invalid" : "valid";
}

/** The rows of a view, in its order, over the whole file. */
export async function rowsOf(flaggedTable: FlaggedTable, view: View, engine: Engine): Promise<Int32Array> {
  const rows = matchingRows(flaggedTable, view);
  if (!view.sort) return rows;
  const column = flaggedTable.table.columns[view.sort.column];
  const ranks = await ranksOf(column, view.sort.isDescending, engine);
  return rowsByGroup(
    groupingOf(
      rows.map((row) => ranks[column.codes[row]]),
      ranks.length,
    ),
  ).rows.map((at) => rows[at]);
}

export function matchingRows(flaggedTable: FlaggedTable, { filters, search }: View): Int32Array {
  const tests = filters.map((filter) => testOf(flaggedTable, filter));
  const sought = search?.trim().toLowerCase();
  if (sought) {
    const inColumns = flaggedTable.table.columns.map((column) =>
      byCode(column, (code) => column.texts.at(code).toLowerCase().includes(sought)),
    );
    tests.push((row) => inColumns.some((test) => test(row)));
  }
  return indices(flaggedTable.table.rows, (row) => tests.every((test) => test(row)));
}

function testOf({ table, flags }: FlaggedTable, filter: Filter): (row: number) => boolean {
  if (filter.kind === "flagged") {
    const isFlagged = new Uint8Array(table.rows);
    for (const id of filter.findings) for (const row of flags.get(id)?.rows ?? []) isFlagged[row] = 1;
    return (row) => isFlagged[row] === 1;
  }
  const column = table.columns[filter.column];
  if (filter.kind === "state") return byCode(column, (code) => stateOf(column, code) === filter.state);
  if (filter.kind === "range") {
    const { min = -Infinity, max = Infinity } = filter;
    return byCode(column, (code) => column.values[code] >= min && column.values[code] <= max);
  }
  const wanted = new Set(filter.values);
  return byCode(column, (code) => wanted.has(code === NULL ? null : column.texts.at(code)));
}

/** Tests each distinct value once. */
function byCode({ codes, counts }: PlainColumn, passes: (code: number) => boolean): (row: number) => boolean {
  const answers = new Uint8Array(counts.length).map((_, code) => Number(passes(code)));
  return (row) => answers[codes[row]] === 1;
}

/** Each code's place in the order: valid values, then invalid ones, then null, whichever the direction. */
async function ranksOf(column: PlainColumn, isDescending: boolean, engine: Engine): Promise<Int32Array> {
  const code = indices(column.counts.length);
  const direction = isDescending ? sql`DESC` : sql`ASC`;
  const sorted = await engine.numbers<"code">(
    column.type === "text"
      ? sql`SELECT code FROM ${relation({ code, text: column.texts })} ORDER BY code = ${NULL}, strip_accents(lower(text)) ${direction}, text`
      : sql`SELECT code FROM ${relation({ code, value: column.values })} ORDER BY code = ${NULL}, isnan(value), value ${direction}, code`,
  );
  const ranks = new Int32Array(code.length);
  for (const [rank, rankedCode] of sorted.code.entries()) ranks[rankedCode] = rank;
  return ranks;
}
