import { quote } from "../basics/wording.ts";
import { EXACT_DIGITS } from "../parse/number.ts";
import type { ColumnType } from "../parse/types.ts";
import { SCALE, type SparkOperand } from "./operand.ts";
import type { SparkScope } from "./scope.ts";
import { noSql, when } from "./sql.ts";

// The typed pieces of an expression. Spark and DuckDB convert between types differently, so no conversion is left
// to either: two terms meet only if they are of one kind.

export interface Term {
  kind: "decimal" | "double" | "text" | "boolean" | "date" | "timestamp" | "time" | "interval" | "null";
  sql: string;
  /** The digits after the point of a decimal. */
  scale?: number;
  /** It is a string as written, or a bare column. */
  constant?: string;
  operand?: SparkOperand;
}

export const truth = (sql: string): Term => ({ kind: "boolean", sql: `(${sql})` });
export const isNumber = ({ kind }: Term): boolean =>
  kind === "decimal" || kind === "double" || kind === "null";

export function sqlOf(term: Term, kind: Term["kind"]): string {
  if (term.kind !== kind && term.kind !== "null") throw noSql(`Taking ${term.kind} for ${kind}`);
  return term.sql;
}

export function columnTerm(operand: SparkOperand, scope: SparkScope): Term {
  const { type, value, column, scale } = operand;
  if (type === "text" && column.isEmpty) return { kind: "null", sql: "NULL" };
  // A stored time goes as it is, since a double loses the microseconds of far years.
  const isStored = /^(?:date|timestamp)/.test(column.stored);
  const timestamp = isStored
    ? `cast(${column.sql} AS TIMESTAMP)`
    : `timestamp_micros(cast(round(${value} * 1000) AS BIGINT))`;
  const number = (): Term => ({ kind: "decimal", sql: scope.exact(operand), scale });
  const terms: Record<ColumnType, () => Term> = {
    text: () => ({ kind: "text", sql: scope.spelling(operand) }),
    integer: number,
    decimal: number,
    boolean: () => truth(`${value} = 1`),
    date: () => ({ kind: "date", sql: `cast(${when(`${value} IS NOT NULL`, timestamp)} AS DATE)` }),
    timestamp: () => ({ kind: "timestamp", sql: timestamp }),
    time: () => ({ kind: "time", sql: value }),
  };
  return { ...terms[type](), operand };
}

export function dated(kind: "date" | "timestamp", text: string): Term {
  const form =
    kind === "date" ? /^\d{4}-\d\d-\d\d$/ : /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d:\d\d(?:\.\d{1,6})?)?$/;
  if (!form.test(text)) throw noSql(`Taking ${quote(text)} for a ${kind}`);
  return { kind, sql: `${kind.toUpperCase()} '${text}'` };
}

export const asDouble = (term: Term): string =>
  term.kind === "double" ? term.sql : `cast(${sqlOf(term, "decimal")} AS DOUBLE)`;

/** The digits of a double that are more than its rounding, as text. */
export const soundDigits = (number: string): string =>
  when(`${number} IS NOT NULL`, `format_string('%.${EXACT_DIGITS - 1}e', ${number})`);

/** Some terms as one kind, which is that of the result. */
export function alike(terms: readonly Term[]): { like: Omit<Term, "sql">; sql: string[] } {
  const kinds = terms.map(({ kind }) => kind);
  const kind =
    (["double", "timestamp", "date"] as const).find((wide) => kinds.includes(wide)) ??
    kinds.find((other) => other !== "null") ??
    "null";
  const sql = terms.map((term) => {
    if (kind === "double") return asDouble(term);
    if (kind !== "date" && kind !== "timestamp") return sqlOf(term, kind);
    if (term.constant !== undefined) return dated(kind, term.constant).sql;
    return term.kind === "date" ? `cast(${term.sql} AS ${kind.toUpperCase()})` : sqlOf(term, kind);
  });
  if (kind === "interval") throw noSql("Comparing intervals");
  return { like: { kind, scale: Math.max(...terms.map(({ scale = 0 }) => scale)) }, sql };
}

/** A column of unknown scale is reckoned with at this one, which leaves room for a product of three. */
const RECKONED_SCALE = 6;

/** Spark rounds a result that could outgrow 38 digits. Narrower operands make it fail instead, if they do not fit. */
function narrowed(term: Term, scope: SparkScope): { scale: number; as(digits: number): string } {
  const { operand, scale: given = 0 } = term;
  const isUnknown = operand?.exactDoubt !== undefined && given > RECKONED_SCALE;
  const [scale, sql] = [isUnknown ? RECKONED_SCALE : given, sqlOf(term, "decimal")];
  if (scale > SCALE) throw noSql(`Reckoning with over ${SCALE} decimals`);
  if (isUnknown)
    scope.doubt({
      where: `${sql} <> round(${sql}, ${scale})`,
      example: operand.text,
      explain: (example) =>
        `${quote(operand.column.name)} holds ${quote(example)}. To reckon with over ${scale} decimals on Spark, store it as a decimal.`,
    });
  return { scale, as: (digits) => `cast(${sql} AS DECIMAL(${digits}, ${scale}))` };
}

export function arithmetic(operator: string, a: Term, b: Term, scope: SparkScope): Term {
  if (!isNumber(a) || !isNumber(b)) return onDates(operator, a, b);
  if (operator === "/") {
    // As in DuckDB, a division by zero is infinite, and 0 / 0 is NaN.
    const [top, bottom] = [asDouble(a), asDouble(b)];
    return {
      kind: "double",
      sql: `if(${bottom} = 0, ${top} * double('Infinity'), try_divide(${top}, ${bottom}))`,
    };
  }
  if (a.kind === "double" || b.kind === "double") {
    if (operator === "%") throw noSql("The remainder of a quotient");
    return { kind: "double", sql: `(${asDouble(a)} ${operator} ${asDouble(b)})` };
  }
  const [left, right] = [narrowed(a, scope), narrowed(b, scope)];
  if (operator === "*")
    return { kind: "decimal", sql: `(${left.as(19)} * ${right.as(18)})`, scale: left.scale + right.scale };
  const scale = Math.max(left.scale, right.scale);
  const [first, second] = [left, right].map((side) => side.as(37 - scale + side.scale));
  return {
    kind: "decimal",
    sql: operator === "%" ? `try_mod(${first}, ${second})` : `(${first} ${operator} ${second})`,
    scale,
  };
}

function onDates(operator: string, a: Term, b: Term): Term {
  const isSum = operator === "+" || operator === "-";
  if (operator === "-" && a.kind === "date" && b.kind === "date")
    return { kind: "decimal", sql: `datediff(${a.sql}, ${b.sql})` };
  if (isSum && a.kind === "date" && b.kind === "decimal" && !b.scale)
    return { kind: "date", sql: `date_add(${a.sql}, ${operator}cast(${b.sql} AS INT))` };
  if (isSum && (a.kind === "date" || a.kind === "timestamp") && b.kind === "interval")
    return { kind: "timestamp", sql: `(cast(${a.sql} AS TIMESTAMP) ${operator} ${b.sql})` };
  throw noSql(`${quote(operator)} between ${a.kind} and ${b.kind}`);
}
