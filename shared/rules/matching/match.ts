import { UserError } from "../../basics/errors.ts";
import { difference, filter, indices } from "../../basics/indices.ts";
import { compareTexts } from "../../basics/lists.ts";
import { quote } from "../../basics/wording.ts";
import { evaluateText, evaluateTruth, type Scope } from "../../expression/evaluate.ts";
import { asOperand, type Operand } from "../../expression/operand.ts";
import { parseExpression } from "../../expression/syntax.ts";
import { encodeColumn } from "../../table/builder.ts";
import { type Grouping, groupingOf, take } from "../../table/column.ts";
import { firstRows, groupRows } from "../../table/combine.ts";
import { byValue } from "../compare.ts";
import type { Subject } from "../definition.ts";
import { boundsOf, type MatchBounds } from "./bounds.ts";
import { candidatePairs, type Lineup } from "./candidates.ts";

interface Loose extends MatchBounds {
  column: Operand;
  expression: string;
}

/** The rows that another row matches: exactly in some columns, and by an expression in the others. */
export async function matchedRows(subject: Subject, match: Record<string, string>) {
  const { view, names, columns, scope } = subject;
  const loose = Object.entries(match).map(([name, expression]): Loose => {
    if (!names.some((listed) => view.column(listed) === view.column(name)))
      throw new UserError(`${quote(name)} has a match expression, but is not one of the rule's columns.`);
    const column = view.need(name);
    return { column, expression, ...boundsOf(parseExpression(expression), column) };
  });
  const rows = difference(subject.rows, view.invalidRows());

  const exact = columns.filter((column) => !loose.some((matched) => matched.column === column)).map(byValue);
  const kinds = groupRows([...exact, ...loose.map(({ column }) => column)], rows);
  const cases = firstRows(kinds)
    .subarray(1)
    .map((at) => rows[at]);
  const blocks = groupRows([...exact, ...(await keysOf(loose, scope, rows))], cases);
  const lineup = lineUp(loose, cases, blocks, kinds.counts.subarray(1));

  const isMatched = new Uint8Array(cases.length);
  for (const { firsts, others, done } of candidatePairs(lineup, isMatched)) {
    await scope.progress({ label: `Checking ${subject.name}`, done });
    let pairs = indices(firsts.length);
    for (const { column, expression } of loose) {
      const sides = [firsts, others].map((side) =>
        asOperand({ ...column, codes: take(take(side, cases), column.codes) }),
      );
      const truthAt = await evaluateTruth(expression, between(scope, sides), pairs);
      pairs = filter(pairs, (pair) => truthAt(pair) === true);
    }
    for (const pair of pairs) isMatched[firsts[pair]] = 1;
  }
  const matched = new Uint8Array(view.table.rows);
  for (const [at, row] of rows.entries()) matched[row] = isMatched[kinds.codes[at] - 1];
  return (row: number): boolean => matched[row] === 1;
}

const between = (scope: Scope, [a, b]: readonly Operand[]): Scope => ({
  ...scope,
  quantityTypeOf: () => a.type,
  operand(name) {
    if (/^[ab]$/i.test(name)) return name.toLowerCase() === "a" ? a : b;
    throw new UserError(`The two values are called a and b; there is no ${quote(name)}.`);
  },
});

async function keysOf(loose: readonly Loose[], scope: Scope, rows: Int32Array): Promise<Grouping[]> {
  const groupings: Grouping[] = [];
  for (const { column, keys } of loose) {
    for (const key of keys) {
      const textAt = await evaluateText(key, between(scope, [column, column]), rows);
      const { codes, counts } = encodeColumn(Array.from(rows, textAt));
      const byRow = new Int32Array(column.codes.length);
      for (const [at, row] of rows.entries()) byRow[row] = codes[at];
      groupings.push(groupingOf(byRow, counts.length));
    }
  }
  return groupings;
}

/** Orders the cases by the column whose expression says most about where matches lie. */
function lineUp(loose: readonly Loose[], cases: Int32Array, blocks: Grouping, copies: Int32Array): Lineup {
  const lead =
    loose.find(({ edits }) => edits !== undefined) ?? loose.find(({ distance }) => distance) ?? loose[0];
  const { column, distance, edits } = lead;
  const codes = take(cases, column.codes);
  const texts =
    column.type === "text" ? Array.from(codes, (code) => column.texts.at(code).toLowerCase()) : undefined;
  const numberOf = (at: number) => column.values[codes[at]];
  const compare = (a: number, b: number) =>
    texts ? compareTexts(texts[a], texts[b]) : numberOf(a) - numberOf(b);
  return {
    order: indices(cases.length).sort((a, b) => blocks.codes[a] - blocks.codes[b] || compare(a, b)),
    blocks,
    copies,
    spelling: texts && edits !== undefined ? { texts, edits } : undefined,
    // A little further than asked, so that rounding leaves the decision to the expression.
    isNear:
      distance && !texts
        ? (a, b) =>
            Math.abs(numberOf(a) - numberOf(b)) <= distance(numberOf(a)) + 1e-9 * Math.abs(numberOf(a)) + 1e-9
        : undefined,
  };
}
