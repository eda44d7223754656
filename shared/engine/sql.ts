import type { PackedStrings } from "../table/string-dictionary.ts";

export type ColumnData = Int32Array | Float64Array | PackedStrings;
export type Columns = Readonly<Record<string, ColumnData>>;

export const lengthOf = (data: ColumnData): number =>
  "offsets" in data ? data.offsets.length - 1 : data.length;

/** Columns of equal length that a query reads as a table. The engine loads them for that query alone. */
export class Relation {
  constructor(readonly columns: Columns) {}
}

export class Sql {
  constructor(readonly parts: readonly (string | Relation)[]) {}
}

type Value = Sql | Relation | string | number | boolean | null | readonly Value[];

/** Builds SQL. Whatever is put in stays a value, unless it is SQL or a relation itself. Lists get commas. */
export function sql(strings: TemplateStringsArray, ...values: Value[]): Sql {
  return new Sql(strings.flatMap((text, at) => (at < values.length ? [text, ...partsOf(values[at])] : text)));
}

export const relation = (columns: Columns): Relation => new Relation(columns);

export const identifier = (name: string): Sql => new Sql([`"${name.replaceAll('"', '""')}"`]);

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
