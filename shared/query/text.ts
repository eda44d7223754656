import { UserError } from "../basics/errors.ts";
import { formatNumber } from "../basics/wording.ts";
import { identifier, type Sql } from "../engine/sql.ts";
import { BARE_CLOCKS, clockValue, requireAvailable, requireCollation } from "../expression/functions.ts";
import { MAX_CHARACTERS } from "../expression/tokens.ts";

// The text of a query is not parsed here. DuckDB's `query` function does that, and takes nothing but one SELECT.
// This only finds the words that must be refused or replaced for a query to mean the same on both engines.

const COMMENT = String.raw`--.*(?!.)|/\*(?:[^*]|\*(?!/))*\*/`;
const TEXT = String.raw`\b[eE]'(?:[^'\\]|\\[\s\S]|'')*'|'(?:[^']|'')*'|\$(?<tag>\w*)\$[\s\S]*?\$\k<tag>\$`;
const NAME = String.raw`"(?<quoted>(?:[^"]|"")*)"|(?<word>[\p{L}_][\p{L}\p{M}\p{N}_$]*)`;
const GAP = String.raw`(?:\s|${COMMENT})*`;
const LEXEME = new RegExp(
  String.raw`(?<comment>${COMMENT})|(?<text>${TEXT})|(?:${NAME})(?<call>${GAP}\((?<empty>${GAP}\))?)?`,
  "gu",
);
/** What follows the opening bracket in `WITH stats(n) AS (…)`. */
const CTE_COLUMNS = /^[^()']+\)\s*as\s*(?:(?:not\s+)?materialized\s*)?\(/i;

/** The hidden column with each row's number. In DuckDB it is the `rowid`, which `*` leaves out. */
export const ROW_NUMBER = "_row";
/** Marks `rowid` where it is, or is part of, a name of the user's own. */
const OWN_ROWID = "‹own›";

/** Every word and quoted name in a query, in small letters. */
export const namesInQuery = (source: string): Set<string> =>
  new Set([...source.matchAll(LEXEME)].flatMap(({ groups = {} }) => nameIn(groups)?.toLowerCase() ?? []));

const nameIn = ({ quoted, word }: Partial<Record<string, string>>) => quoted?.replaceAll('""', '"') ?? word;

/** The query without its comments, and with its texts and quoted names emptied. */
export const skeletonOf = (source: string): string =>
  source.replace(LEXEME, (_, ...details) => {
    const { comment, text, word = '""', call, empty }: Partial<Record<string, string>> = details.at(-1);
    if (comment || text) return comment ? " " : "''";
    return word + (call ? "(" : "") + (empty ? ")" : "");
  });

/** The SQL with some of its functions and other names replaced. Texts and comments stay as they are. */
export const withNamesReplaced = (
  source: string,
  replacement: (name: string, isCall: boolean) => string | undefined,
): string =>
  source.replace(LEXEME, (lexeme, ...details) => {
    const groups: Partial<Record<string, string>> = details.at(-1);
    const [name, call = ""] = [nameIn(groups), groups.call];
    const other = name === undefined ? undefined : replacement(name, call !== "");
    return other === undefined ? lexeme : (call ? other : identifier(other).parts.join("")) + call;
  });

/** A column's name inside DuckDB. */
export function internalName(name: string): string {
  return name.toLowerCase() === ROW_NUMBER ? "rowid" : name.replace(/\browid/gi, `$&${OWN_ROWID}`);
}

/** Turns internal names back, in a result's column name or in a message. */
export const withUserNames = (text: string): string =>
  text.replace(/\browid(?=(?:_\d+)?\b)(?!‹)/g, ROW_NUMBER).replaceAll(OWN_ROWID, "");

/** The query as DuckDB is to run it. `now` is the time that its clock shows. */
export function rewriteQuery(source: string, now: number): string {
  if (source.length > MAX_CHARACTERS)
    throw new UserError(`It is past the limit of ${formatNumber(MAX_CHARACTERS)} characters.`);
  if (source.includes("\0")) throw new UserError("It holds a NUL character. Write chr(0) for one.");
  const textOf = ({ parts }: Sql) => parts.join("");
  let previous = "";
  return source.replace(LEXEME, (lexeme, ...details) => {
    const groups: Partial<Record<string, string>> = details.at(-1);
    const [name, call = ""] = [nameIn(groups), groups.call];
    if (name === undefined) return lexeme;
    const key = name.toLowerCase();
    if (previous === "collate") requireCollation(name);
    const end: number = details.at(-3) + lexeme.length;
    const namesColumns = call !== "" && (previous === "as" || CTE_COLUMNS.test(source.slice(end)));
    previous = groups.word && !call ? key : "";
    const isClock = groups.empty || (groups.word && !call && BARE_CLOCKS.test(key));
    const clock = isClock && clockValue(key, now);
    if (clock) return textOf(clock);
    if (call && !namesColumns) requireAvailable(name);
    return internalName(name) === name ? lexeme : textOf(identifier(internalName(name))) + call;
  });
}
