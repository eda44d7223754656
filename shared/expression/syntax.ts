import { UserError } from "../basics/errors.ts";
import { BARE_CLOCKS } from "./functions.ts";
import type { Part } from "./part.ts";
import { inTimeZone, startOfLastValue } from "./time-zone.ts";
import { keywordOf, splitAtCommas, type Token, tokenize } from "./tokens.ts";

const words = (text: string) => new Set(text.split(" "));

const QUERY_STARTS = words("select from with values table pivot unpivot describe show summarize");
/** Keywords that stand where a value would, and are followed by one. */
const PREFIXES = words("not case when distinct from both leading trailing");
/** Keywords that stand after a value, and are followed by another. */
const INFIXES = words(
  "and or in is like ilike glob rlike regexp between to escape when then else from for by",
);
const CONSTANTS = words("null true false");

export function parseExpression(source: string): Part[] {
  const tokens = tokenize(source);
  if (tokens.length === 0) throw new UserError("It is empty.");
  return parse(tokens);
}

/** A word is a column only where a value is due, so a column may be called `end` or `day` without quotes. */
function parse(tokens: readonly Token[], isValueDue = true): Part[] {
  const first = keywordOf(tokens[0]);
  if (QUERY_STARTS.has(first))
    throw new UserError(`Subqueries are not allowed. If you mean a column, write it as "${tokens[0].text}".`);
  const parts: Part[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const [token, next] = [tokens[at], tokens.at(at + 1)];
    const keyword = keywordOf(token);
    if (
      !isValueDue &&
      tokens
        .slice(at, at + 3)
        .map(keywordOf)
        .join(" ") === "at time zone" &&
      tokens[at + 3]
    ) {
      const value = parts.splice(startOfLastValue(parts));
      parts.push(inTimeZone(value, parse([tokens[at + 3]])));
      at += 3;
    } else if (token.kind !== "word") {
      parts.push(plainPart(token));
      isValueDue = token.kind === "symbol" && keyword !== "::";
    } else if (!isValueDue) {
      if (keyword === "over") throw new UserError("It may look at one row only, so OVER is not allowed.");
      const isFilter = keyword === "filter" && next?.kind === "group";
      parts.push(token);
      if (isFilter) parts.push({ kind: "group", text: "(", parts: parseFilter(next.tokens) });
      at += Number(isFilter);
      isValueDue = INFIXES.has(keyword);
    } else if (leadsValue(keyword, next)) parts.push(token);
    else {
      const args = next?.kind === "group" && next.text === "(" ? splitAtCommas(next.tokens) : undefined;
      // The field in `extract(year FROM day)` is a keyword.
      if (args)
        parts.push({ ...token, kind: "call", args: args.map((arg) => parse(arg, keyword !== "extract")) });
      else if (BARE_CLOCKS.test(keyword)) parts.push({ ...token, kind: "call", args: [] });
      else parts.push(CONSTANTS.has(keyword) ? token : { ...token, kind: "column" });
      at += Number(args !== undefined);
      isValueDue = false;
    }
  }
  return parts;
}

function plainPart(token: Token): Part {
  if (token.kind === "group") return { kind: "group", text: token.text, parts: parse(token.tokens) };
  return token.kind === "name" ? { ...token, kind: "column" } : token;
}

const parseFilter = ([where, ...condition]: readonly Token[]): Part[] =>
  where ? [plainPart(where), ...parse(condition)] : [];

/** As in `NOT x`, `DATE '2026-03-01'`, `INTERVAL 3 DAY` and `ARRAY[1, 2]`. */
const leadsValue = (keyword: string, next: Token | undefined): boolean =>
  PREFIXES.has(keyword) ||
  next?.kind === "string" ||
  (keyword === "interval" && (next?.kind === "number" || next?.kind === "group")) ||
  (keyword === "array" && next?.text === "[");
