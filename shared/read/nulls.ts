import { countBy, sum } from "../basics/lists.ts";
import { isCountryCode } from "../parse/regions.ts";
import { NULL_TOKENS } from "../parse/words.ts";
import { codesWhere, recode } from "../table/column.ts";
import { NULL } from "../table/string-dictionary.ts";
import type { SourceColumn } from "./table.ts";

const MIN_COLUMNS = 2;
const MIN_SHARE_OF_GAPS = 0.9;
const LONGEST_TOKEN = 8;
const MIN_SHARE_OF_COUNTRIES = 0.7;
const MAX_COUNTRIES = 300;
const REGIONS = /^(?:EMEA|APAC|APJ|ASIA|LATAM|LAC|ANZ|MEA|MENA|ROW|OC)$/;

/** Makes nulls of the texts that the user names, or else of the token that the file writes for no value. */
export function withNulls(columns: readonly SourceColumn[], given: readonly string[] | undefined) {
  const token = given ? undefined : nullTokenOf(columns);
  const nulls = given ?? (token ? [token] : undefined);
  const texts = new Set(nulls?.map((text) => text.trim()));
  const isNull = (text: string) => texts.has(text.trim());
  const nulled = (column: SourceColumn) => {
    if (texts.size === 0 || (token && isValueIn(column, token))) return column;
    const hasAny = token
      ? tokensIn(column).some(({ text }) => text === token)
      : codesWhere(column).some((code) => isNull(column.texts.at(code)));
    return hasAny ? { ...column, ...recode(column, (text) => (isNull(text) ? null : text)) } : column;
  };
  return { nulls: nulls && [...nulls], columns: columns.map(nulled) };
}

/** A token that stands in several columns, and makes nearly all of the file's gaps. */
function nullTokenOf(columns: readonly SourceColumn[]): string | undefined {
  const found = columns.flatMap((column) => tokensIn(column).filter(({ text }) => !isValueIn(column, text)));
  const [token, rows] =
    countBy(
      found,
      ({ text }) => text,
      (entry) => entry.rows,
    ).at(0) ?? [];
  if (!rows || found.filter(({ text }) => text === token).length < MIN_COLUMNS) return undefined;
  const gaps = sum(found.map((entry) => entry.rows)) + sum(columns.map(({ counts }) => counts[NULL]));
  return rows >= MIN_SHARE_OF_GAPS * gaps ? token : undefined;
}

function tokensIn({ texts, counts }: SourceColumn): { text: string; rows: number }[] {
  return shortWords(texts.bytes, texts.offsets)
    .map((code) => ({ text: texts.at(code).trim(), rows: counts[code] }))
    .filter(({ text }) => NULL_TOKENS.has(text));
}

/** Most short texts are numbers, and are passed over without being decoded. */
function shortWords(bytes: Uint8Array, offsets: Uint32Array): number[] {
  const codes: number[] = [];
  for (let code = 1; code < offsets.length - 1; code++) {
    const end = offsets[code + 1];
    if (end - offsets[code] <= LONGEST_TOKEN && !(bytes[end - 1] >= 0x30 && bytes[end - 1] <= 0x39))
      codes.push(code);
  }
  return codes;
}

/** Among the codes of countries `NA` is Namibia, and among those of continents and sales regions North America. */
function isValueIn({ texts }: SourceColumn, token: string): boolean {
  if (token !== "NA" || texts.size > MAX_COUNTRIES) return false;
  const others = texts.all().filter((text) => text !== "" && text !== token);
  const places = others.filter((text) => isCountryCode(text) || REGIONS.test(text));
  return others.length > 1 && places.length >= MIN_SHARE_OF_COUNTRIES * others.length;
}
