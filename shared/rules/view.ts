import { UserError } from "../basics/errors.ts";
import { filter, indices, intersect, union } from "../basics/indices.ts";
import { quote } from "../basics/wording.ts";
import { evaluateTruth, type Scope } from "../expression/evaluate.ts";
import { type Operand, operandOf } from "../expression/operand.ts";
import { fits, isUnparsed } from "../expression/parsed-column.ts";
import type { ColumnType } from "../parse/types.ts";
import type { Profile } from "../profile/profile.ts";
import { MAJORITY_SHARE, type TypedColumn } from "../profile/typing.ts";
import { codesWhere, rowsWith } from "../table/column.ts";
import { findColumn, noSuchColumn } from "../table/lookup.ts";

/** A library's name for a column, and the column that it stands for here. */
export interface Alias {
  name: string;
  type: ColumnType;
  column: string;
}

export interface Surroundings extends Omit<Scope, "operand" | "quantityTypeOf"> {
  /** The table's name, if it is a reference. */
  reference?: string;
}

/** Some rows of a table as one rule sees them. It notes each column that the rule needs to be valid. */
export class View<Column extends TypedColumn = TypedColumn> {
  readonly #needed = new Map<Operand, Column>();
  readonly scope: Scope;

  constructor(
    readonly table: Profile<Column>,
    readonly surroundings: Surroundings,
    readonly aliases: readonly Alias[] = [],
    readonly rows = table.cache.get(table, "all rows", () => indices(table.rows)),
  ) {
    this.scope = {
      ...surroundings,
      operand: (name, type) => this.need(name, type),
      quantityTypeOf: (name) => this.quantityTypeOf(name),
    };
  }

  /** The rows on which the expression is TRUE. Here an invalid value is merely NULL. */
  async where(condition: string | undefined): Promise<View<Column>> {
    const withRows = (rows: Int32Array) => new View(this.table, this.surroundings, this.aliases, rows);
    if (condition === undefined) return withRows(this.rows);
    const truthAt = await evaluateTruth(condition, withRows(this.rows).scope, this.rows);
    return withRows(filter(this.rows, (row) => truthAt(row) === true));
  }

  find(name: string): Column | undefined {
    return findColumn(this.table.columns, findColumn(this.aliases, name)?.column ?? name);
  }

  /** The column of that name, or else those that an object of that name was flattened to. */
  columnsUnder(name: string): Column[] {
    const column = this.find(name);
    return column
      ? [column]
      : this.table.columns.filter((field) => field.name.startsWith(`${name}.`) && field.storedKinds);
  }

  column(name: string): Column {
    const [alias, column] = [findColumn(this.aliases, name), this.find(name)];
    if (!column) {
      const { reference } = this.surroundings;
      const opening = reference === undefined ? "There is" : `The reference ${quote(reference)} has`;
      throw new UserError(`${opening} ${noSuchColumn(this.table.columns, alias?.column ?? name)}`);
    }
    const isFit = !alias || alias.type === "text" || column.present === 0 || fits(column.type, alias.type);
    if (isFit) return column;
    throw new UserError(
      `${quote(column.name)} holds ${column.type}, but ${quote(name)} must be ${alias.type}.`,
    );
  }

  typeOf(name: string): ColumnType {
    return findColumn(this.aliases, name)?.type ?? this.column(name).type;
  }

  /** The type to order or reckon in. A column of numbers or dates may be text only for a `07` or some bad values. */
  quantityTypeOf(name: string): ColumnType {
    const [type, { majorityType, isTypeChosen, present, nulls, codes }] = [
      this.typeOf(name),
      this.column(name),
    ];
    if (type !== "text" || isTypeChosen || present === 0 || findColumn(this.aliases, name)) return type;
    if (majorityType !== "text") return majorityType === "boolean" ? type : majorityType;
    const numbers = codes.length - nulls - this.read(name, "decimal").unparsed;
    return numbers >= MAJORITY_SHARE * present ? "decimal" : type;
  }

  /** The column as a type, without holding its invalid values against the rule. */
  read(name: string, type = this.typeOf(name)): Operand {
    return operandOf(this.table, this.column(name), type);
  }

  need(name: string, type?: ColumnType): Operand {
    const operand = this.read(name, type);
    this.#needed.set(operand, this.column(name));
    return operand;
  }

  get neededOperands(): Operand[] {
    return [...this.#needed.keys()];
  }

  get neededColumns(): Column[] {
    return [...new Set(this.#needed.values())];
  }

  /** The rows with an invalid value in a needed column. */
  invalidRows(): Int32Array {
    const unparsed = this.invalidOperands.map((operand) =>
      this.table.cache.get(operand, "invalid rows", () =>
        rowsWith(
          operand,
          codesWhere(operand, (code) => isUnparsed(operand, code)),
        ),
      ),
    );
    const inAny = unparsed.reduce(union, new Int32Array(0));
    return this.rows.length === this.table.rows ? inAny : intersect(inAny, this.rows);
  }

  /** The needed columns that have invalid values anywhere. */
  get invalidOperands(): Operand[] {
    return this.neededOperands.filter(({ unparsed }) => unparsed > 0);
  }
}

/** The first of the columns whose value in this row does not read. */
export const unparsedIn = (operands: readonly Operand[], row: number): Operand | undefined =>
  operands.find((operand) => isUnparsed(operand, operand.codes[row]));
