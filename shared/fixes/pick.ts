import { difference, filter, intersect } from "../basics/indices.ts";
import { count, quote, quoteAll } from "../basics/wording.ts";
import { evaluateTruth } from "../expression/evaluate.ts";
import type { Operand } from "../expression/operand.ts";
import { hasOffsets, isUnparsed } from "../expression/parsed-column.ts";
import { quoteCell } from "../layers/explain.ts";
import { View } from "../rules/view.ts";
import type { StepContext } from "./definition.ts";

/** The rows for which `where` is true, and notes on what it could not go by. */
export async function pickRows(context: StepContext, where: string | undefined) {
  const { draft } = context;
  const table = await draft.whole();
  const viewOf = (rows: Int32Array) => new View(table, context, [], rows);
  if (where === undefined) return { view: viewOf(draft.rows), notes: [] };
  const whole = viewOf(draft.rows);
  const truthAt = await evaluateTruth(where, whole.scope, whole.rows);
  const { rows, notes } = withoutUnread(
    filter(whole.rows, (row) => truthAt(row) === true),
    whole,
  );
  return { view: viewOf(rows), notes };
}

/** An invalid value is NULL to an expression. Its row is left alone, or `total IS NULL` would wipe out `see invoice`. */
export function withoutUnread(picked: Int32Array, view: View): { rows: Int32Array; notes: string[] } {
  const operands = view.invalidOperands;
  const saysSomething = ({ blanks, placeholders, codes }: Operand, row: number) =>
    !blanks.includes(codes[row]) && !placeholders.includes(codes[row]);
  const unreadIn = (row: number) =>
    operands.find((operand) => isUnparsed(operand, operand.codes[row]) && saysSomething(operand, row));
  const unread = filter(intersect(picked, view.invalidRows()), (row) => unreadIn(row) !== undefined);
  const example = unread.length > 0 && unreadIn(unread[0]);
  const inUtc = view.neededOperands.filter(hasOffsets).map(({ name }) => name);
  const notes = [
    example &&
      `${count(unread.length, "row stays as it is", "rows stay as they are")}, for a value that is not of its column's type: ${quoteCell(example, unread[0])} in ${quote(example.name)}. Replace or empty such values first.`,
    inUtc.length > 0 && `The times in ${quoteAll(inUtc)} have offsets, and were reckoned with in UTC.`,
  ];
  return { rows: difference(picked, unread), notes: notes.filter((note) => typeof note === "string") };
}
