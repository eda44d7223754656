import { typeOf } from "../rules/catalogue/index.ts";
import { hasSql } from "../rules/definition.ts";

/** One word of a POSIX shell, whatever it holds. */
const word = (text: string) => (/^[\w./:@=+,-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

/** The command that runs a plan on Spark, or that prints its SQL, for a user to copy. */
export function sparkCommand(source: string, planFile: string, { printSql = false } = {}): string {
  const options = ["--engine spark", word(`--plan=${planFile}`), ...(printSql ? ["--print-sql"] : [])];
  return ["assay check", ...options, ...(source.startsWith("-") ? ["--"] : []), word(source)].join(" ");
}

/** The rules whose type never runs on Spark. Others may still be in error there, for an expression or a pattern. */
export const rulesWithoutSql = <Typed extends { type: string }>(rules: readonly Typed[]): Typed[] =>
  rules.filter((rule) => !hasSql(typeOf(rule)));
