import { UserError } from "../basics/errors.ts";
import { escapeRegExp } from "../basics/pattern.ts";
import { quote } from "../basics/wording.ts";
import type { Part } from "../expression/part.ts";
import { withExactQuotients } from "../expression/quotients.ts";
import { parseExpression } from "../expression/syntax.ts";
import { keywordOf } from "../expression/tokens.ts";
import { type Usage, usageAt, usageInCall } from "../expression/usage.ts";
import { callOf, constantOf, matching } from "./functions.ts";
import type { SparkScope } from "./scope.ts";
import { fits, literal, noSql } from "./sql.ts";
import { alike, arithmetic, columnTerm, dated, isNumber, sqlOf, type Term, truth } from "./terms.ts";

// A recursive descent over an expression's parts, with DuckDB's precedence. It knows only what means the same on
// Spark, and refuses the rest.

export function translate(source: string, scope: SparkScope, wanted: "boolean" | "number"): Term {
  try {
    const term = whole(parseExpression(source), scope);
    if (wanted === "number" ? isNumber(term) : term.kind === "boolean" || term.kind === "null") return term;
    throw new UserError(
      `It must give ${wanted === "number" ? "a number" : "true or false, as a comparison does"}.`,
    );
  } catch (error) {
    throw error instanceof UserError ? new UserError(`In ${quote(source)}: ${error.message}`) : error;
  }
}

export const conditionOf = (source: string, scope: SparkScope): string =>
  `cast(${translate(source, scope, "boolean").sql} AS BOOLEAN)`;

const whole = (parts: readonly Part[], scope: SparkScope): Term => new Parser(parts, scope).list(1)[0];

class Parser {
  #at = 0;
  readonly #parts: readonly Part[];

  constructor(
    parts: readonly Part[],
    private readonly scope: SparkScope,
  ) {
    this.#parts = withExactQuotients(parts);
  }

  /** All the parts, as terms between commas. */
  list(most = Infinity): Term[] {
    const terms = [this.#or()];
    while (terms.length < most && this.#take(/^,$/)) terms.push(this.#or());
    if (this.#at < this.#parts.length) throw this.#unknown();
    return terms;
  }

  #take(pattern: RegExp): string | undefined {
    const operator = keywordOf(this.#parts[this.#at]);
    if (!pattern.test(operator)) return undefined;
    this.#at++;
    return operator;
  }

  #expect(pattern: RegExp): string {
    const operator = this.#take(pattern);
    if (!operator) throw this.#unknown();
    return operator;
  }

  #unknown(): UserError {
    const part = this.#parts.at(this.#at);
    return part ? noSql(`This use of ${quote(part.text)}`) : new UserError("It ends too soon.");
  }

  #chain(pattern: RegExp, next: () => Term, join: (operator: string, a: Term, b: Term) => Term): Term {
    let term = next();
    for (let operator = this.#take(pattern); operator; operator = this.#take(pattern))
      term = join(operator, term, next());
    return term;
  }

  #or(): Term {
    const join = (operator: string, a: Term, b: Term) =>
      truth(`${sqlOf(a, "boolean")} ${operator.toUpperCase()} ${sqlOf(b, "boolean")}`);
    return this.#chain(/^or$/, () => this.#chain(/^and$/, () => this.#not(), join), join);
  }

  #not(): Term {
    return this.#take(/^not$/) ? truth(`NOT ${sqlOf(this.#not(), "boolean")}`) : this.#is();
  }

  #is(): Term {
    const term = this.#comparison();
    if (!this.#take(/^is$/)) return term;
    const is = this.#take(/^not$/) ? "IS NOT" : "IS";
    const what = this.#expect(/^(?:null|true|false|distinct)$/).toUpperCase();
    if (what !== "DISTINCT")
      return truth(`${what === "NULL" ? term.sql : sqlOf(term, "boolean")} ${is} ${what}`);
    this.#expect(/^from$/);
    return truth(alike([term, this.#comparison()]).sql.join(` ${is} DISTINCT FROM `));
  }

  #comparison(): Term {
    const term = this.#membership();
    const operator = this.#take(/^(?:[<>]=?|==?|<>|!=)$/);
    if (!operator) return term;
    const sides = [term, this.#membership()];
    return truth((/^[<>]=?$/.test(operator) ? this.#ordered(sides) : alike(sides).sql).join(` ${operator} `));
  }

  #ordered(terms: Term[]): string[] {
    for (const { operand } of terms) if (operand) this.scope.requireWords(operand);
    return alike(terms).sql;
  }

  #membership(): Term {
    const term = this.#concatenation();
    const tests = /^(?:in|between|like|rlike|regexp)$/;
    const isNegated = this.#take(/^not$/);
    const operator = isNegated ? this.#expect(tests) : this.#take(tests);
    if (!operator) return term;
    const test = this.#test(operator, term);
    return truth(isNegated ? `NOT (${test})` : test);
  }

  #test(operator: string, term: Term): string {
    if (operator === "in") {
      const group = this.#parts.at(this.#at);
      if (group?.kind !== "group" || group.text !== "(") throw this.#unknown();
      this.#at++;
      const [value, ...listed] = alike([term, ...new Parser(group.parts, this.scope).list()]).sql;
      return `${value} IN (${listed.join(", ")})`;
    }
    const other = this.#concatenation();
    if (operator === "between") {
      this.#expect(/^and$/);
      const [value, low, high] = this.#ordered([term, other, this.#concatenation()]);
      return `${value} >= ${low} AND ${value} <= ${high}`;
    }
    if (operator !== "like") return matching(term, other, true).sql;
    // In DuckDB's LIKE, a backslash escapes nothing.
    const pattern = escapeRegExp(constantOf(other)).replaceAll("%", ".*").replaceAll("_", ".");
    return fits(sqlOf(term, "text"), `(?s:${pattern})`);
  }

  #concatenation(): Term {
    const reckon = (operator: string, a: Term, b: Term) => arithmetic(operator, a, b, this.scope);
    const sum = () =>
      this.#chain(/^[-+]$/, () => this.#chain(/^[*/%]$/, () => this.#value(), reckon), reckon);
    return this.#chain(/^\|\|$/, sum, (_, a, b) => ({
      kind: "text",
      sql: `concat(${sqlOf(a, "text")}, ${sqlOf(b, "text")})`,
    }));
  }

  #value(): Term {
    if (this.#take(/^-$/)) {
      const term = this.#value();
      return { ...term, sql: `(- ${term.kind === "double" ? term.sql : sqlOf(term, "decimal")})` };
    }
    if (this.#take(/^case$/)) return this.#case();
    const word = this.#take(/^(?:null|true|false|date|timestamp|interval)$/);
    if (word) return this.#literal(word);
    const part = this.#parts.at(this.#at);
    if (
      !part ||
      part.kind === "word" ||
      part.kind === "symbol" ||
      (part.kind === "group" && part.text === "[")
    )
      throw this.#unknown();
    const at = this.#at++;
    if (part.kind === "group") return whole(part.parts, this.scope);
    if (part.kind === "column")
      return this.#column(part.text, usageAt(this.#parts, at, this.scope.view.scope.quantityTypeOf));
    if (part.kind === "string") return { kind: "text", sql: literal(part.text), constant: part.text };
    if (part.kind !== "call")
      return /e/i.test(part.text)
        ? { kind: "double", sql: `${part.text}D` }
        : { kind: "decimal", sql: `${part.text}BD`, scale: part.text.split(".")[1]?.length };
    const args = part.args.map((arg, place) =>
      place === 0 && arg.length === 1 && arg[0].kind === "column"
        ? this.#column(arg[0].text, usageInCall(part.text.toLowerCase()))
        : whole(arg, this.scope),
    );
    return callOf(part.text, args, this.scope);
  }

  #column(name: string, use?: Usage): Term {
    const { view } = this.scope;
    const operand = this.scope.parsed(view.need(name, use === "quantity" ? view.quantityTypeOf(name) : use));
    return columnTerm(operand, this.scope);
  }

  #literal(word: string): Term {
    if (word === "null") return { kind: "null", sql: "NULL" };
    if (word === "true" || word === "false") return truth(word);
    const text = this.#parts.at(this.#at++)?.text ?? "";
    if (word === "date" || word === "timestamp") return dated(word, text);
    const units = /(?:year|month|day|hour|minute|second)s?/.source;
    const written = /^\d+$/.test(text) ? `${text} ${this.#expect(new RegExp(`^${units}$`))}` : text;
    if (!new RegExp(`^\\d+ ${units}$`, "i").test(written)) throw noSql(`The interval ${quote(text)}`);
    return { kind: "interval", sql: `INTERVAL ${written}` };
  }

  #case(): Term {
    const subject = keywordOf(this.#parts[this.#at]) === "when" ? undefined : this.#or();
    const [conditions, results]: [string[], Term[]] = [[], []];
    while (this.#take(/^when$/)) {
      const test = this.#or();
      conditions.push(subject ? alike([subject, test]).sql.join(" = ") : sqlOf(test, "boolean"));
      this.#expect(/^then$/);
      results.push(this.#or());
    }
    results.push(this.#take(/^else$/) ? this.#or() : { kind: "null", sql: "NULL" });
    this.#expect(/^end$/);
    const { like, sql } = alike(results);
    const branches = conditions.map((condition, at) => `WHEN ${condition} THEN ${sql[at]}`);
    return { ...like, sql: `CASE ${branches.join(" ")} ELSE ${sql.at(-1)} END` };
  }
}
