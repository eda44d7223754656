import Big from "big.js";
import { sum, uniqueItems } from "../basics/lists.ts";
import type { Finding, Report } from "../check/report.ts";
import type { EvidenceOf, Inference } from "../findings/evidence.ts";
import { isoDate, isoTimestamp } from "../parse/calendar.ts";
import { readNumber } from "../parse/number.ts";
import { readTimestamp } from "../parse/timestamp.ts";
import { isDated, isNumeric } from "../parse/types.ts";
import type { ColumnSummary } from "../profile/summary.ts";
import { MAIN_TABLE } from "../query/tables.ts";
import { ROW_NUMBER } from "../query/text.ts";
import { sqlName } from "./query-text.ts";

/** A break keeps only so many of its premises, so one that has them all may lack a term. */
const KEPT_PREMISES = 4;
/** The figure in a break's words has six digits. */
const WORDED_PRECISION = 1e-5;
/** The layer takes no value for the usual one that fewer rows have. */
const MIN_AGREEING = 3;
const ENGLISH_NAMES = {
  weekday: "monday tuesday wednesday thursday friday saturday sunday",
  month: "january february march april may june july august september october november december",
};

/** A break, with its columns and with all that is known of the table. */
interface Misfit extends Omit<EvidenceOf<"breaks">["breaks"][number], "given"> {
  target: ColumnSummary;
  given: ColumnSummary[];
  finding: Finding;
  report: Report;
}

/** Each gives its pattern's condition, if an expression can state that. */
const CONDITIONS: Partial<Record<Inference, (misfit: Misfit) => string | undefined>> = {
  ...{ order, bounds, equation, month, codePart },
  weekday: (misfit) => namedPart(misfit, "weekday", "dayname"),
};

/** The type and parameters of a rule that states a pattern and fails its finding's rows, if one can be written. */
export function patternRule(finding: Finding, report: Report) {
  const misfits = misfitsOf(finding, report);
  if (misfits.length === 0) return undefined;
  const ties = misfits.filter(({ inference }) => !inference);
  const laws = uniqueItems(
    misfits.flatMap((misfit) => (misfit.inference ? [CONDITIONS[misfit.inference]?.(misfit)] : [])),
  );
  if (laws.includes(undefined)) return undefined;
  const cases = uniqueItems(ties.map(caseOf));
  const knowsEveryCase = !cases.includes(undefined) && sum(misfits.map(({ rows }) => rows)) === finding.rows;
  // A note is about a tendency, which as a rule for every row would fail many more.
  const mayQuery = laws.length === 0 && finding.standing !== "note";
  if (ties.length > 0 && !knowsEveryCase) return mayQuery ? oddValueQuery(ties) : undefined;
  const conditions = ties.length > 0 ? [...laws, ["CASE", ...cases, "END"].join("\n")] : laws;
  return { type: "satisfiesExpression", expression: conditions.join("\nAND ") };
}

function misfitsOf(finding: Finding, report: Report): Misfit[] {
  const { evidence, columns } = finding;
  const columnNamed = (name: string) => report.columns.find((column) => column.name === name);
  const target = columnNamed(columns[0]);
  if (!target || evidence?.kind !== "breaks") return [];
  const misfits = evidence.breaks.map((found) => {
    const given = found.premises.flatMap(({ column }) => columnNamed(column) ?? []);
    return { ...found, target, given, finding, report };
  });
  return misfits.every(({ given }) => given.length > 0) ? misfits : [];
}

const named = ({ name }: ColumnSummary) => sqlName(name);

/** A bare date is its whole day, so against one only days count. */
function order({ target, given: [start] }: Misfit): string | undefined {
  if (!isDated(target.type) || !isDated(start.type)) return undefined;
  const compared = (column: ColumnSummary) =>
    column.type === "timestamp" && target.type !== start.type
      ? `CAST(${named(column)} AS DATE)`
      : named(column);
  return `${compared(target)} >= ${compared(start)}`;
}

function bounds({ target, given }: Misfit): string {
  return `${named(target)} BETWEEN ${given.map(named).join(" AND ")}`;
}

/** The part follows a separator. `trim` has one that looks like a number read as it is written. */
function codePart({ target, given: [whole], premises }: Misfit): string | undefined {
  const separator = premises[0].value?.match(/[-_./]/)?.[0];
  return separator && `ends_with(${named(whole)}, '${separator}' || trim(${named(target)}))`;
}

function month(misfit: Misfit): string | undefined {
  const { target, given } = misfit;
  return isNumeric(target.type)
    ? `${named(target)} = month(${named(given[0])})`
    : namedPart(misfit, "month", "monthname");
}

/** An expression knows the names of days and months in English only. */
function namedPart({ target, given: [date] }: Misfit, part: keyof typeof ENGLISH_NAMES, nameOf: string) {
  const names = ENGLISH_NAMES[part].split(" ");
  const isEnglish = target.commonest.every(({ text }) =>
    names.some((name) => name.startsWith(text.toLowerCase())),
  );
  return isEnglish ? `starts_with(lower(${nameOf}(${named(date)})), lower(${named(target)}))` : undefined;
}

/** A sum or a product. The words of a wrong result list its terms, and a wrong term has the result as its first premise. */
function equation(misfit: Misfit): string | undefined {
  const { target, given, expected } = misfit;
  if (expected.includes("(")) {
    const listsAll = expected.endsWith(")") && expected.split(/ [+×] /).length === given.length;
    return listsAll ? equality(misfit, target, given, expected.includes("×")) : undefined;
  }
  const [result, ...rest] = misfit.premises.map(({ value }) => numberIn(value, misfit.report));
  const term = readNumber(expected);
  const slack = halfUnitOf(target, misfit) + WORDED_PRECISION * Math.abs(term);
  const gives = (value: number) => Math.abs(value - term) <= 2 * slack;
  const isSum = gives(result - sum(rest));
  if (given.length >= KEPT_PREMISES || !(isSum || gives(result / rest[0]))) return undefined;
  const terms = misfit.report.columns.filter((column) => column === target || given.indexOf(column) > 0);
  return equality(misfit, given[0], terms, !isSum);
}

/** It allows for the rounding of each decimal, as the finding does. */
function equality(misfit: Misfit, result: ColumnSummary, terms: ColumnSummary[], isProduct: boolean): string {
  const calculated = terms.map(named).join(isProduct ? " * " : " + ");
  const rounded = terms.filter(({ type }) => type === "decimal");
  if (rounded.length === 0 && result.type !== "decimal") return `${named(result)} = ${calculated}`;
  const total = (columns: ColumnSummary[]) =>
    columns.reduce((all, column) => all.plus(halfUnitOf(column, misfit)), Big(0)).toFixed();
  const ofFactor = (factor: ColumnSummary) =>
    `${total([factor])} * abs(${named(terms[1 - terms.indexOf(factor)])})`;
  const slack = isProduct
    ? [total([result]), ...rounded.map(ofFactor)].join(" + ")
    : total([result, ...rounded]);
  return `abs(${named(result)} - (${calculated})) <= ${slack}`;
}

/** Half a unit of a column's last decimal, going by the values that the run kept. */
function halfUnitOf(column: ColumnSummary, { finding: { examples }, report }: Misfit): number {
  const at = examples.columns.findIndex(({ name }) => name === column.name);
  const texts = [...column.commonest.map(({ text }) => text), ...examples.rows.map(({ cells }) => cells[at])];
  const fraction = report.source.read.decimal === "," ? /,(\d+)/ : /\.(\d+)/;
  const decimals = texts.map((text) => text?.match(fraction)?.[1].length ?? 0);
  return Number(`5e-${1 + (column.type === "decimal" ? Math.max(0, ...decimals) : 0)}`);
}

const numberIn = (text: string | null, { source }: Report) => readNumber(text ?? "", source.read.decimal);

/** What goes with the values of one break. A blank is to fail it too, where blanks are what was found. */
function caseOf({ target, given, premises, expected, actual, report }: Misfit): string | undefined {
  const equals = (column: ColumnSummary, text: string | null, sign = "=") => {
    if (text === null) return `${named(column)} IS NULL`;
    const value = text.endsWith("…") ? undefined : asRead(text, column, report);
    return value === undefined ? undefined : `${named(column)} ${sign} '${value.replaceAll("'", "''")}'`;
  };
  const conditions = given.map((column, at) => equals(column, premises[at].value));
  const demand = equals(target, expected, actual?.trim() ? "=" : "IS NOT DISTINCT FROM");
  return demand && conditions.every(Boolean)
    ? `  WHEN ${conditions.join(" AND ")} THEN ${demand}`
    : undefined;
}

/** An expression sees dates and numbers as values, and not as the file spells them. Undefined if that is in doubt. */
function asRead(text: string, { type }: ColumnSummary, { source }: Report): string | undefined {
  if (isNumeric(type)) return /^-?\d+(?:\.\d\d?)?$/.test(text) ? text : undefined;
  if (!isDated(type)) return text;
  const timestamp = readTimestamp(text, source.read.dateOrder);
  if (Number.isNaN(timestamp)) return undefined;
  return type === "date" ? isoDate(timestamp) : isoTimestamp(timestamp);
}

/** For a dependency whose cases cannot be listed: no value may be the odd one among rows with the same premises. */
function oddValueQuery(ties: readonly Misfit[]) {
  const target = named(ties[0].target);
  const tests = ties.map(({ given, actual }) => {
    const names = given.map(named);
    const over = `OVER (PARTITION BY ${names.join(", ")})`;
    const differs = actual?.trim() ? `<> mode(${target}) ${over}` : "IS NULL";
    const isOdd = `count(${target}) ${over} >= ${MIN_AGREEING}\n  AND ${target} ${differs}`;
    return [...names.map((name) => `${name} IS NOT NULL`), isOdd].join(" AND ");
  });
  return {
    type: "query",
    sql: `SELECT ${ROW_NUMBER} FROM ${MAIN_TABLE}\nQUALIFY ${uniqueItems(tests).join("\nOR ")}`,
  };
}
