import { UserError } from "../basics/errors.ts";
import { quote, shorten } from "../basics/wording.ts";
import { isNumeric } from "../parse/types.ts";
import { plainValue } from "../profile/display.ts";
import { NULL } from "../table/string-dictionary.ts";
import type { BuiltIn } from "./built-ins.ts";
import { casesOf } from "./compute.ts";
import { asOperand, type Operand, operandFrom } from "./operand.ts";
import { isUnparsed } from "./parsed-column.ts";
import type { Outcome } from "./sandbox.ts";
import type { ScriptHost, UserFunction } from "./scripts.ts";

const LONGEST_COMPLAINT = 300;

/**
 * Calls the user's function once for each distinct set of arguments, and never with a null.
 * `failures` holds a message for each row on which it threw, if there are any.
 */
export async function callOnRows(
  called: UserFunction | BuiltIn,
  args: readonly Operand[],
  rows: Int32Array,
  host: ScriptHost,
): Promise<{ results: Operand; failures?: Operand }> {
  const { cases, caseOf } = casesOf(args, rows);
  const hasValues = (row: number) =>
    args.every((arg) => arg.codes[row] !== NULL && !isUnparsed(arg, arg.codes[row]));
  const lists = Array.from(cases.filter(hasValues), (row) =>
    args.map((arg) => argumentAt(arg, arg.codes[row])),
  );
  const answers = (await outcomesOf(called, lists, host)).values();
  const outcomes = Array.from(cases, (row) => (hasValues(row) ? answers.next().value : undefined));

  const { name, returns } = called;
  const byRow = (operand: Operand) => {
    const codes = new Int32Array((rows.at(-1) ?? -1) + 1);
    for (const row of rows) codes[row] = operand.codes[caseOf(row)];
    return asOperand({ ...operand, codes });
  };
  const results = operandFrom(
    outcomes.map((outcome) => (outcome ? textOf(outcome, called) : null)),
    { name, type: returns },
  );
  if (results.unparsed > 0) throw new UserError(`${quote(name)} returned a value that is no ${returns}.`);
  const thrown = outcomes.map((outcome) =>
    outcome?.[0] === "thrown"
      ? `${quote(name)} threw: ${shorten(String(outcome[1]), LONGEST_COMPLAINT)}`
      : null,
  );
  const failures = thrown.some(Boolean) ? byRow(operandFrom(thrown, { name, type: "text" })) : undefined;
  return { results: byRow(results), failures };
}

async function outcomesOf(
  called: UserFunction | BuiltIn,
  lists: unknown[][],
  host: ScriptHost,
): Promise<Outcome[]> {
  if ("code" in called) return (await import("./sandbox.ts")).callEach(called, lists, host);
  const call = called.prepare();
  return lists.map((args) => call(...args.map(String))).map((result) => [typeof result, String(result)]);
}

function argumentAt({ type, texts, values }: Operand, code: number): string | number | boolean {
  if (type === "text") return texts.at(code);
  if (type === "boolean") return values[code] === 1;
  return isNumeric(type) ? values[code] : plainValue({ majorityType: type, hasZone: false }, values[code]);
}

function textOf([kind, value]: Outcome, { name, returns }: Omit<UserFunction, "code">): string | null {
  if (kind === "thrown" || kind === "null") return null;
  const expected = isNumeric(returns) ? "number" : returns === "boolean" ? "boolean" : "string";
  if (kind === expected || (kind === "number" && returns === "text")) return String(value);
  throw new UserError(
    `${quote(name)} must return ${returns}, but returned ${kind === "string" ? "text" : kind}.`,
  );
}
