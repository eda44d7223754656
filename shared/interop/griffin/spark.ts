import { UserError } from "../../basics/errors.ts";
import { quote } from "../../basics/wording.ts";
import { identifier, joined, Sql, sql } from "../../engine/sql.ts";
import { matchAnywhere } from "../../expression/compile.ts";
import {
  BACKTICKS,
  keywordOf,
  type Quoting,
  splitAtCommas,
  type Token,
  tokenize,
} from "../../expression/tokens.ts";
import { isoTimestamp } from "../../parse/calendar.ts";
import { findColumn } from "../../table/lookup.ts";
import { KEYWORDS, requireKnownTables, withNullOrder } from "./clauses.ts";
import { FUNCTIONS } from "./functions.ts";
import { cast } from "./types.ts";

/** What the names in Spark's SQL can stand for. */
export interface Catalogue {
  tables: readonly string[];
  /** With DuckDB's types. */
  columns: readonly { name: string; type: string }[];
  /** Milliseconds since 1970. Left out, calls of the clock stay in the SQL. */
  now?: number;
}

const ESCAPES: Partial<Record<string, string>> = {
  n: "\n",
  r: "\r",
  t: "\t",
  b: "\b",
  0: "\0",
  "%": "\\%",
  _: "\\_",
};
const unescaped = (inner: string) =>
  inner.replace(/\\(u[\da-fA-F]{4}|.)/gs, (_, code) =>
    code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code),
  );

const SPARK_QUOTING: Quoting = [
  { kind: "string", pattern: /[rR](?:'([^']*)')/y, unquote: (inner) => inner },
  { kind: "string", pattern: /'((?:[^'\\]|\\.)*)'/sy, unquote: unescaped },
  { kind: "string", pattern: /"((?:[^"\\]|\\.)*)"/sy, unquote: unescaped },
  BACKTICKS,
];

const OPERATORS: Partial<Record<string, string>> = {
  "<=>": "IS NOT DISTINCT FROM",
  "==": "=",
  "!": "NOT",
  div: "//",
};
const SYMBOLS = /^(?:<=>|<>|[<>!=]=|\|\||[-+*/%<>=,.&|!])$/;
const ARITHMETIC = /^(?:[-+*/%]|div)$/;
const COMPARISON = /^(?:<=>|<>|[<>!=]?=|[<>]|between|in)$/;
/** A cast writes its value several times, so casts within casts grow fast. */
const MAX_PARTS = 100_000;

/** A value with all that binds tightly to it, or else a keyword or symbol. */
interface Term {
  sql: Sql;
  keyword?: string;
  holds?: "text" | "number";
}

/** Spark's SQL, a query or an expression, as DuckDB must be told it to mean the same. */
export function fromSpark(source: string, catalogue: Catalogue): Sql {
  const tokens = tokenize(source.replace(/;\s*$/, ""), SPARK_QUOTING);
  requireKnownTables(tokens, catalogue.tables);
  return translate(tokens, catalogue);
}

function translate(tokens: readonly Token[], catalogue: Catalogue, wantsNumber = false): Sql {
  const terms = termsOf(withNullOrder(tokens), catalogue);
  const values = terms.map((term, at) =>
    term.holds === "text" && (wantsNumber || isUsedAsNumber(terms, at)) ? cast(term.sql, "double") : term.sql,
  );
  const written: Sql[] = [];
  for (let at = 0; at < terms.length; at++) {
    const { keyword = "" } = terms[at];
    const isLast = at === terms.length - 1;
    const isMatch =
      /^(?:rlike|regexp|i?like)$/.test(keyword) && !isLast && terms[at + 2]?.keyword !== "escape";
    if (isMatch) {
      const isNegated = terms[at - 1]?.keyword === "not";
      const operator = sql`${(isNegated && written.pop()) || sql``} ${values[at]}`;
      const pattern = values[++at];
      const isLike = /^i?like$/.test(keyword);
      written.push(
        isLike ? sql`::VARCHAR ${operator} ${pattern} ESCAPE '\\'` : matchAnywhere(pattern, isNegated),
      );
    } else if (/^(?:[/%]|div)$/.test(keyword) && !isLast) {
      const end = endOfOperand(terms, at + 1);
      written.push(values[at], sql`nullif(${joined(values.slice(at + 1, end), sql` `)}, 0)`);
      at = end - 1;
    } else written.push(values[at]);
  }
  const whole = joined(written, sql` `);
  if (whole.parts.length > MAX_PARTS) throw new UserError("It has too many casts within each other.");
  return whole;
}

/** An operand is one term or a whole CASE, after any signs. */
function endOfOperand(terms: readonly Term[], start: number): number {
  let openCases = 0;
  for (let at = start; at < terms.length; at++) {
    const { keyword = "" } = terms[at];
    openCases += Number(keyword === "case") - Number(keyword === "end");
    if (openCases === 0 && keyword !== "-" && keyword !== "+") return at + 1;
  }
  return terms.length;
}

/** Spark reads text as a number where it meets one. */
function isUsedAsNumber(terms: readonly Term[], at: number): boolean {
  return [-1, 1].some((side) => {
    const near = at + side * (terms[at + side]?.keyword === "not" ? 2 : 1);
    const operator = terms[near]?.keyword ?? "";
    const other = terms[near + side]?.keyword === "-" ? terms[near + 2 * side] : terms[near + side];
    const isStar = operator === "*" && (!other || other.keyword !== undefined);
    return (ARITHMETIC.test(operator) && !isStar) || (COMPARISON.test(operator) && other?.holds === "number");
  });
}

function termsOf(tokens: readonly Token[], catalogue: Catalogue): Term[] {
  const terms: Term[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const [token, next] = [tokens[at], tokens.at(at + 1)];
    const keyword = keywordOf(token);
    if (token.kind === "group" && token.text === "[") {
      const index = translate(token.tokens, catalogue);
      terms.push({
        sql: sql`(${terms.pop()?.sql ?? null})[CASE WHEN (${index}) >= 0 THEN (${index}) + 1 END]`,
      });
    } else if (token.kind === "group") {
      const holds = token.tokens.every(({ kind }) => kind === "number" || kind === "symbol")
        ? "number"
        : undefined;
      terms.push({ sql: sql`(${translate(token.tokens, catalogue)})`, holds });
    } else if (token.kind === "string") terms.push({ sql: sql`${token.text}` });
    else if (token.kind === "number") terms.push({ sql: new Sql([token.text]), holds: "number" });
    else if (token.kind === "symbol" || KEYWORDS.has(keyword)) {
      if (token.kind === "symbol" && !SYMBOLS.test(keyword))
        throw new UserError(`The operator ${quote(keyword)} is not supported.`);
      terms.push({ sql: new Sql([OPERATORS[keyword] ?? token.text]), keyword });
    } else if (token.kind === "word" && next?.kind === "group" && next.text === "(") {
      terms.push(callOf(keyword, next.tokens, catalogue));
      at++;
    } else if (/^current_(?:date|timestamp)$/.test(keyword)) terms.push(callOf(keyword, [], catalogue));
    else {
      const path: Token[] = [token];
      for (; keywordOf(tokens[at + 1]) === "." && at + 2 < tokens.length; at += 2) path.push(tokens[at + 2]);
      terms.push(nameOf(path, catalogue));
    }
  }
  return terms;
}

function nameOf(path: readonly Token[], { columns }: Catalogue): Term {
  // The fields of nested JSON are columns with dotted names.
  const dotted = findColumn(columns, path.map(({ text }) => text).join("."));
  const column = dotted ?? findColumn(columns, path[path.length - 1].text);
  const written = (token: Token) =>
    token.kind === "name" || token.kind === "string" || findColumn(columns, token.text)
      ? identifier(token.text)
      : new Sql([token.text]);
  const types = new Set(columns.filter(({ name }) => name === column?.name).map(({ type }) => type));
  const holds = types.size === 1 ? holdsOf([...types][0]) : undefined;
  return { sql: dotted ? identifier(dotted.name) : joined(path.map(written), sql`.`), holds };
}

const holdsOf = (type: string) =>
  type === "VARCHAR" ? "text" : /INT|DOUBLE|FLOAT|DECIMAL/.test(type) ? "number" : undefined;

const spelt = (tokens: readonly Token[]): string =>
  tokens.map((token) => (token.kind === "group" ? `(${spelt(token.tokens)})` : token.text)).join("");

function callOf(name: string, tokens: readonly Token[], catalogue: Catalogue): Term {
  if (name === "cast" || name === "try_cast") {
    const at = tokens.findLastIndex((token) => keywordOf(token) === "as");
    return { sql: cast(translate(tokens.slice(0, Math.max(0, at)), catalogue), spelt(tokens.slice(at + 1))) };
  }
  if (/^(?:current_date|current_timestamp|now)$/.test(name)) {
    const now = catalogue.now === undefined ? sql`now()` : sql`${isoTimestamp(catalogue.now)}::TIMESTAMP`;
    return { sql: name === "current_date" ? sql`${now}::DATE` : now };
  }
  if (!Object.hasOwn(FUNCTIONS, name)) throw new UserError(`The function ${quote(name)} is not supported.`);
  const [least, most, write] = FUNCTIONS[name];
  const args = splitAtCommas(tokens);
  if (args.length < least || args.length > most)
    throw new UserError(`The function ${quote(name)} is not supported with ${args.length} arguments.`);
  const wantsNumber = /^(?:sum|avg|abs|round|ceil|floor|stddev.*|var.*)$/.test(name);
  return { sql: write(...args.map((arg) => translate(arg, catalogue, wantsNumber))) };
}
