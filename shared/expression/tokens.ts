import { UserError } from "../basics/errors.ts";
import { formatNumber, quote } from "../basics/wording.ts";

export const MAX_CHARACTERS = 100_000;
const MAX_NESTING = 100;

export type Token =
  /** A string comes without its quotes and escapes, and so does a name. */
  | { kind: "word" | "number" | "symbol" | "string"; text: string }
  | { kind: "name"; text: string }
  | { kind: "group"; text: "(" | "["; tokens: Token[] };

/** How a dialect of SQL quotes. Each pattern is sticky. */
export type Quoting = readonly { kind: "name" | "string"; pattern: RegExp; unquote(inner: string): string }[];

export const BACKTICKS: Quoting[number] = {
  kind: "name",
  pattern: /`((?:[^`]|``)*)`/y,
  unquote: (inner) => inner.replaceAll("``", "`"),
};

const DUCKDB_QUOTING: Quoting = [
  { kind: "string", pattern: /'((?:[^']|'')*)'/y, unquote: (inner) => inner.replaceAll("''", "'") },
  { kind: "name", pattern: /"((?:[^"]|"")*)"/y, unquote: (inner) => inner.replaceAll('""', '"') },
  BACKTICKS,
];

const UNQUOTED =
  /(?<skip>\s+|--.*|\/\*[\s\S]*?\*\/)|(?<number>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)|(?<word>[\p{L}_][\p{L}\p{M}\p{N}_]*)|(?<open>[([])|(?<close>[)\]])|(?<symbol><=>|<>|[<>!=]=|!?~~?\*?|\|\||::|\/\/|\*\*|<<|>>|-(?!>)|\/(?!\*)|[+*%^<>=,.:&|!])/uy;

export const CLOSING = { "(": ")", "[": "]" };

/**
 * Cuts the user's SQL into tokens, with brackets as groups and without comments.
 * What runs is written anew from these, so DuckDB never sees anything that was not seen here.
 */
export function tokenize(source: string, quoting = DUCKDB_QUOTING): Token[] {
  if (source.length > MAX_CHARACTERS)
    throw new UserError(`It is past the limit of ${formatNumber(MAX_CHARACTERS)} characters.`);
  const open: Extract<Token, { kind: "group" }>[] = [{ kind: "group", text: "(", tokens: [] }];
  let at = 0;
  const take = (pattern: RegExp) => {
    pattern.lastIndex = at;
    const match = pattern.exec(source);
    if (match) at = pattern.lastIndex;
    return match;
  };
  const quoted = (): Token | undefined => {
    for (const { kind, pattern, unquote } of quoting) {
      const match = take(pattern);
      if (match) return { kind, text: unquote(match[1]) };
    }
  };

  while (at < source.length) {
    const group = open[open.length - 1];
    const token = quoted();
    if (token) {
      group.tokens.push(token);
      continue;
    }
    const [kind, text] = Object.entries(take(UNQUOTED)?.groups ?? {}).find(([, found]) => found) ?? [];
    if (text === undefined) throw unexpected(source.slice(at));
    if (text === "(" || text === "[") {
      const inner: Token = { kind: "group", text, tokens: [] };
      group.tokens.push(inner);
      if (open.push(inner) > MAX_NESTING)
        throw new UserError(`It is past the limit of ${MAX_NESTING} brackets within each other.`);
    } else if (kind === "close") {
      if (open.length === 1 || text !== CLOSING[group.text])
        throw new UserError(`It has a ${quote(text)} that closes nothing.`);
      open.pop();
    } else if (kind === "word" || kind === "number" || kind === "symbol") group.tokens.push({ kind, text });
  }
  if (open.length > 1)
    throw new UserError(`It has a ${quote(open[open.length - 1].text)} that is never closed.`);
  return open[0].tokens;
}

function unexpected(rest: string): UserError {
  if (rest.startsWith(";")) return new UserError("It must be a single expression, without “;”.");
  if (rest.startsWith("->")) return new UserError("Lambdas (“->”) are not allowed.");
  if (rest.startsWith("/*")) return new UserError(`The comment at ${quote(rest)} is never closed.`);
  if (/^['"`]/.test(rest)) return new UserError(`The quote at ${quote(rest)} is never closed.`);
  if (/^[‘’“”„]/.test(rest))
    return new UserError(`The quote at ${quote(rest)} is curly. Type a straight one.`);
  return new UserError(`It cannot be read from ${quote(rest)} on.`);
}

/** A word in small letters, or a symbol. Anything else is no keyword. */
export const keywordOf = (token: { kind: string; text: string } | undefined): string =>
  token?.kind === "word" || token?.kind === "symbol" ? token.text.toLowerCase() : "";

/** The arguments of a call. */
export function splitAtCommas(tokens: readonly Token[]): Token[][] {
  const parts: Token[][] = tokens.length > 0 ? [[]] : [];
  for (const token of tokens) {
    if (keywordOf(token) === ",") parts.push([]);
    else parts[parts.length - 1].push(token);
  }
  return parts;
}
