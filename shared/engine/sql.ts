import { sum } from "../basics/lists.ts";
import { bytesIn } from "../basics/memory.ts";
import type { PackedStrings } from "../table/string-dictionary.ts";

export type ColumnData = Int32Array | Float64Array | PackedStrings;
export type Columns = Readonly<Record<string, ColumnData>>;

export const lengthOf = (data: ColumnData): number =>
  "offsets" in data ? data.offsets.length - 1 : data.length;

let relationCount = 0;

/** A table that a query can read. The engine creates it in DuckDB when a query first needs it. */
export class Relation {
  readonly id = ++relationCount;

  constructor(
    /** Columns of equal length, or a query over other relations. Asked for each time that it is created. */
    readonly source: () => Columns | Sql,
    /** Its size, for the limits on time and memory. */
    readonly size: { cells: number; bytes: number },
    /** A resident relation stays in DuckDB until memory is needed. Any other goes after its query. */
    readonly isResident = false,
  ) {}
}

export class Sql {
  constructor(readonly parts: readonly (string | Relation)[]) {}
}

type Value = Sql | Relation | string | number | boolean | null | readonly Value[];

/** Builds SQL. Whatever is put in stays a value, unless it is SQL or a relation itself. Lists get commas. */
export function sql(strings: TemplateStringsArray, ...values: Value[]): Sql {
  return new Sql(strings.flatMap((text, at) => (at < values.length ? [text, ...partsOf(values[at])] : text)));
}

/** Columns of equal length, for one query. */
export function relation(columns: Columns): Relation {
  const data = Object.values(columns);
  return new Relation(() => columns, { cells: sum(data.map(lengthOf)), bytes: bytesIn(data) });
}

export const identifier = (name: string): Sql =>
  new Sql([`"${name.replaceAll('"', '""').replaceAll("\0", "\uFFFD")}"`]);

export const joined = (pieces: readonly Value[], separator: Sql): Sql =>
  new Sql(pieces.flatMap((piece, at) => (at > 0 ? [...separator.parts, ...partsOf(piece)] : partsOf(piece))));

function partsOf(value: Value): readonly (string | Relation)[] {
  if (value instanceof Sql) return value.parts;
  if (value instanceof Relation) return [value];
  if (typeof value === "string") return [textLiteral(value)];
  if (typeof value === "number") return [numberLiteral(value)];
  if (value === null || typeof value === "boolean") return [String(value)];
  return joined(value, sql`, `).parts;
}

function textLiteral(text: string): string {
  // A NUL would end the statement for the C interface.
  const pieces = text.split("\0").map((piece) => `'${piece.replaceAll("'", "''")}'`);
  return pieces.length === 1 ? pieces[0] : `(${pieces.join(" || chr(0) || ")})`;
}

/** In brackets, since a minus after a minus would start a comment. Fractions are doubles, as they are here. */
const numberLiteral = (value: number): string =>
  Number.isSafeInteger(value) ? `(${value})` : `'${value}'::DOUBLE`;
