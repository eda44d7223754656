import { UserError } from "../../basics/errors.ts";
import { quote, quoteAll } from "../../basics/wording.ts";
import { keywordOf, type Token } from "../../expression/tokens.ts";

const words = (text: string) => new Set(text.split(" "));

const CLAUSES = words("select from where group having order limit offset union intersect except window");
const OTHER_STATEMENTS = words("table pivot unpivot describe desc show summarize from recursive");

export const KEYWORDS = words(
  `${[...CLAUSES].join(" ")} all and as asc between by case cross current desc distinct div else end escape exists false filter ` +
    "following full in inner interval is join left like ilike not null nulls on or outer over partition preceding range regexp " +
    "right rlike row rows then true unbounded using values when with",
);

/** Refuses whatever a query reads that is neither one of the tables nor its own. */
export function requireKnownTables(
  tokens: readonly Token[],
  tables: readonly string[],
  isTableDue = false,
): void {
  const first = keywordOf(tokens[0]) === "with" ? tokens[1] : tokens[0];
  if (OTHER_STATEMENTS.has(keywordOf(first)) && tokens.length > 1 && tokens[1].kind !== "symbol")
    throw new UserError(`${quote(first.text)} is not supported. Write a plain SELECT.`);
  const isDefinition = (_: Token, at: number) =>
    keywordOf(tokens[at + 1]) === "as" && tokens[at + 2]?.kind === "group";
  const known = [...tables, ...tokens.filter(isDefinition).map(({ text }) => text)];

  const isKnown = ({ kind, text }: Token) =>
    kind !== "string" && known.some((name) => name.toLowerCase() === text.toLowerCase());
  let clause = isTableDue ? "from" : "";
  for (const [at, token] of tokens.entries()) {
    const keyword = keywordOf(token);
    // The FROM of `IS DISTINCT FROM` and of `extract(year FROM day)` starts no clause.
    const followsDistinct = keywordOf(tokens[at - 1]) === "distinct";
    const isClause = keyword === "from" ? clause === "select" && !followsDistinct : CLAUSES.has(keyword);
    if (isClause || keyword === "with" || keyword === "values") clause = keyword;
    else if (token.kind === "group") requireKnownTables(token.tokens, known, isTableDue);
    else if (isTableDue && !isKnown(token))
      throw new UserError(`A query can read only ${quoteAll(tables)}, not ${quote(token.text)}.`);
    isTableDue = clause === "from" && ["from", "join", ","].includes(keyword) && !followsDistinct;
  }
}

/** Spark sorts null lowest, and DuckDB last. This says so after each key of ORDER BY. */
export function withNullOrder(tokens: readonly Token[]): Token[] {
  const written: Token[] = [];
  let isOrdering = false;
  for (const token of [...tokens, undefined]) {
    const keyword = keywordOf(token);
    const endsClause = !token || CLAUSES.has(keyword) || keyword === "rows" || keyword === "range";
    if (isOrdering && (endsClause || keyword === ",") && keywordOf(written.at(-2)) !== "nulls") {
      const place = keywordOf(written.at(-1)) === "desc" ? "LAST" : "FIRST";
      written.push({ kind: "word", text: "NULLS" }, { kind: "word", text: place });
    }
    if (endsClause) isOrdering = keyword === "order";
    if (token) written.push(token);
  }
  return written;
}
