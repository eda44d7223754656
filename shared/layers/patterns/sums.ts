import { indices } from "../../basics/indices.ts";
import { groupBy, maxBy, sum } from "../../basics/lists.ts";
import { formatNumber } from "../../basics/wording.ts";
import { quantityForm } from "../../parse/number.ts";
import { isNumeric } from "../../parse/types.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import type { Context } from "../layer.ts";
import { isCareless } from "../values/near-misses.ts";
import type { Inconsistency } from "./blame.ts";
import { neighbours, sampleOf, type Variable, variableOf } from "./variable.ts";

// Finds sums and products that hold between nearby columns, on a sample, and then the rows that break them.

const MIN_TELLING_ROWS = 8;
/** Any three neighbours are tried as terms only among so many columns. */
const MAX_FOR_TRIPLES = 30;
const MAX_TERMS = 24;
const MAX_DECIMALS = 6;
/** If a larger share of the rows break an equation, it probably lacks a term. */
const MAX_BROKEN = 0.15;
const [FEW_BROKEN, ONE_SIDED] = [0.01, 0.95];
const TELLING_PER_MISS = 3;
/**
 * In units of the result's rounding. A smaller result can fit by chance, and a term this close to the result
 * makes the other terms irrelevant.
 */
const COARSE_RESULT = 20;
const NEARLY_THE_RESULT = 4;
/** An amount of so many times a result's rounding does not close the gap in a sum by chance. */
const TELLING_TERM = 200;

interface Amount extends Variable {
  /** Half a unit of its last decimal. */
  rounding: number;
}

interface Equation {
  result: Amount;
  terms: Amount[];
  operator: "+" | "×";
}

/** The rows that break a sum or a product which holds between columns nearly everywhere else. */
export function brokenSums({ table, claims }: Context): Inconsistency[] {
  const amounts = table.columns
    .filter(
      ({ role, majorityType, distinct }) => isNumeric(majorityType) && role !== "identifier" && distinct > 2,
    )
    .map((column) => ({ ...variableOf(column, claims), rounding: roundingOf(column) }));
  return brokenEquations(amounts, table.rows, isCareless(table));
}

function roundingOf({ outlines, majorityType, decimal = "." }: ColumnProfile): number {
  const forms =
    majorityType === "decimal" ? outlines.texts.all().map((outline) => quantityForm(outline, decimal)) : [];
  const decimals = forms.reduce((most, form) => Math.max(most, form?.decimals ?? 0), 0);
  return 0.5 / 10 ** Math.min(MAX_DECIMALS, decimals);
}

function equationsAmong(amounts: readonly Amount[], sample: Int32Array): Equation[] {
  const found: Equation[] = [];
  for (const [at, result] of amounts.entries()) {
    const consider = (terms: Amount[], operator: Equation["operator"]) => {
      if (holdsOn({ result, terms, operator }, sample)) found.push({ result, terms, operator });
    };
    const others = neighbours(amounts, at);
    for (const [first, one] of others.entries()) {
      for (const other of others.slice(first + 1)) {
        consider([one, other], "+");
        consider([one, other], "×");
        const thirds = amounts.length > MAX_FOR_TRIPLES ? [] : others.slice(others.indexOf(other) + 1);
        for (const third of thirds) consider([one, other, third], "+");
      }
    }
    for (let terms = amounts.length > MAX_FOR_TRIPLES ? 3 : 4; terms <= MAX_TERMS; terms++) {
      if (at - terms >= 0) consider(amounts.slice(at - terms, at), "+");
      if (at + terms < amounts.length) consider(amounts.slice(at + 1, at + 1 + terms), "+");
    }
  }
  return found;
}

function evaluate({ terms, operator }: Equation, row: number): number {
  let value = operator === "+" ? 0 : 1;
  for (const term of terms) value = operator === "+" ? value + term.at(row) : value * term.at(row);
  return value;
}

/** How far a row is from the equation, beyond what rounding explains. NaN if a cell is missing. */
function missOf(equation: Equation, row: number): number {
  const { result, terms, operator } = equation;
  const value = evaluate(equation, row);
  let slack = result.rounding * 1.001 + Math.abs(value) * 1e-9;
  for (const term of terms) {
    if (term.column.majorityType === "decimal")
      slack += operator === "+" ? term.rounding : term.rounding * Math.abs(value / term.at(row) || 0);
  }
  return Math.abs(result.at(row) - value) - slack;
}

/**
 * Tests an equation on a sample. Rows where a term makes no difference, such as by adding 0, fit any equation
 * and are not counted.
 */
function holdsOn(equation: Equation, sample: Int32Array): boolean {
  let [misses, telling] = [0, 0];
  for (let at = 0; at < sample.length; at++) {
    const row = sample[at];
    const miss = missOf(equation, row);
    const allowedMisses = 2 + (telling > 0 ? 2 * MAX_BROKEN * at : 0);
    if (miss > 0 && ++misses > allowedMisses) return false;
    const result = equation.result.at(row);
    const isCoarse = Math.abs(result) <= COARSE_RESULT * equation.result.rounding;
    const differs = (term: Amount) =>
      Math.abs(term.at(row) - result) > NEARLY_THE_RESULT * equation.result.rounding;
    if (miss <= 0 && !isCoarse && equation.terms.every(differs)) telling++;
  }
  return telling >= Math.max(MIN_TELLING_ROWS, TELLING_PER_MISS * misses);
}

/** Errors fall on both sides. Where many totals are too large, or too small, a term is missing that is mostly 0. */
function lacksTerm(equation: Equation, violations: Int32Array): boolean {
  const over = violations.filter((row) => equation.result.at(row) > evaluate(equation, row)).length;
  const isMany = violations.length > Math.max(MIN_TELLING_ROWS, FEW_BROKEN * equation.result.column.valid);
  return isMany && Math.max(over, violations.length - over) >= ONE_SIDED * violations.length;
}

/** Whether another column makes up the difference in a row, and is too large to do so by chance. */
function isCompleted(equation: Equation, amounts: readonly Amount[], row: number): boolean {
  const { operator, result, terms } = equation;
  const completes = (amount: Amount) =>
    amount !== result &&
    !terms.includes(amount) &&
    Math.abs(amount.at(row)) > TELLING_TERM * result.rounding &&
    missOf({ ...equation, terms: [...terms, amount] }, row) <= 0;
  return operator === "+" && amounts.some(completes);
}

/** A column of mostly zeros fits into any sum. It is no term if the sum fails wherever it has a value. */
function hasFalseTerm(equation: Equation, violations: Int32Array, rows: number): boolean {
  const { operator, terms } = equation;
  const hasZeros = (at: Amount["at"]) => !sampleOf(rows).every((row) => Math.abs(at(row)) > 0);
  const isFalse = ({ at }: Amount) => {
    const failing = violations.filter((row) => at(row) !== 0).length;
    const holding = () => indices(rows, (row) => at(row) !== 0 && missOf(equation, row) <= 0).length;
    return failing > 1 && hasZeros(at) && holding() < failing;
  };
  return operator === "+" && terms.some(isFalse);
}

/** The cell to blame is one that is in every broken equation of its row and in none that holds; the total, if in doubt. */
function brokenEquations(amounts: readonly Amount[], rows: number, isDirty: boolean): Inconsistency[] {
  const equations = equationsAmong(amounts, sampleOf(rows)).flatMap((equation) => {
    const misses = indices(rows, (row) => missOf(equation, row) > 0);
    const holds =
      misses.length <= MAX_BROKEN * equation.result.column.valid &&
      !lacksTerm(equation, misses) &&
      !hasFalseTerm(equation, misses, rows);
    if (!holds) return [];
    const violations = misses.filter((row) => !isCompleted(equation, amounts, row));
    return { ...equation, violations, variables: [equation.result, ...equation.terms] };
  });
  // Where a column mostly equals another, as a first budget does the final one, its equation holds only by that.
  const isBorrowed = (equation: (typeof equations)[number]) =>
    equations.some(
      (other) =>
        other.violations.length < equation.violations.length / 2 &&
        other.variables.length === equation.variables.length &&
        other.variables.filter((variable) => !equation.variables.includes(variable)).length === 1,
    );
  const violations = equations
    .filter((equation) => !isBorrowed(equation))
    .flatMap((equation) => Array.from(equation.violations, (row) => ({ equation, row })));
  return [...groupBy(violations, ({ row }) => row)].map(([row, inRow]) => {
    const suspicion = (variable: Amount) =>
      sum(
        equations
          .filter(({ variables }) => variables.includes(variable))
          .map((involved) => Math.sign(missOf(involved, row)) || 0),
      );
    const culprit =
      maxBy(
        inRow.flatMap(({ equation }) => equation.variables),
        suspicion,
      ) ?? inRow[0].equation.result;
    const { equation } =
      inRow.find((violation) => violation.equation.variables.includes(culprit)) ?? inRow[0];
    const others = equation.variables.filter((variable) => variable !== culprit);
    const isClear = others.every((other) => suspicion(other) < suspicion(culprit));
    const isInDoubt =
      equation.violations.length > Math.max(MIN_TELLING_ROWS, 3 * FEW_BROKEN * rows) && !isDirty;
    const decimals = Math.round(-Math.log10(2 * culprit.rounding));
    const written = solve(equation, culprit, row).toFixed(decimals);
    const value = Number(written);
    const how =
      culprit === equation.result
        ? ` (${others.map((term) => formatNumber(term.at(row))).join(` ${equation.operator} `)})`
        : "";
    return {
      row,
      column: culprit.column,
      given: others.map(({ column }) => column),
      expected: Number.isFinite(value) ? formatNumber(value) + how : "another value",
      // With one equation, any of its cells could be the wrong one.
      suggestion:
        Number.isFinite(value) && isClear && !isInDoubt
          ? written.replace(".", culprit.column.decimal ?? ".")
          : undefined,
      inference: Number.isFinite(value) ? "equation" : "unknown",
      standing: isInDoubt ? "note" : undefined,
      support: equation.result.column.valid - equation.violations.length,
    };
  });
}

function solve(equation: Equation, unknown: Amount, row: number): number {
  if (unknown === equation.result) return evaluate(equation, row);
  const rest = evaluate({ ...equation, terms: equation.terms.filter((term) => term !== unknown) }, row);
  return equation.operator === "+" ? equation.result.at(row) - rest : equation.result.at(row) / rest;
}
