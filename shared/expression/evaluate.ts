import { UserError } from "../basics/errors.ts";
import { count, quote } from "../basics/wording.ts";
import type { Engine } from "../engine/engine.ts";
import { type Sql, sql } from "../engine/sql.ts";
import type { ColumnType } from "../parse/types.ts";
import { type BuiltIn, findBuiltIn } from "./built-ins.ts";
import { callOnRows } from "./calls.ts";
import { type Binder, Formula, write } from "./compile.ts";
import { computeAggregates, computeNumbers, computeTexts, resultType } from "./compute.ts";
import { type Operand, operandFrom } from "./operand.ts";
import type { Part } from "./part.ts";
import { findFunction, type Script, type ScriptHost, type UserFunction } from "./scripts.ts";
import type { SharedScan, Truths } from "./shared-scan.ts";
import { parseExpression } from "./syntax.ts";

/** What an expression can see. */
export interface Scope extends ScriptHost {
  /** The column of that name, as its own type or the one asked for. Throws if there is none. */
  operand(name: string, type?: ColumnType): Operand;
  /** The type that a column has where it is ordered or reckoned with. */
  quantityTypeOf(name: string): ColumnType;
  scripts: readonly Script[];
  /** Milliseconds since 1970. */
  now: number;
  engine: Engine;
  scan: SharedScan;
}

export const SQL_NUMBER = /^(?:U?(?:TINY|SMALL|BIG|HUGE)INT|U?INTEGER|DECIMAL|DOUBLE|FLOAT)(?:\(.*\))?$/;

export const evaluateTruth = (source: string, scope: Scope, rows: Int32Array): Promise<Truths> =>
  naming(source, async () => {
    const formula = await compile(parseExpression(source), scope, rows);
    await requireType(formula, scope, /^BOOLEAN$/, "true or false, as a comparison does");
    return scope.scan.truths(formula, rows);
  });

export const evaluateNumber = (source: string, scope: Scope, rows: Int32Array) =>
  naming(source, async () => {
    const formula = await compile(parseExpression(source), scope, rows);
    await requireType(formula, scope, SQL_NUMBER, "a number");
    return computeNumbers(scope.engine, formula, rows);
  });

export const evaluateValue = (source: string, scope: Scope, rows: Int32Array) =>
  naming(source, () => evaluateText(parseExpression(source), scope, rows));

export const evaluateAggregates = (source: string, scope: Scope, rows: Int32Array, groups?: Int32Array) =>
  naming(source, async () =>
    computeAggregates(scope.engine, await compile(parseExpression(source), scope, rows), rows, groups),
  );

export const evaluateText = async (parts: readonly Part[], scope: Scope, rows: Int32Array) =>
  computeTexts(scope.engine, await compile(parts, scope, rows), rows);

async function requireType(formula: Formula, { engine }: Scope, wanted: RegExp, inWords: string) {
  const type = await resultType(engine, formula);
  if (!wanted.test(type) && type !== '"NULL"') throw new UserError(`It must give ${inWords}.`);
}

async function naming<Result>(source: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof UserError ? new UserError(`In ${quote(source)}: ${error.message}`) : error;
  }
}

async function compile(parts: readonly Part[], scope: Scope, rows: Int32Array): Promise<Formula> {
  const formula = new Formula();
  const binder: Binder = {
    now: scope.now,
    quantityTypeOf: scope.quantityTypeOf,
    column(name, use) {
      const operand = scope.operand(name, use === "quantity" ? scope.quantityTypeOf(name) : use);
      // A column without values is text only for want of a better type.
      return operand.type === "text" && operand.distinct === 0 ? sql`NULL` : formula.nameOf(operand);
    },
    call(name, args) {
      const called = findFunction(scope.scripts, name) ?? findBuiltIn(name);
      return called && resultOf(called, args);
    },
  };

  // DuckDB-WASM cannot take text from a function of its host, so the results are made first and joined in.
  async function resultOf(called: UserFunction | BuiltIn, args: readonly Part[][]): Promise<Sql> {
    requireArguments(called, args.length);
    const operands: Operand[] = [];
    for (const [at, arg] of args.entries())
      operands.push(await argumentOf(arg, called.parameters[at], scope, rows));
    const { results, failures } = await callOnRows(called, operands, rows, scope);
    if (!failures) return formula.nameOf(results);
    // What it threw counts only in the rows where the expression comes to use the result.
    const failure = formula.nameOf(failures);
    return sql`(CASE WHEN ${failure} IS NULL THEN ${formula.nameOf(results)} ELSE error(${failure}) END)`;
  }

  formula.sql = await write(parts, binder);
  return formula;
}

export function requireArguments({ name, parameters }: Omit<UserFunction, "code">, given: number): void {
  if (given !== parameters.length)
    throw new UserError(
      `${quote(name)} takes ${count(parameters.length, "argument")}, but is given ${given}.`,
    );
}

async function argumentOf(
  parts: readonly Part[],
  parameter: { name: string; type: ColumnType },
  scope: Scope,
  rows: Int32Array,
): Promise<Operand> {
  if (parts.length === 1 && parts[0].kind === "column") return scope.operand(parts[0].text, parameter.type);
  const textAt = await evaluateText(parts, scope, rows);
  const texts = new Array<string | null>((rows.at(-1) ?? -1) + 1).fill(null);
  // A division gives a double, which is whole all the same when it is written `2.0`.
  const whole = (text: string | null) => text?.replace(/\.0+$/, "") ?? null;
  for (const row of rows) texts[row] = parameter.type === "integer" ? whole(textAt(row)) : textAt(row);
  const operand = operandFrom(texts, parameter);
  if (operand.unparsed > 0)
    throw new UserError(`The argument ${quote(parameter.name)} must be of type ${parameter.type}.`);
  return operand;
}
