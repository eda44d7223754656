import { quote } from "../basics/wording.ts";
import { ROUNDED } from "../expression/quotients.ts";
import { findFunction } from "../expression/scripts.ts";
import { isoDate, isoTimestamp } from "../parse/calendar.ts";
import { EXACT_DIGITS } from "../parse/number.ts";
import { DECIMAL } from "./operand.ts";
import { javaPattern } from "./regex.ts";
import type { SparkScope } from "./scope.ts";
import { finds, fits, literal, noSql } from "./sql.ts";
import { alike, dated, soundDigits, sqlOf, type Term, truth } from "./terms.ts";

/** DuckDB trims every space separator of Unicode, and Spark only the plain one. */
const SPACES = literal(
  " \u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000",
);

export function constantOf({ constant }: Term): string {
  if (constant === undefined) throw noSql("A pattern that is not written out");
  return constant;
}

export const matching = (text: Term, pattern: Term, isPartial: boolean): Term =>
  truth((isPartial ? finds : fits)(sqlOf(text, "text"), javaPattern(constantOf(pattern))));

/** The functions that are known to mean the same in both. A name is followed by its number of arguments. */
export function callOf(given: string, args: readonly Term[], scope: SparkScope): Term {
  const { scripts, now } = scope.view.scope;
  if (findFunction(scripts, given)) throw noSql(`The script ${quote(given)}`);
  const [name, [first, second]] = [given.toLowerCase(), args];
  if (name === "coalesce" && args.length > 0) {
    const { like, sql } = alike(args);
    return { ...like, sql: `coalesce(${sql.join(", ")})` };
  }
  switch (`${name} ${args.length}`) {
    case `${ROUNDED} 1`: {
      if (first.kind !== "double") return first;
      const { sql } = first;
      return {
        kind: "double",
        sql: `if(abs(${sql}) < 1e${EXACT_DIGITS}D, cast(${soundDigits(sql)} AS DOUBLE), ${sql})`,
      };
    }
    case "nullif 2":
    case "ifnull 2": {
      const { like, sql } = alike(args);
      return { ...like, sql: `${name}(${sql.join(", ")})` };
    }
    case "abs 1":
      return { ...first, sql: `abs(${first.kind === "double" ? first.sql : sqlOf(first, "decimal")})` };
    case "floor 1":
    case "ceil 1":
      return { kind: "decimal", sql: `${name}(cast(${sqlOf(first, "decimal")} AS ${DECIMAL}))` };
    case "round 1":
    case "round 2": {
      const scale = second ? Number(/^(\d)BD$/.exec(second.sql)?.[1]) : 0;
      if (Number.isNaN(scale)) break;
      return { kind: "decimal", sql: `round(${sqlOf(first, "decimal")}, ${scale})`, scale };
    }
    case "length 1":
    case "len 1":
      return { kind: "decimal", sql: `length(${sqlOf(first, "text")})` };
    case "lower 1":
    case "upper 1": {
      const text = sqlOf(first, "text");
      // DuckDB maps each letter to one other, where Java makes “SS” of “ß” and minds the end of a word.
      scope.doubt({
        where: `(length(${name}(${text})) <> length(${text}) OR ${finds(text, name === "lower" ? "Σ" : "(?!)")})`,
        example: text,
        explain: (example) => `Spark and DuckDB differ on ${name}(${quote(example)}).`,
      });
      return { kind: "text", sql: `${name}(${text})` };
    }
    case "trim 1":
    case "ltrim 1":
    case "rtrim 1":
      return {
        kind: "text",
        sql: `trim(${{ trim: "BOTH", ltrim: "LEADING" }[name] ?? "TRAILING"} ${SPACES} FROM ${sqlOf(first, "text")})`,
      };
    case "contains 2":
    case "starts_with 2":
    case "ends_with 2":
      return truth(`${name.replace("_", "")}(${sqlOf(first, "text")}, ${sqlOf(second, "text")})`);
    case "regexp_matches 2":
    case "regexp_full_match 2":
      return matching(first, second, name === "regexp_matches");
    case "year 1":
    case "month 1":
    case "day 1":
      return {
        kind: "decimal",
        sql: `${name}(${first.kind === "date" ? first.sql : sqlOf(first, "timestamp")})`,
      };
    case "current_date 0":
    case "today 0":
      return dated("date", isoDate(Math.floor(now)));
    case "current_timestamp 0":
    case "now 0":
      return dated("timestamp", isoTimestamp(now));
  }
  throw noSql(`This use of ${quote(given)}`);
}
