import { type Sql, sql } from "../engine/sql.ts";
import { EXACT_DIGITS } from "../parse/number.ts";
import { EQUALITY, ORDERING, type Part } from "./part.ts";
import { keywordOf } from "./tokens.ts";

// DuckDB divides in doubles, where 3.30 / 3 is just under 1.10. So where a quotient decides something, the digits
// that are only its rounding are dropped.

/** The name of the call that does so. No user can write it. */
export const ROUNDED = "‹rounded›";

const ENDS_A_SIDE =
  /^(?:,|and|or|not|is|case|when|then|else|end|i?like|glob|rlike|regexp|similar|to|escape|distinct|from|as|where)$/;
const STEPS = /^(?:ceil(?:ing)?|floor|round|trunc)$/i;
const QUANTIFIERS = /^(?:any|all|some)$/i;

/** Leaves any other type than DOUBLE as it is. The lambda keeps the value from being written four times,
 * and the inner lists let a NULL without a type through the cast. */
export const roundedSql = (value: Sql): Sql => sql`
  list_transform([${value}], q -> CASE WHEN typeof(q) = 'DOUBLE' AND abs(TRY_CAST(q AS DOUBLE)) < ${10 ** EXACT_DIGITS}
    THEN cast_to_type([printf(${`%.${EXACT_DIGITS}g`}, TRY_CAST(q AS DOUBLE))], [q])[1] ELSE q END)[1]`;

const rounded = (parts: Part[]): Part[] => [{ kind: "call", text: ROUNDED, args: [parts] }];

const divides = (parts: readonly Part[] = []): boolean =>
  parts.some((part) => {
    if (part.kind === "call") return part.args.some(divides);
    return part.kind === "group" ? divides(part.parts) : keywordOf(part) === "/";
  });

/** The first argument of a function such as `floor`, to which the last digit makes a whole step. */
export const exactArgument = (name: string, argument: Part[]): Part[] =>
  STEPS.test(name) && divides(argument) ? rounded(argument) : argument;

/** Rounds both sides of each comparison that has a quotient on either. */
export function withExactQuotients(parts: readonly Part[]): readonly Part[] {
  if (!divides(parts)) return parts;
  const sides: { lead?: Part; isCompared: boolean; parts: Part[] }[] = [{ isCompared: false, parts: [] }];
  for (const part of parts) {
    const [operator, last] = [keywordOf(part), sides[sides.length - 1]];
    const isCompared =
      ORDERING.test(operator) ||
      EQUALITY.test(operator) ||
      (operator === "and" && keywordOf(last.lead) === "between");
    if (isCompared || ENDS_A_SIDE.test(operator)) sides.push({ lead: part, isCompared, parts: [] });
    else last.parts.push(part);
  }
  return sides.flatMap(({ lead, isCompared, parts: side }, at) => {
    const others = [isCompared && sides[at - 1], sides[at + 1]?.isCompared && sides[at + 1]].filter(
      (other) => typeof other === "object",
    );
    const isDue = others.length > 0 && (divides(side) || others.some((other) => divides(other.parts)));
    return [lead ?? [], isDue && isWholeValue(side, keywordOf(lead)) ? rounded(side) : side].flat();
  });
}

/** Not a list, a literal that takes its type from the other side, or the part of a sum beside a CASE. */
function isWholeValue(side: readonly Part[], lead: string): boolean {
  const last = side.at(-1);
  if (!last || last.kind === "symbol" || lead === "end" || lead === "in") return false;
  const isLiteral = side.length === 1 && (last.kind === "string" || last.kind === "word");
  return !isLiteral && !(last.kind === "call" && QUANTIFIERS.test(last.text));
}
