import Big from "big.js";
import { compareTexts } from "../basics/lists.ts";
import { relation, sql } from "../engine/sql.ts";
import { Formula } from "../expression/compile.ts";
import { explaining } from "../expression/complaints.ts";
import { evaluateNumber, evaluateTruth } from "../expression/evaluate.ts";
import type { Operand } from "../expression/operand.ts";
import { hasRepeats } from "../expression/relation.ts";
import { EXACT_DIGITS } from "../parse/number.ts";
import { isBlank } from "../parse/words.ts";
import { exactAt, isLong } from "../profile/exact.ts";
import { groupRows } from "../table/combine.ts";
import { NULL } from "../table/string-dictionary.ts";
import { byValue, isClose, listedAs, membership } from "./compare.ts";
import { isOnSameDay, shownAt } from "./days.ts";
import { eachText, eachValue, type RowVerdicts, type Subject } from "./definition.ts";
import { keysInBoth } from "./keys.ts";
import { asPatternSeesIt } from "./masking.ts";
import type { Operator, Predicate, Quantity } from "./predicate.ts";

const HOLDS: Record<Operator, (a: number, b: number) => boolean> = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  "=": (a, b) => a === b,
  ">=": (a, b) => a >= b,
  ">": (a, b) => a > b,
};

/** Evaluates a predicate on an open table: once for each distinct value, where one column decides. */
export async function verdictsOf(predicate: Predicate, subject: Subject): Promise<RowVerdicts> {
  const { columns, view, scope, rows } = subject;
  const [column, second] = columns;
  switch (predicate.kind) {
    case "all":
    case "any": {
      const parts: RowVerdicts[] = [];
      for (const part of predicate.of) parts.push(await verdictsOf(part, subject));
      if (parts.length === 1) return parts[0];
      const isByValue =
        columns.length === 1 &&
        parts.every(({ decidedBy }, at) => decidedBy ?? predicate.of[at].kind === "present");
      return { passes: joined(parts, predicate.kind === "any"), decidedBy: isByValue ? column : undefined };
    }
    case "not":
    case "isTrue": {
      const { passes, decidedBy } = await verdictsOf(predicate.of, subject);
      const negated = (verdict?: boolean) => (verdict === undefined ? undefined : !verdict);
      return {
        passes: predicate.kind === "not" ? (row) => negated(passes(row)) : (row) => passes(row) === true,
        decidedBy,
      };
    }
    case "present": {
      const { nulls, codes } = columns[predicate.column];
      return { passes: (row) => nulls === 0 || codes[row] !== NULL };
    }
    case "readsAs":
      view.need(subject.names[0], predicate.type);
      return { passes: () => true, decidedBy: column };
    case "compare": {
      const { quantity, operator, limit } = predicate;
      const [amountAt, holds] = [amountsOf(quantity, subject), HOLDS[operator]];
      return {
        passes(row) {
          const amount = amountAt(row);
          return Number.isNaN(amount) ? undefined : holds(amount, limit);
        },
        decidedBy: quantity.kind === "elapsed" ? undefined : column,
      };
    }
    case "ordered": {
      const holds = HOLDS[predicate.operator];
      return { passes: (row) => holds(orderAt(column, second, row), 0) };
    }
    case "sameDay":
      return { passes: (row) => isOnSameDay(column, second, row) };
    case "near":
      return near(predicate, subject);
    case "listed":
      return eachValue(column, membership(column, listedAs(predicate.values, column)));
    case "listedIn": {
      const reference = await subject.other(predicate.reference);
      return eachValue(column, membership(column, reference.read(predicate.column, column.type)));
    }
    case "textIs":
      return eachText(column, (text) => text === predicate.text);
    case "blank":
      return eachText(column, isBlank);
    case "matches":
      return matching(subject, predicate.pattern, predicate.isPartial);
    case "contains":
      return eachText(column, (text) => predicate.pattern.test(text));
    case "luhn": {
      const { form, parts } = predicate;
      const isValid = (text: string) => form.test(text) && passesLuhn(text);
      return eachText(column, (text) =>
        parts ? (text.match(parts)?.some(isValid) ?? false) : isValid(text),
      );
    }
    case "satisfies":
      return { passes: await evaluateTruth(predicate.expression, scope, rows) };
    case "unique": {
      const { codes, counts } = groupRows(columns.map(byValue), rows);
      const groups = new Int32Array(view.table.rows);
      for (let at = 0; at < rows.length; at++) groups[rows[at]] = codes[at];
      return { passes: (row) => counts[groups[row]] === 1, groupOf: (row) => groups[row] };
    }
    case "existsIn": {
      const { ours, theirs } = await keysInBoth(subject, predicate.lookup);
      const exists = new Uint8Array(view.table.rows);
      for (let at = 0; at < rows.length; at++) exists[rows[at]] = Number(theirs.counts[ours.codes[at]] > 0);
      return { passes: (row) => exists[row] === 1 };
    }
    case "local":
      return predicate.verdicts(subject);
  }
}

/** AND, which one false part decides, or OR, which one true part does. */
const joined = (parts: readonly RowVerdicts[], decisive: boolean) => (row: number) => {
  let result: boolean | undefined = !decisive;
  for (const { passes } of parts) {
    const verdict = passes(row);
    if (verdict === decisive) return decisive;
    if (verdict === undefined) result = undefined;
  }
  return result;
};

function amountsOf(
  quantity: Quantity,
  { columns: [first, second], names, view }: Subject,
): (row: number) => number {
  if (quantity.kind === "length") return (row) => codePointsAt(first, first.codes[row]);
  if (quantity.kind === "elapsed")
    return (row) => second.values[second.codes[row]] - first.values[first.codes[row]] + (quantity.plus ?? 0);
  const column = quantity.as ? view.read(names[0], quantity.as) : first;
  const { values, codes } = column;
  return quantity.kind === "shown" ? (row) => shownAt(column, codes[row]) : (row) => values[codes[row]];
}

/** Every byte of UTF-8 starts a code point, unless it is 10xxxxxx. */
function codePointsAt({ texts: { bytes, offsets } }: Operand, code: number): number {
  let points = 0;
  for (let at = offsets[code]; at < offsets[code + 1]; at++) if (bytes[at] >> 6 !== 0b10) points++;
  return points;
}

/** Below, at or above 0 as the first column's value is to the second's. */
function orderAt(a: Operand, b: Operand, row: number): number {
  const [code, other] = [a.codes[row], b.codes[row]];
  if (a.type === "text") return compareTexts(a.texts.at(code), b.texts.at(other));
  const gap = a.values[code] - b.values[other];
  return gap === 0 && (isLong(a, code) || isLong(b, other)) ? exactAt(a, code).cmp(exactAt(b, other)) : gap;
}

async function near(
  { to, tolerance }: Extract<Predicate, { kind: "near" }>,
  { columns: [a, b], scope, rows }: Subject,
): Promise<RowVerdicts> {
  if (typeof to === "number")
    return eachValue(a, (code) => isClose(a.values[code], to, tolerance, () => exactAt(a, code).minus(to)));
  if (to === "second")
    return {
      passes(row) {
        const [code, other] = [a.codes[row], b.codes[row]];
        return isClose(a.values[code], b.values[other], tolerance, () =>
          exactAt(a, code).minus(exactAt(b, other)),
        );
      },
    };
  const predictionAt = await evaluateNumber(to.expression, scope, rows);
  return {
    passes(row) {
      const [code, predicted] = [a.codes[row], predictionAt(row)];
      // The last digits of a double are its rounding, such as a division leaves.
      const gap = () => exactAt(a, code).prec(EXACT_DIGITS).minus(Big(predicted).prec(EXACT_DIGITS));
      return Number.isNaN(predicted) ? undefined : isClose(a.values[code], predicted, tolerance, gap);
    },
  };
}

/** The user's patterns run in DuckDB's RE2, which takes linear time whatever they are. */
async function matching(
  { columns: [column], scope, rows }: Subject,
  pattern: string,
  isPartial: boolean,
): Promise<RowVerdicts> {
  const matches = isPartial ? sql`regexp_matches` : sql`regexp_full_match`;
  const masked = asPatternSeesIt(column, pattern);
  if (!hasRepeats(masked)) {
    const formula = Formula.of((nameOf) => sql`${matches}(${nameOf(column)}, ${pattern})`);
    return { passes: await scope.scan.truths(formula, rows) };
  }
  const { isMatch } = await explaining({ operands: [] }, () =>
    scope.engine.numbers<"isMatch">(
      sql`SELECT ${matches}(text, ${pattern}) AS "isMatch" FROM ${relation({ text: masked.texts })}`,
    ),
  );
  return eachValue(masked, (code) => isMatch[code] === 1);
}

/** From the right, every second digit is doubled and its digits are added. */
function passesLuhn(text: string): boolean {
  const digits = Array.from(text.replace(/\D/g, ""), Number).reverse();
  return (
    digits.reduce((sum, digit, at) => sum + (at % 2 ? 2 * digit - (digit > 4 ? 9 : 0) : digit), 0) % 10 === 0
  );
}
