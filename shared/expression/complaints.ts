import { messageOf, UserError } from "../basics/errors.ts";
import { Cancelled } from "../basics/progress.ts";
import { quote } from "../basics/wording.ts";
import type { Formula } from "./compile.ts";

const PLAINER_WORDS: [duckdb: RegExp, plain: string][] = [
  [/invalid perl operator: \(\?[=!<]/, "Patterns cannot use look-around (look-ahead or look-behind)."],
  [/invalid escape sequence: \\[1-9k]/, "Patterns cannot use back-references such as \\1."],
  [
    /aggregate function calls cannot be nested/,
    "It looks at one row, so it cannot use sum, count and the like.",
  ],
  // The bracket is that of the SQL around the expression: one that the user left unpaired is refused earlier.
  [/syntax error at or near "\)"/, "It has a syntax error: a value or a column is still missing."],
  [/must appear in the GROUP BY/, "It must give one figure for the whole table, such as sum(total)."],
];

/** Puts DuckDB's complaint in the user's terms: their column names, and none of the SQL around their expression. */
export async function explaining<Result>(
  { operands }: Pick<Formula, "operands">,
  ask: () => Promise<Result>,
): Promise<Result> {
  try {
    return await ask();
  } catch (error) {
    if (error instanceof UserError || error instanceof Cancelled) throw error;
    const message = messageOf(error);
    throw new UserError(
      PLAINER_WORDS.find(([pattern]) => pattern.test(message))?.[1] ??
        plainComplaint(message).replace(/"?‹(\d+)›"?/g, (_, id) =>
          quote(operands.find(({ relation }) => relation.id === Number(id))?.name ?? ""),
        ),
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
