import { UserError } from "../basics/errors.ts";
import { quote } from "../basics/wording.ts";
import { joined, Sql, sql } from "../engine/sql.ts";
import type { ColumnType } from "../parse/types.ts";
import { sqlNameOf } from "./frame.ts";
import { clockValue, notAvailable, requireAvailable, requireCollation } from "./functions.ts";
import { byLetters, COUNTS_BYTES } from "./letters.ts";
import type { Operand } from "./operand.ts";
import type { Part } from "./part.ts";
import { exactArgument, ROUNDED, roundedSql, withExactQuotients } from "./quotients.ts";
import { CLOSING, keywordOf } from "./tokens.ts";
import { type Usage, usageAt, usageInCall } from "./usage.ts";

/** SQL over some operands. */
export class Formula {
  readonly operands: Operand[] = [];
  sql = sql``;

  static of(write: (nameOf: (operand: Operand) => Sql) => Sql): Formula {
    const formula = new Formula();
    formula.sql = write((operand) => formula.nameOf(operand));
    return formula;
  }

  nameOf(operand: Operand): Sql {
    if (!this.operands.includes(operand)) this.operands.push(operand);
    return sqlNameOf(operand);
  }
}

/** What an expression's names stand for. */
export interface Binder {
  column(name: string, use?: Usage): Sql;
  /** The type that a column has where it is ordered or reckoned with. */
  quantityTypeOf(name: string): ColumnType;
  /** The result of a function that runs outside DuckDB, if that is what the name is. */
  call(name: string, args: readonly Part[][]): Promise<Sql> | undefined;
  /** Milliseconds since 1970. */
  now: number;
}

/** These look beyond the row, differ from run to run, or make rows and lists without end. */
const BEYOND_THE_ROW = /^(?:\w*uuid(?:v\d)?|\w+_resize|generate_\w+|random|unnest|unlist|columns|range)$/;
/** Where the pattern after RLIKE ends. */
const AFTER_PATTERN = /^(?:and|or|then|else|end|when|is|as|,|=|==|<>|!=)$/i;

/** The word's own letters, which the tokenizer has vouched for. */
const verbatim = (text: string) => new Sql([text]);

export async function write(given: readonly Part[], binder: Binder): Promise<Sql> {
  const parts = withExactQuotients(given);
  const written: Sql[] = [];
  const isWord = (at: number, pattern: RegExp) => pattern.test(keywordOf(parts[at]));
  for (let at = 0; at < parts.length; at++) {
    if (isWord(at - 1, /^collate$/i)) requireCollation(parts[at].text);
    if (isWord(at, /^(?:rlike|regexp)$/i)) {
      const isNegated = isWord(at - 1, /^not$/i);
      if (isNegated) written.pop();
      const start = at + 1;
      while (at + 1 < parts.length && !isWord(at + 1, AFTER_PATTERN)) at++;
      written.push(matchAnywhere(await write(parts.slice(start, at + 1), binder), isNegated));
    } else if (parts[at].kind === "column")
      written.push(binder.column(parts[at].text, usageAt(parts, at, binder.quantityTypeOf)));
    else written.push(await writePart(parts[at], binder));
  }
  return joined(written, sql` `);
}

/** Follows the value to match. DuckDB's own operator wants the whole of it to match, and takes only text. */
export const matchAnywhere = (pattern: Sql, isNegated: boolean): Sql =>
  sql`::VARCHAR ${isNegated ? sql`!~` : sql`~`} ('(?s:.*)(?:' || (${pattern}) || ')(?s:.*)')`;

async function writePart(part: Part, binder: Binder): Promise<Sql> {
  if (part.kind === "word" && /^json$/i.test(part.text)) throw notAvailable(part.text);
  if (part.kind === "string") return sql`${part.text}`;
  if (part.kind === "call")
    return binder.call(part.text, part.args) ?? writeCall(part.text, part.args, binder);
  if (part.kind !== "group") return verbatim(part.text);
  return sql`${verbatim(part.text)}${await write(part.parts, binder)}${verbatim(CLOSING[part.text])}`;
}

async function writeCall(name: string, args: readonly Part[][], binder: Binder): Promise<Sql> {
  const key = name.toLowerCase();
  const clock = clockValue(key, binder.now);
  if (clock) return clock;
  requireAvailable(name);
  if (BEYOND_THE_ROW.test(key))
    throw new UserError(`${quote(name)} is not allowed: an expression may use only the row's own values.`);
  const written = key === "age" && args.length === 1 ? [sql`${clockValue("today", binder.now) ?? null}`] : [];
  for (const [at, arg] of args.entries()) {
    if (at > 0) written.push(await write(arg, binder));
    else if (arg.length === 1 && arg[0].kind === "column")
      written.push(binder.column(arg[0].text, usageInCall(key)));
    else written.push(await write(exactArgument(key, arg), binder));
  }
  if (COUNTS_BYTES.test(key) && written.length >= 2) return byLetters(verbatim(name), written);
  return name === ROUNDED ? roundedSql(written[0]) : sql`${verbatim(name)}(${written})`;
}
