import { messageOf, UserError } from "../basics/errors.ts";
import { quote } from "../basics/wording.ts";
import type { Engine } from "../engine/engine.ts";
import { sql } from "../engine/sql.ts";
import { groupRows, oneOfEach } from "../table/combine.ts";
import type { Formula } from "./compile.ts";
import { frameOf } from "./frame.ts";
import type { Operand } from "./operand.ts";

const NO_ROWS = new Int32Array(0);
/** Most results are TRUE, and need not be sent back. */
const USUAL_RESULT = 1;
const FEW_VALUES = 10_000;

/** Rows that are equal in every operand give the same result, so one of each kind is enough. */
export function casesOf(operands: readonly Operand[], rows: Int32Array) {
  if (operands.length === 1) return oneOfEach(rows, operands[0]);
  // Grouping would save little where one column tells most rows apart.
  const isVaried = operands.some(({ distinct }) => distinct > Math.max(FEW_VALUES, rows.length / 2));
  const grouped = isVaried ? undefined : groupRows(operands, rows);
  const codes = new Int32Array((rows.at(-1) ?? -1) + 1);
  for (let at = 0; at < rows.length; at++) codes[rows[at]] = grouped ? grouped.codes[at] : at;
  return grouped
    ? oneOfEach(rows, { ...grouped, codes })
    : { cases: rows, caseOf: (row: number) => codes[row] };
}

/** A formula's result for each of the rows, as a number: 1 and 0 for true and false, NaN for NULL. */
export async function computeNumbers(engine: Engine, formula: Formula, rows: Int32Array) {
  const { cases, caseOf } = casesOf(formula.operands, rows);
  const { position, result } = await explaining(formula, () =>
    engine.numbers<"position" | "result">(
      sql`
      SELECT * FROM (SELECT position, (${formula.sql})::DOUBLE AS result FROM ${frameOf(formula.operands, cases)})
      WHERE result IS DISTINCT FROM ${USUAL_RESULT}`,
    ),
  );
  const results = new Float64Array(cases.length).fill(USUAL_RESULT);
  for (let at = 0; at < position.length; at++) results[position[at]] = result[at];
  return (row: number): number => results[caseOf(row)];
}

export async function computeTexts(engine: Engine, formula: Formula, rows: Int32Array) {
  const { cases, caseOf } = casesOf(formula.operands, rows);
  const { result } = await explaining(formula, () =>
    engine.texts<"result">(
      sql`SELECT (${formula.sql}) AS result FROM ${frameOf(formula.operands, cases)} ORDER BY position`,
    ),
  );
  return (row: number): string | null => result[caseOf(row)];
}

/** DuckDB's name for the type of a formula over one row. */
export async function resultType(engine: Engine, formula: Formula): Promise<string> {
  const { type } = await explaining(formula, () =>
    engine.texts<"type">(
      sql`SELECT typeof(any_value((${formula.sql}))) AS type FROM ${frameOf(formula.operands, NO_ROWS)}`,
    ),
  );
  return type[0] ?? "";
}

/** A formula over all of the rows at once, such as a sum. */
export async function computeAggregate(engine: Engine, formula: Formula, rows: Int32Array) {
  const { value, type } = await explaining(formula, () =>
    engine.texts<"value" | "type">(sql`
      SELECT value, typeof(value) AS type
      FROM (SELECT (${formula.sql}) AS value, count(*) FROM ${frameOf(formula.operands, rows)})`),
  );
  return { value: value[0], type: type[0] ?? "" };
}

const PLAINER_WORDS: [duckdb: RegExp, plain: string][] = [
  [/invalid perl operator: \(\?[=!<]/, "Patterns cannot use look-around (look-ahead or look-behind)."],
  [/invalid escape sequence: \\[1-9k]/, "Patterns cannot use back-references such as \\1."],
  [
    /aggregate function calls cannot be nested/,
    "It looks at one row, so it cannot use sum, count and the like.",
  ],
  [/must appear in the GROUP BY/, "It must give one figure for the whole table, such as sum(total)."],
];

/** Puts DuckDB's complaint in the user's terms: their column names, and none of the SQL around their expression. */
async function explaining<Result>({ operands }: Formula, ask: () => Promise<Result>): Promise<Result> {
  try {
    return await ask();
  } catch (error) {
    if (error instanceof UserError) throw error;
    const message = messageOf(error);
    throw new UserError(
      PLAINER_WORDS.find(([pattern]) => pattern.test(message))?.[1] ??
        plainComplaint(message).replace(/"?‹(\d+)›"?/g, (_, at) => quote(operands[at]?.name ?? "")),
    );
  }
}

export function plainComplaint(message: string): string {
  const [complaint] = message
    .replace(/^[\w ]+ Error: /, "")
    .split(/\s*(?:LINE \d+:|Candidate |You might need)/);
  return complaint
    .trim()
    .replace(/\s+/g, " ")
    .replace(/(?<![.?!])$/, ".");
}
