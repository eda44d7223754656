import Big from "big.js";
import type { Operand } from "../expression/operand.ts";
import { DAY } from "../parse/calendar.ts";
import { isNumeric } from "../parse/types.ts";
import { exactAt } from "../profile/exact.ts";
import { listedAs } from "../rules/compare.ts";
import { requireSameWidth } from "../rules/keys.ts";
import type { Values } from "../rules/params.ts";
import type { Lookup, Predicate, Quantity } from "../rules/predicate.ts";
import { conditionOf, translate } from "./expression.ts";
import { DECIMAL, exactNumber, keyOf, type SparkOperand } from "./operand.ts";
import { javaPattern, ownPattern } from "./regex.ts";
import type { SparkScope } from "./scope.ts";
import { and, double, finds, fits, isBlankSql, literal, noSql, or, when } from "./sql.ts";
import type { SparkTable } from "./table.ts";
import { asDouble, soundDigits } from "./terms.ts";

/** What a rule's SQL is written for. */
export interface SparkSubject {
  scope: SparkScope;
  names: readonly string[];
  columns: readonly Operand[];
  /** The condition on the rows that the rule is given: filtered, and less nulls and invalid values. */
  given(): string;
  /** This table without the filter, or else a reference, with the condition that its own filter makes. */
  other(reference: string | undefined, filter?: string): { scope: SparkScope; where: string };
  /** Whether a row's keys are among those of a query, which has each once, as `k0`, `k1` and so on. */
  isAmong(keys: readonly string[], table: SparkTable, query: (relation: string) => string): string;
}

/** The SQL of a predicate, which is NULL where it is unknown. */
export function predicateSql(predicate: Predicate, subject: SparkSubject): string {
  const { scope, columns } = subject;
  const parsed = (at = 0) => scope.parsed(columns[at]);
  const spelling = () => scope.spelling(parsed());
  switch (predicate.kind) {
    case "all":
    case "any":
      return (predicate.kind === "all" ? and : or)(
        ...predicate.of.map((part) => predicateSql(part, subject)),
      );
    case "not":
      return `(NOT ${predicateSql(predicate.of, subject)})`;
    case "isTrue":
      return `(${predicateSql(predicate.of, subject)} IS TRUE)`;
    case "present":
      return `(${scope.operand(columns[predicate.column]).column.sql} IS NOT NULL)`;
    case "readsAs":
      scope.view.need(subject.names[0], predicate.type);
      return "true";
    case "compare":
      return `(${quantitySql(predicate.quantity, subject)} ${predicate.operator} ${double(predicate.limit)})`;
    case "ordered": {
      const sides = [parsed(0), parsed(1)].map((side) => {
        if (side.type !== "text") return isNumeric(side.type) ? scope.exact(side) : side.value;
        if (predicate.operator === "=") return scope.spelling(side);
        scope.requireWords(side);
        // JavaScript orders texts by their UTF-16 units.
        return `encode(${scope.spelling(side)}, 'UTF-16BE')`;
      });
      return `(${sides.join(` ${predicate.operator} `)})`;
    }
    case "sameDay": {
      const [a, b] = [parsed(0), parsed(1)];
      if (a.type !== "timestamp") return "false";
      return and(or(a.isDate, b.isDate), `floor(${a.shown} / ${DAY}) = floor(${b.shown} / ${DAY})`);
    }
    case "near":
      return nearSql(predicate, subject);
    case "listed":
      return `(${keyIn(scope, parsed())} IN (${listedKeys(predicate.values, columns[0]).join(", ")}))`;
    case "listedIn":
      return existsSql({ reference: predicate.reference, referenceColumns: [predicate.column] }, subject);
    case "textIs":
      return `(${predicate.text === "" ? parsed().text : spelling()} = ${literal(predicate.text)})`;
    case "blank":
      return isBlankSql(parsed().text);
    case "matches":
      return (predicate.isPartial ? finds : fits)(spelling(), javaPattern(predicate.pattern));
    case "contains":
      return finds(spelling(), ownPattern(predicate.pattern));
    case "luhn": {
      const { form, parts } = predicate;
      if (!parts) return luhnSql(spelling(), form);
      return `exists(regexp_extract_all(${spelling()}, ${literal(ownPattern(parts))}, 0), part -> ${luhnSql("part", form)})`;
    }
    case "satisfies":
      return conditionOf(predicate.expression, scope);
    case "unique": {
      const keys = groupKeys(subject);
      const given = subject.given();
      const query = (relation: string) =>
        `SELECT ${named(keys)} FROM ${relation} WHERE ${given} GROUP BY ALL HAVING count(*) > 1`;
      return `(NOT ${subject.isAmong(keys, scope.table, query)})`;
    }
    case "existsIn":
      return existsSql(predicate.lookup, subject);
    case "local":
      throw noSql(predicate.what);
  }
}

function quantitySql(quantity: Quantity, { scope, columns, names }: SparkSubject): string {
  if (quantity.kind === "length") return `length(${scope.spelling(scope.parsed(columns[0]))})`;
  if (quantity.kind === "elapsed")
    return `${scope.parsed(columns[1]).value} - ${scope.parsed(columns[0]).value} + ${double(quantity.plus ?? 0)}`;
  return scope.read(names[0], quantity.as ?? columns[0].type)[quantity.kind];
}

function nearSql(
  { to, tolerance }: Extract<Predicate, { kind: "near" }>,
  { scope, columns }: SparkSubject,
): string {
  const operand = scope.parsed(columns[0]);
  const isClose = (a: string, b: string) => `(abs(${a} - ${b}) <= ${exactNumber(Big(tolerance))})`;
  const wide = (number: string) => `cast(${number} AS ${DECIMAL})`;
  if (typeof to === "number") return isClose(wide(scope.exact(operand)), exactNumber(Big(to)));
  if (to === "second")
    return isClose(wide(scope.exact(operand)), wide(scope.exact(scope.parsed(columns[1]))));
  const predicted = asDouble(translate(to.expression, scope, "number"));
  const close = isClose(wide(soundDigits(operand.value)), wide(soundDigits(predicted)));
  return when(`NOT isnan(${predicted})`, `if(abs(${predicted}) = double('Infinity'), false, ${close})`);
}

export const keyIn = (scope: SparkScope, operand: SparkOperand): string =>
  operand.type === "text" ? scope.spelling(operand) : keyOf(operand);

/** Within one table, a value that is stored as its type is its own key. */
export const groupKeys = ({ scope, columns }: SparkSubject): string[] =>
  columns.map((column) => {
    const operand = scope.parsed(column);
    return operand.type !== "text" && !operand.doubt ? operand.column.sql : keyOf(operand);
  });

/** The values are read here, by the local reader, so they may have any spelling. */
export function listedKeys(values: Values, column: Operand): string[] {
  const listed = listedAs(values, column);
  return Array.from(listed.codes, (code) => {
    const [text, value] = [literal(listed.texts.at(code)), listed.values[code]];
    if (listed.type === "text") return text;
    if (Number.isNaN(value)) return keyOf({ type: listed.type, text, value: "double(NULL)", exact: "NULL" });
    const exact = isNumeric(listed.type) ? literal(exactAt(listed, code).toFixed()) : "NULL";
    return keyOf({ type: listed.type, text, value: double(value), exact });
  });
}

const named = (keys: readonly string[]) => keys.map((key, at) => `${key} AS k${at}`).join(", ");

function existsSql(lookup: Lookup, { scope, columns, other, isAmong }: SparkSubject): string {
  const { referenceColumns = columns.map(({ name }) => name) } = lookup;
  const there = other(lookup.reference, lookup.referenceFilter);
  requireSameWidth(referenceColumns, columns);
  const theirs = referenceColumns.map((name, at) =>
    keyIn(there.scope, there.scope.read(name, columns[at].type)),
  );
  return isAmong(
    columns.map((column) => keyIn(scope, scope.parsed(column))),
    there.scope.table,
    (relation) => `SELECT DISTINCT ${named(theirs)} FROM ${relation} WHERE ${there.where}`,
  );
}

/** The digits that doubling gives, with their own digits added. */
const DOUBLED = "array(0, 2, 4, 6, 8, 1, 3, 5, 7, 9)";

function luhnSql(text: string, form: RegExp): string {
  const digits = `reverse(regexp_extract_all(${text}, '[0-9]', 0))`;
  const worth = `transform(${digits}, (digit, place) -> if(place % 2 = 1, ${DOUBLED}[int(digit)], int(digit)))`;
  return and(finds(text, ownPattern(form)), `aggregate(${worth}, 0, (total, next) -> total + next) % 10 = 0`);
}
