import { messageOf } from "../basics/errors.ts";
import { escapeRegExp } from "../basics/pattern.ts";
import { capitalize } from "../basics/wording.ts";
import { columnsIn } from "../expression/part.ts";
import { parseExpression } from "../expression/syntax.ts";
import { findColumn, noSuchColumn } from "../table/lookup.ts";

interface Mistake {
  from: number;
  to: number;
  message: string;
}

/** What can be told of an expression without running it. Unknown columns are passed over if none are given. */
export function mistakesIn(expression: string, columns: readonly string[]): Mistake[] {
  const whole = { from: 0, to: expression.length };
  const known = columns.map((name) => ({ name }));
  try {
    const named = expression.trim() === "" ? [] : [...new Set(columnsIn(parseExpression(expression)))];
    const unknown = named.filter((name) => known.length > 0 && !findColumn(known, name));
    return unknown.map((name) => {
      const from = expression.search(new RegExp(`(?<!\\w)${escapeRegExp(name)}(?!\\w)`));
      const place = from < 0 ? whole : { from, to: from + name.length };
      return { ...place, message: capitalize(noSuchColumn(known, name)) };
    });
  } catch (error) {
    return [{ ...whole, message: messageOf(error) }];
  }
}
