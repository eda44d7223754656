import { UserError } from "../basics/errors.ts";
import { quote } from "../basics/wording.ts";
import type { Operand } from "../expression/operand.ts";
import type { ColumnType } from "../parse/types.ts";
import type { View } from "../rules/view.ts";
import { requireColumn } from "../table/lookup.ts";
import { type Doubt, operandIn, type SparkOperand } from "./operand.ts";
import { mayBeQuantity } from "./plain.ts";
import { finds, noSql } from "./sql.ts";
import { isFloating, isNested, type SparkTable } from "./table.ts";

/**
 * A table in Spark as one rule sees it, with the doubts that the rule has raised. The view is over the same columns
 * without their rows, so names, aliases and types are settled just as in a local run.
 */
export class SparkScope {
  readonly doubts = new Map<string, Doubt>();

  constructor(
    readonly table: SparkTable,
    readonly view: View,
  ) {}

  doubt(doubt: Doubt | undefined): void {
    if (doubt) this.doubts.set(doubt.where, doubt);
  }

  /** For a column that the view has read. */
  operand({ name, type }: Pick<Operand, "name" | "type">): SparkOperand {
    const column = requireColumn(this.table.columns, name, "columns");
    if (column.fault) throw new UserError(column.fault);
    return operandIn(this.table, column, type);
  }

  /** The same, for a rule that depends on which cells read as the type. */
  parsed(operand: Pick<Operand, "name" | "type">): SparkOperand {
    const found = this.operand(operand);
    this.doubt(found.doubt);
    return found;
  }

  read(name: string, type?: ColumnType): SparkOperand {
    return this.parsed(this.view.read(name, type));
  }

  /** The columns whose invalid values count against the rule. */
  get needed(): SparkOperand[] {
    return this.view.neededOperands.map((operand) => this.parsed(operand));
  }

  exact(operand: SparkOperand): string {
    this.doubt(operand.exactDoubt);
    return operand.exact;
  }

  /** The text, for a rule that looks at its characters. Spark does not write every stored value as Assay does. */
  spelling({ column, text }: SparkOperand): string {
    if (isNested(column) || /^(?:timestamp|binary)/.test(column.stored))
      throw noSql(`The spelling of ${quote(column.name)}, which is stored as ${column.stored},`);
    if (isFloating(column))
      this.doubt({
        where: finds(text, "E"),
        example: text,
        explain: (example) =>
          `Spark spells a number in ${quote(column.name)} as ${quote(example)}, and Assay does not.`,
      });
    return text;
  }

  /** Locally, a text column that holds mostly numbers or dates is ordered as those. */
  requireWords({ column, text, type }: SparkOperand): void {
    if (type !== "text" || column.isTypeChosen) return;
    this.doubt({
      where: mayBeQuantity(text),
      example: text,
      explain: (example) =>
        `${quote(column.name)} is text, but holds ${quote(example)}. Give it a type in the plan, to say how it is ordered.`,
    });
  }
}
